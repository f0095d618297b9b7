package tagger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/x448/float16"
)

// Edge stands, in a transition, for what lies before the first item or after the last.
const Edge = -1

// Example is a sequence with what is known of its labels.
type Example struct {
	Sequence *Sequence
	// Allowed has a set for each item. Exactly makes those of a fully labelled sequence.
	Allowed []LabelSet
	// Weight is how much the example counts. Zero means one.
	Weight float64
}

// Options says how to train. Only Labels is required.
type Options struct {
	Labels []string
	// Forbidden reports whether one label can never follow another. Either may be Edge.
	Forbidden func(from, to int) bool
	Seed      uint64
	// Epochs is the number of passes over the examples, 10 by default. The model is the mean of those after the later half.
	Epochs int
	// Rate is AdaGrad's step size, 0.1 by default.
	Rate float64
	// L1 and L2 weigh the penalties on the weights against the loss summed over all examples.
	L1, L2 float64
	// Dropout is the chance that a step ignores a feature of an item.
	Dropout float64
	// MinCount leaves out features that fewer items have.
	MinCount int
	// MinWeight leaves out smaller weights, which makes the model smaller and faster.
	MinWeight float64
	// Progress is told each epoch's mean loss per example. Epochs count from 1.
	Progress func(epoch int, loss float64)
}

// Train fits a tagger by maximum likelihood. The same examples and options give the same model.
func Train(ctx context.Context, examples []Example, options Options) (*Model, error) {
	options.Epochs, options.Rate = cmp.Or(options.Epochs, 10), cmp.Or(options.Rate, 0.1)
	if err := options.validate(examples); err != nil {
		return nil, err
	}
	t := newTrainer(examples, options)
	mean, averaged := make([]float32, len(t.weights)), (options.Epochs+1)/2
	for epoch := 1; epoch <= options.Epochs; epoch++ {
		total := 0.0
		for _, i := range t.random.Perm(len(examples)) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			loss := t.step(t.examples[i])
			if math.IsInf(loss, 0) || math.IsNaN(loss) {
				return nil, fmt.Errorf("example %d has labels that no permitted path gives", i+1)
			}
			total += loss
		}
		t.penalise()
		if epoch > options.Epochs-averaged {
			for i, w := range t.weights {
				mean[i] += w / float32(averaged)
			}
		}
		if options.Progress != nil {
			options.Progress(epoch, total/float64(len(examples)))
		}
	}
	return t.model(mean), nil
}

func (o Options) validate(examples []Example) error {
	switch {
	case len(o.Labels) < 1 || len(o.Labels) > MaxLabels:
		return fmt.Errorf("a tagger needs from 1 to %d labels, not %d", MaxLabels, len(o.Labels))
	case o.Epochs < 0 || o.Rate < 0 || o.L1 < 0 || o.L2 < 0 || o.Dropout < 0 || o.Dropout >= 1:
		return errors.New("epochs, rate, penalties and dropout must not be negative, and dropout must be below 1")
	case len(examples) == 0:
		return errors.New("there are no examples to train on")
	}
	for i, e := range examples {
		if len(e.Allowed) != e.Sequence.Len() {
			return fmt.Errorf("example %d has %d items, and labels for %d", i+1, e.Sequence.Len(), len(e.Allowed))
		}
	}
	return nil
}

const (
	// damping starts AdaGrad's sums of squares, so that a first tiny gradient does not take a full step.
	damping = 0.1
	// negligible is the derivative below which a step is skipped. Nearly all are, once training is under way.
	negligible = 0.002
)

type trainer struct {
	Options
	random   *rand.Rand
	examples []Example // with each feature replaced by its index in features
	features []feature
	weights  []float32 // a row of labels for each feature, then the transitions
	squares  []float32 // of each weight's derivatives so far
	kept     Sequence  // what dropout left of the current example
}

func newTrainer(examples []Example, options Options) *trainer {
	t := &trainer{Options: options, random: rand.New(rand.NewPCG(options.Seed, 0))}
	t.index(examples)
	labels := len(t.Labels)
	t.weights = make([]float32, len(t.features)*labels+(labels+1)*(labels+1))
	t.squares = slices.Repeat([]float32{damping}, len(t.weights))
	ends := make([]int, labels+1)
	for label := range labels {
		ends[label] = label
	}
	ends[labels] = Edge
	for i := range t.weights[t.transitionsAt():] {
		if t.Forbidden != nil && t.Forbidden(ends[i/len(ends)], ends[i%len(ends)]) {
			t.weights[t.transitionsAt()+i] = Never()
		}
	}
	return t
}

