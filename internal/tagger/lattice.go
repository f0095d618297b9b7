package tagger

import (
	"math"
	"slices"
)

// MaxLabels is the most labels that a tagger can have.
const MaxLabels = 64

// LabelSet holds the labels that an item may have.
type LabelSet uint64

// Any is the set for an item whose label is unknown. `Any &^ Only(label)` rules one label out.
const Any = ^LabelSet(0)

// Only returns the set of these labels.
func Only(labels ...int) LabelSet {
	var set LabelSet
	for _, label := range labels {
		set |= 1 << label
	}
	return set
}

// Exactly returns the sets for a sequence whose every label is known.
func Exactly(labels []int) []LabelSet {
	sets := make([]LabelSet, len(labels))
	for i, label := range labels {
		sets[i] = Only(label)
	}
	return sets
}

// Has reports whether the label is in the set.
func (s LabelSet) Has(label int) bool { return s>>label&1 == 1 }

// Never returns the score of a label or a transition that no path may take.
func Never() float32 { return float32(math.Inf(-1)) }

// Lattice scores every way to label a sequence: a path scores the sum of its labels' and its transitions' scores.
type Lattice struct {
	Labels int
	// Scores has a row of Labels scores for each item.
	Scores []float32
	// Transitions is a square of side Labels+1, with a row for each label left and a column for each label entered.
	// The last row scores the first item's label, and the last column the last item's.
	Transitions []float32
}

// Len returns the number of items.
func (l Lattice) Len() int { return len(l.Scores) / l.Labels }

// Restrict sets the score of each label outside its item's set to Never.
func (l Lattice) Restrict(allowed []LabelSet) {
	for i, set := range allowed {
		for label := range l.Labels {
			if !set.Has(label) {
				l.Scores[i*l.Labels+label] = Never()
			}
		}
	}
}

// Gradient returns minus the log-probability that every item has a label in its set, and the derivatives of that loss,
// laid out as the lattice is. If no path is allowed, the loss is infinite and the derivatives are zero.
func (l Lattice) Gradient(allowed []LabelSet) (loss float64, scores, transitions []float32) {
	restricted := Lattice{l.Labels, slices.Clone(l.Scores), l.Transitions}
	restricted.Restrict(allowed)
	wanted := restricted.ForwardBackward()
	if math.IsInf(wanted.LogPartition, -1) {
		return math.Inf(1), wanted.Labels, wanted.Transitions
	}
	expected := l.ForwardBackward()
	for i, p := range wanted.Labels {
		expected.Labels[i] -= p
	}
	for i, count := range wanted.Transitions {
		expected.Transitions[i] -= count
	}
	return expected.LogPartition - wanted.LogPartition, expected.Labels, expected.Transitions
}
