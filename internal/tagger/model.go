package tagger

import (
	"math/bits"
	"slices"
)

// Model is a trained tagger. It is safe for concurrent use. A label is an index into Labels.
type Model struct {
	labels      []string
	transitions []float32
	rows        []row // a hash table with linear probing, at most half full
	weights     []weight
}

// row locates a feature's weights. A free place in the table has none.
type row struct {
	feature    feature
	start, end uint32
}

type weight struct {
	label uint32
	value float32
}

func newModel(labels []string, transitions []float32, rows []row, weights []weight) *Model {
	m := &Model{labels, transitions, make([]row, 2<<bits.Len(uint(len(rows)))), weights}
	for _, r := range rows {
		*m.find(r.feature) = r
	}
	return m
}

// find returns a feature's place in the table, which is free if the model does not know it.
func (m *Model) find(f feature) *row {
	mask := len(m.rows) - 1
	for i := int(f) & mask; ; i = (i + 1) & mask {
		if r := &m.rows[i]; r.feature == f || r.end == 0 {
			return r
		}
	}
}

// Labels returns the labels' names.
func (m *Model) Labels() []string { return slices.Clone(m.labels) }

// Lattice scores a sequence. The caller may change the Scores, but not the Transitions, before decoding.
func (m *Model) Lattice(s *Sequence) Lattice {
	l := Lattice{len(m.labels), make([]float32, s.Len()*len(m.labels)), m.transitions}
	for i := range s.Len() {
		scores := l.Scores[i*l.Labels:][:l.Labels]
		for _, f := range s.item(i) {
			r := m.find(f)
			for _, w := range m.weights[r.start:r.end] {
				scores[w.label] += w.value
			}
		}
	}
	return l
}

// Tag returns the likeliest labels of a sequence's items.
func (m *Model) Tag(s *Sequence) []int { return m.Lattice(s).Viterbi() }

// Marginals returns, for each item, the probability of each label.
func (m *Model) Marginals(s *Sequence) [][]float32 {
	return slices.Collect(slices.Chunk(m.Lattice(s).ForwardBackward().Labels, len(m.labels)))
}