func (t *trainer) transitionsAt() int { return len(t.features) * len(t.Labels) }

// index numbers the features that are common enough, and copies the examples with those numbers.
func (t *trainer) index(examples []Example) {
	counts := map[feature]int{}
	for _, e := range examples {
		for _, f := range e.Sequence.features {
			counts[f]++
		}
	}
	for f, count := range counts {
		if count >= t.MinCount {
			t.features = append(t.features, f)
		}
	}
	// With the commonest first, the rows that most steps touch share the processor's cache.
	slices.SortFunc(t.features, func(a, b feature) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	numbers := make(map[feature]feature, len(t.features))
	for i, f := range t.features {
		numbers[f] = feature(i)
	}
	for _, e := range examples {
		numbered := &Sequence{features: make([]feature, 0, len(e.Sequence.features))}
		for i := range e.Sequence.Len() {
			numbered.starts = append(numbered.starts, int32(len(numbered.features)))
			for _, f := range e.Sequence.item(i) {
				if number, ok := numbers[f]; ok {
					numbered.features = append(numbered.features, number)
				}
			}
		}
		t.examples = append(t.examples, Example{numbered, e.Allowed, cmp.Or(e.Weight, 1)})
	}
}

// step moves the weights against one example's gradient, and returns its loss.
func (t *trainer) step(e Example) float64 {
	labels, s := len(t.Labels), t.dropFeatures(e.Sequence)
	scale := float32(1 / (1 - t.Dropout))
	l := Lattice{labels, make([]float32, s.Len()*labels), t.weights[t.transitionsAt():]}
	for i := range s.Len() {
		t.sumRows(l.Scores[i*labels:][:labels], s.item(i), scale)
	}
	loss, scores, transitions := l.Gradient(e.Allowed)
	for at, derivative := range scores {
		if derivative > negligible || derivative < -negligible {
			label := at % labels
			for _, f := range s.item(at / labels) {
				t.descend(int(f)*labels+label, derivative*scale*float32(e.Weight))
			}
		}
	}
	for i, derivative := range transitions {
		t.descend(t.transitionsAt()+i, derivative*float32(e.Weight))
	}
	return loss
}

// sumRows sets scores to the scaled sum of the features' weights. It takes four rows at a time, as training spends most of its time here.
func (t *trainer) sumRows(scores []float32, features []feature, scale float32) {
	row := func(i int) []float32 { return t.weights[int(features[i])*len(scores):][:len(scores)] }
	for ; len(features) >= 4; features = features[4:] {
		a, b, c, d := row(0), row(1), row(2), row(3)
		for label := range scores {
			scores[label] += scale * (a[label] + b[label] + c[label] + d[label])
		}
	}
	for i := range features {
		for label, w := range row(i) {
			scores[label] += scale * w
		}
	}
}

func (t *trainer) dropFeatures(s *Sequence) *Sequence {
	if t.Dropout == 0 {
		return s
	}
	t.kept.Reset()
	threshold := uint32(t.Dropout * math.MaxUint32)
	for i := range s.Len() {
		t.kept.starts = append(t.kept.starts, int32(len(t.kept.features)))
		for _, f := range s.item(i) {
			if t.random.Uint32() >= threshold {
				t.kept.features = append(t.kept.features, f)
			}
		}
	}
	return &t.kept
}

func (t *trainer) descend(i int, derivative float32) {
	t.squares[i] += derivative * derivative
	t.weights[i] -= t.stepSize(i) * derivative
}

func (t *trainer) stepSize(i int) float32 {
	return float32(t.Rate) / float32(math.Sqrt(float64(t.squares[i])))
}

// penalise takes an epoch's proximal step for the penalties.
func (t *trainer) penalise() {
	for i, w := range t.weights[:t.transitionsAt()] {
		if w != 0 {
			step := float64(t.stepSize(i))
			t.weights[i] = float32(math.Copysign(max(0, math.Abs(float64(w))-step*t.L1)/(1+step*t.L2), float64(w)))
		}
	}
}

// model rounds the weights as a file does, so that saving a model changes none of its results.
func (t *trainer) model(dense []float32) *Model {
	for i, w := range dense {
		dense[i] = float16.Fromfloat32(w).Float32()
	}
	weights := newBuilder()
	for i, f := range t.features {
		values := dense[i*len(t.Labels):][:len(t.Labels)]
		for label, w := range values {
			if math.Abs(float64(w)) <= t.MinWeight {
				values[label] = 0
			}
		}
		weights.add(f, values)
	}
	return weights.model(slices.Clone(t.Labels), slices.Clone(dense[t.transitionsAt():]))
}
