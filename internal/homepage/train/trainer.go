// Package train fits the homepage network to labelled pages.
package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/gomlx/backends"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/network"
)

// Data is what a model is made from.
type Data struct {
	Train []dataset.Example
	// Dev calibrates the probabilities, and chooses among rounds of self-training. It may be empty.
	Dev []dataset.Example
	// Pool is for self-training. Its labels, if any, are not read.
	Pool []dataset.Example
}

// Progress is told of every step of a round, with the loss of its batch.
type Progress func(step, steps int, loss float32)

// Trainer fits models.
type Trainer struct {
	Backend backends.Backend
	Options Options
	// Start is the file of a model to go on from, whose branches and kinds are kept. Without it the weights start random.
	Start []byte
	// Dictionary says whether a word is in WordNet. Only the paper's URL branch needs it.
	Dictionary func(word string) bool
	// Provenance is recorded in the model, beside the options and a summary of the data.
	Provenance map[string]any
	// Checkpoint, if not nil, is where training goes on from, and what it saves its state to.
	Checkpoint *Checkpoint
	// Progress may be nil.
	Progress Progress
	// AfterRound, if not nil, is given the first teacher's file as round 0, and then each student's.
	AfterRound func(round int, file []byte)
}

// Fit trains a model and returns its file. With self-training, each student becomes the next teacher,
// and the result is the model of the round that does best on the dev pages, or else the last.
func (t Trainer) Fit(ctx context.Context, data Data) ([]byte, error) {
	if err := t.Options.Validate(); err != nil {
		return nil, err
	}
	if t.Start == nil && t.Options.NeedsDictionary() && t.Dictionary == nil {
		return nil, errors.New("the paper's URL branch needs WordNet")
	}
	if t.Checkpoint == nil {
		t.Checkpoint = &Checkpoint{}
	}
	state, dev := &t.Checkpoint.state, judges(data.Dev)
	for state.Round <= t.Options.Rounds {
		examples, err := t.examplesOfRound(data)
		if err != nil {
			return nil, err
		}
		if state.Round > 0 && len(examples) == len(data.Train) {
			break // The teacher is sure of nothing.
		}
		m, err := t.fitRound(ctx, examples)
		if err != nil {
			return nil, err
		}
		if t.Options.Calibrate && dev != nil {
			m.Calibration = calibration(logOdds(m, dev), func(i int) bool { return dev[i].Homepage() })
		}
		m.Threshold, m.Provenance = cmp.Or(t.Options.Threshold, m.Threshold), t.provenance(data, examples, dev)
		file, err := m.Marshal()
		if err != nil {
			return nil, err
		}
		if f1 := measure(m, dev).F1(); state.Best == nil || dev == nil || f1 > state.BestF1 {
			state.Best, state.BestF1 = file, f1
		}
		if t.AfterRound != nil {
			t.AfterRound(state.Round, file)
		}
		state.Round, state.Step, state.Learner, state.Teacher = state.Round+1, 0, nil, file
	}
	return state.Best, nil
}

func (t Trainer) examplesOfRound(data Data) ([]dataset.Example, error) {
	if t.Checkpoint.state.Round == 0 {
		return data.Train, nil
	}
	teacher, err := model.Unmarshal(t.Checkpoint.state.Teacher)
	if err != nil {
		return nil, err
	}
	probabilities := logOdds(teacher, data.Pool)
	for i, odds := range probabilities {
		probabilities[i] = teacher.Calibration.Probability(odds)
	}
	return slices.Concat(data.Train, pseudoLabels(data.Pool, probabilities, len(data.Train), t.random(forPseudoLabels))), nil
}

// The streams of random numbers that a round has besides one for each step.
const (
	forPseudoLabels = -1
	forWeights      = 0
)

// random depends only on the seed and the place in the run, so a checkpoint need not hold its state.
func (t Trainer) random(step int) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(t.Options.Seed), uint64(t.Checkpoint.state.Round)<<32|uint64(uint32(step))))
}

func (t Trainer) fitRound(ctx context.Context, examples []dataset.Example) (*model.Model, error) {
	sampler, err := newSampler(examples, t.Options)
	if err != nil {
		return nil, err
	}
	m, err := t.startingModel(examples, t.random(forWeights))
	if err != nil {
		return nil, err
	}
	steps, learning := t.Options.stepsFor(len(examples)), t.Options.Learning
	// In a short run, a long average would be mostly the weights that it began with.
	learning.Averaging = min(learning.Averaging, max(0, 1-8/float64(steps)))
	learner, err := network.NewLearner(t.Backend, m, learning)
	if err != nil {
		return nil, err
	}
	defer learner.Close()
	state := &t.Checkpoint.state
	if err := learner.Restore(state.Learner); err != nil {
		return nil, err
	}
	for state.Step < steps {
		if ctx.Err() != nil || t.Checkpoint.due() {
			if err := errors.Join(t.Checkpoint.save(learner), ctx.Err()); err != nil {
				return nil, err
			}
		}
		state.Step++
		random := t.random(state.Step)
		pages, labels := sampler.batch(m, random)
		loss, err := learner.Step(pages, labels, random)
		if err != nil {
			return nil, err
		}
		if math.IsNaN(float64(loss)) {
			return nil, fmt.Errorf("training diverged at step %d: lower the learning rate", state.Step)
		}
		if t.Progress != nil {
			t.Progress(state.Step, steps, loss)
		}
	}
	return m, learner.Save()
}

func (t Trainer) provenance(data Data, fitted, dev []dataset.Example) map[string]any {
	o := t.Options
	o.Steps = o.stepsFor(len(fitted))
	record := map[string]any{"pages": len(fitted), "sources": countSources(fitted), "data_sha256": data.digest(), "round": t.Checkpoint.state.Round}
	if o.Calibrate {
		record["calibration_pages"] = len(dev)
	}
	if t.Start != nil {
		record["start"], o.Branches, o.Kinds = model.Version(t.Start), nil, nil
	}
	record["options"] = o
	maps.Copy(record, t.Provenance)
	return record
}
