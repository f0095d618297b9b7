package train

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/modelfile"
)

// Job is a training that writes a model file, and that goes on where it was stopped if it is run again.
type Job struct {
	// Trainer's Start, Checkpoint and reports are the job's to set.
	Trainer Trainer
	Folders dataset.Folders
	// Library may be nil.
	Library Library
	// Withheld, if not nil, names the pages of the folders that the library keeps for judging models.
	Withheld func(url string) bool
	// ReadStart, if not nil, returns the model to go on from.
	ReadStart func(context.Context) ([]byte, error)
	// Choices is whatever else decides the data or the start, as the user gave it.
	Choices string
	Out     string
	Log     io.Writer
}

// Library returns a library's own pages, and a record of the ranges that it read.
// Given such a record, it reads those ranges again, whatever has arrived since.
type Library func(ctx context.Context, asOf json.RawMessage) (Data, json.RawMessage, error)

// Run does the job and returns the model's file. The file at Out is replaced only when training has succeeded.
func (j Job) Run(ctx context.Context) ([]byte, error) {
	t, log := j.Trainer, newJournal(j.Log, j.Trainer.Options.Rounds)
	if err := checkWritable(j.Out); err != nil {
		return nil, fmt.Errorf("--out: %w", err)
	}
	var err error
	if t.Checkpoint, err = j.checkpoint(ctx, log); err != nil {
		return nil, err
	}
	state := &t.Checkpoint.state
	data, err := j.read(ctx, state, log)
	if err != nil {
		return nil, err
	}
	if digest := data.digest(); state.Data == digest {
		log.resume(t.Checkpoint.path, state.Round, state.Step)
	} else {
		if state.Data != "" {
			log.printf("The data has changed since %s was saved, so training starts again", t.Checkpoint.path)
		}
		*state = checkpointState{Settings: state.Settings, Start: state.Start, Ranges: state.Ranges, Data: digest}
	}

	t.Start, t.Progress = state.Start, log.step
	t.Provenance = map[string]any{"trained_on": describe(data.Train)}
	if state.Ranges != nil {
		t.Provenance["replayed"] = json.RawMessage(state.Ranges)
	}
	dev := judges(data.Dev)
	t.AfterRound = func(_ int, file []byte) { log.endRound(file, dev) }
	log.plan(t, data, dev)

	file, err := t.Fit(ctx, data)
	if errors.Is(err, context.Canceled) && t.Checkpoint.exists() {
		log.printf("Saved %s. The same command goes on from there.", t.Checkpoint.path)
	}
	if err != nil {
		return nil, err
	}
	if err := modelfile.Write(j.Out, file); err != nil {
		return nil, fmt.Errorf("--out: %w", err)
	}
	log.printf("Wrote %s (%s, %.1f MB)", j.Out, model.Version(file), float64(len(file))/1e6)
	return file, t.Checkpoint.remove()
}

// checkWritable finds a bad path before the training, not after it.
func checkWritable(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder; name a file", path)
	}
	probe := path + ".partial"
	if err := os.WriteFile(probe, nil, 0o644); err != nil {
		return err
	}
	return os.Remove(probe)
}

// checkpoint returns that of an earlier run with the same settings, or else a fresh one with the starting model.
func (j Job) checkpoint(ctx context.Context, log *journal) (*Checkpoint, error) {
	settings, err := json.Marshal([]any{j.Trainer.Options, j.Folders, j.Choices})
	if err != nil {
		return nil, err
	}
	c, err := loadCheckpoint(j.Out + ".checkpoint")
	switch {
	case err != nil:
		log.printf("Starting again, since %s cannot be used: %v", c.path, err)
	case c.state.Settings == string(settings):
		return c, nil
	case c.exists():
		log.printf("Starting again, since %s is of a training with other settings", c.path)
	}
	c.state = checkpointState{Settings: string(settings)}
	if j.ReadStart == nil {
		return c, nil
	}
	if c.state.Start, err = j.ReadStart(ctx); err == nil {
		_, err = model.Unmarshal(c.state.Start)
	}
	if err != nil {
		return nil, fmt.Errorf("--start: %w", err)
	}
	return c, nil
}

func (j Job) read(ctx context.Context, state *checkpointState, log *journal) (data Data, err error) {
	log.printf("Reading the pages")
	if j.Library != nil {
		if data, state.Ranges, err = j.Library(ctx, state.Ranges); err != nil {
			return data, err
		}
	}
	train, err := j.Folders.Read("train")
	if err != nil {
		return data, err
	}
	dev, err := dataset.Folders{Web: j.Folders.Web, WebKB: j.Folders.WebKB}.Read("dev")
	allowed := func(e dataset.Example) bool { return j.Withheld == nil || !j.Withheld(e.Page.URL) }
	data.Train, data.Dev = append(dataset.Only(train, allowed), data.Train...), append(dataset.Only(dev, allowed), data.Dev...)
	return data, err
}

// describe counts the pages of each source, as in "816 web, 4944 webkb".
func describe(examples []dataset.Example) string {
	counts := countSources(examples)
	var parts []string
	for _, source := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[source], source))
	}
	return strings.Join(parts, ", ")
}

func countSources(examples []dataset.Example) map[dataset.Source]int {
	counts := map[dataset.Source]int{}
	for _, e := range examples {
		counts[e.Source]++
	}
	return counts
}
