package tagger

import (
	"math"
	"math/bits"
	"slices"
)

// Model is a trained tagger. It is safe for concurrent use. A label is an index into Labels.
//
// Tagging mostly waits for memory, so the weights are packed tightly.
type Model struct {
	labels      []string
	transitions []float32
	rows        []row // a hash table with linear probing, at most half full
	// weights has, for each feature, the number of its weights and then those. It starts with the 0 of unknown features.
	weights []weight
}

// row locates a feature's weights. A free place in the table has the start 0.
type row struct {
	feature feature
	start   uint32
}

// weight is a float32 with a label in its lowest bits, which a value that was rounded to float16 leaves free.
type weight uint32

const labelBits = MaxLabels - 1

func (w weight) label() int     { return int(w & labelBits) }
func (w weight) value() float32 { return math.Float32frombits(uint32(w &^ labelBits)) }

// builder gathers a model's weights, feature by feature.
type builder struct {
	rows    []row
	weights []weight
}

func (b *builder) add(f feature, label int, value float32) {
	if len(b.weights) == 0 {
		b.weights = []weight{0}
	}
	if len(b.rows) == 0 || b.rows[len(b.rows)-1].feature != f {
		b.rows, b.weights = append(b.rows, row{f, uint32(len(b.weights))}), append(b.weights, 0)
	}
	b.weights[b.rows[len(b.rows)-1].start]++
	b.weights = append(b.weights, weight(math.Float32bits(value))|weight(label))
}

func (b *builder) model(labels []string, transitions []float32) *Model {
	m := &Model{labels, transitions, make([]row, 2<<bits.Len(uint(len(b.rows)))), b.weights}
	if len(m.weights) == 0 {
		m.weights = []weight{0}
	}
	for _, r := range b.rows {
		*m.find(r.feature) = r
	}
	return m
}

// find returns a feature's place in the table, which is free if the model does not know it.
func (m *Model) find(f feature) *row {
	mask := len(m.rows) - 1
	for i := int(f) & mask; ; i = (i + 1) & mask {
		if r := &m.rows[i]; r.feature == f || r.start == 0 {
			return r
		}
	}
}

func (m *Model) weightsOf(r row) []weight { return m.weights[r.start+1:][:m.weights[r.start]] }

// Labels returns the labels' names.
func (m *Model) Labels() []string { return slices.Clone(m.labels) }

// Lattice scores a sequence. The caller may change the Scores, but not the Transitions, before decoding.
func (m *Model) Lattice(s *Sequence) Lattice {
	l := Lattice{len(m.labels), make([]float32, s.Len()*len(m.labels)), m.transitions}
	for i := range s.Len() {
		for features := range slices.Chunk(s.item(i), lookAhead) {
			m.score(l.Scores[i*l.Labels:][:l.Labels], features)
		}
	}
	return l
}

// lookAhead is how many features are looked up together.
const lookAhead = 64

// score adds the features' weights. It takes each step for all of them before the next, so that their cache misses overlap.
func (m *Model) score(scores []float32, features []feature) {
	var (
		rows   [lookAhead]row
		counts [lookAhead]weight
	)
	for i, f := range features {
		rows[i] = m.rows[int(f)&(len(m.rows)-1)]
	}
	for i, f := range features {
		if rows[i].feature != f && rows[i].start != 0 {
			rows[i] = *m.find(f)
		}
	}
	for i := range features {
		counts[i] = m.weights[rows[i].start]
	}
	for i := range features {
		for _, w := range m.weights[rows[i].start+1:][:counts[i]] {
			scores[w.label()] += w.value()
		}
	}
}

// Tag returns the likeliest labels of a sequence's items.
func (m *Model) Tag(s *Sequence) []int { return m.Lattice(s).Viterbi() }

// Marginals returns, for each item, the probability of each label.
func (m *Model) Marginals(s *Sequence) [][]float32 {
	return slices.Collect(slices.Chunk(m.Lattice(s).ForwardBackward().Labels, len(m.labels)))
}
