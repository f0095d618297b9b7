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

// whole is the value of a weight that has no label.
func (w weight) whole() float32 { return math.Float32frombits(uint32(w)) }

// builder gathers a model's weights, feature by feature.
type builder struct {
	rows    []row
	weights []weight
}

func newBuilder() *builder { return &builder{weights: []weight{0}} }

// add takes a feature's value for each label. If many are set it keeps all, in order and without labels: those add up fastest.
func (b *builder) add(f feature, values []float32) {
	count := 0
	for _, value := range values {
		if value != 0 {
			count++
		}
	}
	if count == 0 {
		return
	}
	dense := 3*count >= len(values)
	if dense {
		count = len(values)
	}
	b.rows, b.weights = append(b.rows, row{f, uint32(len(b.weights))}), append(b.weights, weight(count))
	for label, value := range values {
		if w := weight(math.Float32bits(value)); dense {
			b.weights = append(b.weights, w)
		} else if value != 0 {
			b.weights = append(b.weights, w|weight(label))
		}
	}
}

func (b *builder) model(labels []string, transitions []float32) *Model {
	m := &Model{labels, transitions, make([]row, 2<<bits.Len(uint(len(b.rows)))), b.weights}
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
	dense := rows[:0]
	for i, r := range rows[:len(features)] {
		if int(counts[i]) == len(scores) {
			dense = append(dense, r)
			continue
		}
		for _, w := range m.weights[r.start+1:][:counts[i]] {
			scores[w.label()] += w.value()
		}
	}
	m.addDense(scores, dense)
}

func (m *Model) addDense(scores []float32, rows []row) {
	of := func(i int) []weight { return m.weights[rows[i].start+1:][:len(scores)] }
	for ; len(rows) >= 4; rows = rows[4:] {
		a, b, c, d := of(0), of(1), of(2), of(3)
		for label := range scores {
			scores[label] += (a[label].whole() + b[label].whole()) + (c[label].whole() + d[label].whole())
		}
	}
	for i := range rows {
		for label, w := range of(i) {
			scores[label] += w.whole()
		}
	}
}

// Tag returns the likeliest labels of a sequence's items.
func (m *Model) Tag(s *Sequence) []int { return m.Lattice(s).Viterbi() }

// Marginals returns, for each item, the probability of each label.
func (m *Model) Marginals(s *Sequence) [][]float32 {
	return slices.Collect(slices.Chunk(m.Lattice(s).ForwardBackward().Labels, len(m.labels)))
}
