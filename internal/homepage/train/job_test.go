package train

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
)

// growingLibrary has more sites at each reading, unless it is asked for an earlier one.
func growingLibrary(t *testing.T) Library {
	readings := 0
	return func(_ context.Context, asOf json.RawMessage) (Data, json.RawMessage, error) {
		readings++
		first := readings
		if asOf != nil {
			if err := json.Unmarshal(asOf, &first); err != nil {
				return Data{}, nil, err
			}
		}
		record, err := json.Marshal(first)
		return Data{Train: sites(t, first), Pool: sites(t, 200)}, record, err
	}
}

func smallJob(t *testing.T, recipe string) (Job, *bytes.Buffer) {
	t.Helper()
	var log bytes.Buffer
	return Job{Trainer: smallTrainer(t, recipe), Library: growingLibrary(t), Out: filepath.Join(t.TempDir(), "new.model"), Log: &log}, &log
}

// interrupted is a context that ends after about so many steps.
type interrupted struct {
	context.Context
	steps *int
}

func (i interrupted) Err() error {
	if *i.steps--; *i.steps < 0 {
		return context.Canceled
	}
	return nil
}

func interrupt(t *testing.T, j Job, steps int) {
	t.Helper()
	if _, err := j.Run(interrupted{t.Context(), &steps}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
}

func TestAnInterruptedTrainingEndsInTheSameModel(t *testing.T) {
	skipOnGPU(t)
	calm, _ := smallJob(t, "cnn-combined")
	calm.Trainer.Options.Rounds = 1
	want := must(calm.Run(t.Context()))(t)

	j, log := smallJob(t, "cnn-combined")
	j.Trainer.Options.Rounds = 1
	if err := os.WriteFile(j.Out, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	interrupt(t, j, 40)
	interrupt(t, j, 130)
	if got := must(os.ReadFile(j.Out))(t); string(got) != "old" {
		t.Error("an interrupted training replaced the model")
	}
	if got := must(j.Run(t.Context()))(t); !bytes.Equal(got, want) || !bytes.Equal(must(os.ReadFile(j.Out))(t), want) {
		t.Errorf("got %s, want %s", model.Version(got), model.Version(want))
	}
	if !strings.Contains(log.String(), "after step ") || !strings.Contains(log.String(), "after round 1 of 1, step ") {
		t.Errorf("it did not go on where it was:\n%s", log)
	}
	if left := must(os.ReadDir(filepath.Dir(j.Out)))(t); len(left) != 1 {
		t.Errorf("it left %v", left)
	}
}

func TestACheckpointThatDoesNotFitIsNotUsed(t *testing.T) {
	for want, change := range map[string]func(*Job){
		"other settings": func(j *Job) { j.Trainer.Options.Seed++ },
		"is damaged":     func(j *Job) { must(0, os.Truncate(j.Out+".checkpoint", 500))(t) },
		"data has changed": func(j *Job) {
			j.Library = func(_ context.Context, asOf json.RawMessage) (Data, json.RawMessage, error) {
				return Data{Train: sites(t, 50)}, asOf, nil
			}
		},
	} {
		j, log := smallJob(t, "cnn-url")
		j.Trainer.Options.Steps = 5
		interrupt(t, j, 0)
		change(&j)
		must(j.Run(t.Context()))(t)
		if !strings.Contains(log.String(), want) || strings.Contains(log.String(), "Going on") {
			t.Errorf("want %q in:\n%s", want, log)
		}
	}
}

func TestTheModelRecordsItsDataRangesAndSeed(t *testing.T) {
	var kernels [][]float32
	for _, seed := range []int64{7, 8} {
		j, _ := smallJob(t, "cnn-url")
		j.Trainer.Options.Steps, j.Trainer.Options.Seed = 5, seed
		m := must(model.Unmarshal(must(j.Run(t.Context()))(t)))(t)
		if p := m.Provenance; p["trained_on"] != "60 crawl" || p["replayed"] != 1.0 || p["options"].(map[string]any)["seed"] != float64(seed) {
			t.Errorf("the provenance is %v", p)
		}
		kernels = append(kernels, m.Branches[0].Kernel)
	}
	if slices.Equal(kernels[0], kernels[1]) {
		t.Error("the seed changes nothing")
	}
}

func TestBadJobsSayWhatIsWrong(t *testing.T) {
	for want, spoil := range map[string]func(*Job){
		"--webkb":             func(j *Job) { j.Folders.WebKB = t.TempDir() },
		"--out: open":         func(j *Job) { j.Out = filepath.Join(j.Out, "absent", "model") },
		"is a folder":         func(j *Job) { j.Out = t.TempDir() },
		"number of steps":     func(j *Job) { j.Trainer.Options.Steps = -1 },
		"from 0 to 5, not 6":  func(j *Job) { j.Trainer.Options.Rounds = 6 },
		"needs WordNet":       func(j *Job) { j.Trainer.Dictionary = nil },
		"--start: not a mode": func(j *Job) { j.ReadStart = func(context.Context) ([]byte, error) { return []byte("text"), nil } },
		"both homepages and other": func(j *Job) {
			j.Library = func(context.Context, json.RawMessage) (Data, json.RawMessage, error) {
				return Data{Train: dataset.Only(sites(t, 0), dataset.Example.Homepage)}, nil, nil
			}
		},
	} {
		j, _ := smallJob(t, "cnn-url")
		spoil(&j)
		if _, err := j.Run(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
