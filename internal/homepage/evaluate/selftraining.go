package evaluate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/score"
	"github.com/gleaner-project/gleaner/internal/homepage/train"
)

const defaultRounds = 5

// SelfTraining measures what a network gains from pages without labels. It is given a sample of WebKB's train
// split with labels, and the rest without.
type SelfTraining struct {
	// Shares are the sizes of the samples, in per cent.
	Shares []float64
	// Repeats is how many seeds each share gets, counting up from the job's.
	Repeats int
	// Journal, if set, is a file of finished runs. New ones are added, and those in it are not done again.
	Journal string
}

// runKey is what decides a run's result, besides the data.
type runKey struct {
	Method    string  `json:"method"`
	Share     float64 `json:"share"`
	Seed      int64   `json:"seed"`
	Split     string  `json:"split"`
	Steps     int     `json:"steps"`
	BatchSize int     `json:"batch_size"`
	Rounds    int     `json:"rounds"`
	Threshold float64 `json:"threshold,omitempty"`
}

// run is a line of the JSON output and of the journal.
type run struct {
	runKey
	Labelled int        `json:"labelled"`
	Pool     int        `json:"pool"`
	Without  runFigures `json:"without"`
	With     runFigures `json:"with"`
}

type runFigures struct {
	score.Counts
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

func (s SelfTraining) validate(splits []string) error {
	switch {
	case len(s.Shares) == 0 || slices.ContainsFunc(s.Shares, func(share float64) bool { return !(share > 0 && share < 100) }):
		return errors.New("--shares are per cent, above 0 and below 100, as in 1,5,25")
	case s.Repeats < 1:
		return errors.New("--repeats must be at least 1")
	case len(splits) != 1 || splits[0] == "train":
		return errors.New("--self-training scores one split that it does not learn from: give --split dev or --split test")
	}
	return nil
}

// experiment is a job of self-training, with its pages read.
type experiment struct {
	*workshop
	train, dev []dataset.Example
	scored     set
}

func (j Job) selfTrain(ctx context.Context, w *workshop) (err error) {
	if err := j.SelfTraining.validate(j.Splits); err != nil {
		return err
	}
	w.Rounds = cmp.Or(w.Rounds, defaultRounds)
	plan, err := j.plan(w)
	if err != nil {
		return err
	}
	journal, err := openJournal(j.SelfTraining.Journal)
	if err != nil {
		return fmt.Errorf("--journal: %w", err)
	}
	x, err := j.newExperiment(w)
	if err != nil {
		return err
	}

	var runs []run
	if !j.JSON {
		defer func() { err = errors.Join(err, write(j.Results, selfTrainingTable(runs))) }()
	}
	for i, p := range plan {
		r, done := journal.runs[p.key]
		if !done {
			w.log.printf("Run %d of %d", i+1, len(plan))
			if r, err = x.run(ctx, p); err != nil {
				return err
			}
		}
		runs = append(runs, r)
		w.log.printf("%s, %v%% of the labels, seed %d: F1 %.3f without self-training, %.3f with", r.Method, r.Share, r.Seed, r.Without.F1, r.With.F1)
		if j.JSON {
			err = writeLines(j.Results, r)
		}
		if err = errors.Join(err, journal.add(r)); err != nil {
			return err
		}
	}
	return nil
}

type plannedRun struct {
	key     runKey
	trainer train.Trainer
}

func (j Job) plan(w *workshop) ([]plannedRun, error) {
	var plan []plannedRun
	for _, name := range j.Models {
		recipe, err := train.Recipe(name)
		if err != nil {
			return nil, fmt.Errorf("--self-training fits networks: %w", err)
		}
		trainer, err := w.trainer(name, recipe)
		if err != nil {
			return nil, err
		}
		for _, share := range slices.Compact(slices.Sorted(slices.Values(j.SelfTraining.Shares))) {
			for repeat := range int64(j.SelfTraining.Repeats) {
				o := &trainer.Options
				o.Seed = j.Seed + repeat
				plan = append(plan, plannedRun{runKey{name, share, o.Seed, j.Splits[0], o.Steps, o.BatchSize, o.Rounds, j.Threshold}, trainer})
			}
		}
	}
	return plan, nil
}

func (j Job) newExperiment(w *workshop) (x experiment, err error) {
	w.log.printf("Reading WebKB")
	x.workshop = w
	webkb := dataset.Folders{WebKB: j.Folders.WebKB}
	if x.scored.examples, err = readSplit(webkb, j.Splits[0]); err != nil {
		return x, err
	}
	if x.dev, err = webkb.Read("dev"); err != nil {
		return x, err
	}
	if x.train, err = webkb.Read("train"); err != nil {
		return x, err
	}
	if err := checkClasses(x.train); err != nil {
		return x, fmt.Errorf("--self-training: %w", err)
	}
	if _, pool := hideLabels(x.train, slices.Max(j.SelfTraining.Shares), j.Seed); len(pool) == 0 {
		return x, errors.New("--shares: the largest leaves no page for the pool")
	}
	return x, nil
}

func (x experiment) run(ctx context.Context, p plannedRun) (run, error) {
	labelled, pool := hideLabels(x.train, p.key.Share, p.key.Seed)
	r := run{runKey: p.key, Labelled: len(labelled), Pool: len(pool)}
	var teacher []byte
	p.trainer.AfterRound = func(round int, file []byte) {
		if x.log.printf("%s: round %d of %d is done", r.Method, round, r.Rounds); round == 0 {
			teacher = file
		}
	}
	student, err := p.trainer.Fit(ctx, train.Data{Train: labelled, Dev: x.dev, Pool: pool})
	if err != nil {
		return r, err
	}
	if r.Without, err = x.figures("the first teacher", teacher); err != nil {
		return r, err
	}
	r.With, err = x.figures("the student", student)
	return r, err
}

func (x experiment) figures(name string, file []byte) (runFigures, error) {
	judge, err := x.judgeOf(name, file)
	if err != nil {
		return runFigures{}, err
	}
	verdicts, err := judge(x.scored)
	var c score.Counts
	for i, v := range verdicts {
		c.Add(v.homepage, x.scored.examples[i].Homepage())
	}
	return runFigures{c, c.Precision(), c.Recall(), c.F1()}, err
}

// hideLabels keeps the labels of that per cent of the homepages and of the other pages, at least one of each.
// For one seed, a larger sample holds the smaller ones.
func hideLabels(examples []dataset.Example, percent float64, seed int64) (labelled, pool []dataset.Example) {
	homepages := len(dataset.Only(examples, dataset.Example.Homepage))
	quota := func(pages int) int { return max(1, int(math.Round(float64(pages)*percent/100))) }
	left := map[bool]int{true: quota(homepages), false: quota(len(examples) - homepages)}
	for _, i := range rand.New(rand.NewPCG(uint64(seed), 0)).Perm(len(examples)) {
		if e := examples[i]; left[e.Homepage()] > 0 {
			left[e.Homepage()]--
			labelled = append(labelled, e)
		} else {
			e.Kind = ""
			pool = append(pool, e)
		}
	}
	return labelled, pool
}
