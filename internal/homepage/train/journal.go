package train

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
)

const reportEvery = 5 * time.Second

// journal tells the user how a job is going.
type journal struct {
	out           io.Writer
	round, rounds int

	// The steps since the last report.
	since   time.Time
	steps   int
	lossSum float32
}

func newJournal(out io.Writer, rounds int) *journal { return &journal{out: out, rounds: rounds} }

func (j *journal) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(j.out, format+"\n", args...) // A closed terminal is no reason to lose a model.
}

func (j *journal) resume(path string, round, step int) {
	j.round = round
	j.printf("Going on from %s, after %sstep %d", path, j.roundName(), step)
}

func (j *journal) plan(t Trainer, data Data, dev []dataset.Example) {
	start := "random weights"
	if t.Start != nil {
		start = model.Version(t.Start)
	}
	j.printf("Training from %s on labelled pages: %s", start, cmp.Or(describe(data.Train), "none"))
	if t.Options.Rounds > 0 {
		j.printf("Self-training on a pool of %d pages without labels", len(data.Pool))
	}
	if dev == nil && t.Options.Calibrate {
		j.printf("The probabilities will not be calibrated anew: that takes %d homepages and %d other pages among the dev labels",
			fewestToJudgeBy, fewestToJudgeBy)
	}
}

// step reports the mean loss and the time left, every few seconds.
func (j *journal) step(step, steps int, loss float32) {
	if j.since.IsZero() {
		j.since = time.Now() // The first step is mostly compilation, which would spoil the estimate.
		return
	}
	j.steps, j.lossSum = j.steps+1, j.lossSum+loss
	if taken := time.Since(j.since); step == steps || taken >= reportEvery {
		left := taken / time.Duration(j.steps) * time.Duration(steps-step)
		j.printf("%sstep %d of %d, loss %.3f, %s left", j.roundName(), step, steps, j.lossSum/float32(j.steps), left.Round(time.Second))
		j.since, j.steps, j.lossSum = time.Now(), 0, 0
	}
}

func (j *journal) endRound(file []byte, dev []dataset.Example) {
	if m, err := model.Unmarshal(file); err == nil && dev != nil {
		j.printf("%sF1 %.3f on %d dev pages", j.roundName(), measure(m, dev).F1(), len(dev))
	}
	j.round, j.since = j.round+1, time.Time{}
}

func (j *journal) roundName() string {
	if j.round == 0 {
		return ""
	}
	return fmt.Sprintf("round %d of %d, ", j.round, j.rounds)
}
