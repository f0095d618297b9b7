// Package folded scores pages on a CPU without multiplying.
//
// Embedding and convolution are both linear, so what a word adds to each filter from each place in
// the window can be worked out once. A window's response is then the sum of a few table rows.
package folded

import (
	"math"
	"slices"
	"sync"

	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/token"
)

// Scorer is safe for concurrent use.
type Scorer struct {
	bias     []float32
	branches [][]*table
}

// New prepares m for the given kernels. Words are folded when first met, so this is quick,
// and memory is touched only for words in use.
func New(m *model.Model, k Kernels) *Scorer {
	s := &Scorer{bias: m.Bias, branches: make([][]*table, len(m.Branches))}
	for i, b := range m.Branches {
		for first := 0; first < b.Filters; first += lanes {
			s.branches[i] = append(s.branches[i], newTable(b, first, k))
		}
	}
	return s
}

// Score returns each page's logits. It never fails.
func (s *Scorer) Score(pages []model.Encoded) ([]model.Logits, error) {
	scores := make([]model.Logits, len(pages))
	var padded []int32
	for i, p := range pages {
		scores[i] = slices.Clone(s.bias)
		for j, tables := range s.branches {
			padded = append(padded[:0], p[j]...)
			for range tables[0].branch.Width {
				padded = append(padded, token.Padding)
			}
			for _, t := range tables {
				t.addTo(scores[i], padded)
			}
		}
	}
	return scores, nil
}

// table folds as many of a branch's filters as fit in a row. Spare lanes have zero weights.
type table struct {
	branch      *model.Branch
	kernels     Kernels
	weights     []row // [offset][dimension]
	firstFilter int
	rows        []row       // [id][offset]
	folded      []sync.Once // [id]
}

func newTable(b *model.Branch, firstFilter int, k Kernels) *table {
	t := &table{
		branch:      b,
		kernels:     k,
		firstFilter: firstFilter,
		weights:     make([]row, b.Width*b.Dimensions),
		rows:        make([]row, b.Vocabulary.Size()*b.Width),
		folded:      make([]sync.Once, b.Vocabulary.Size()),
	}
	for i := range t.weights {
		copy(t.weights[i][:], b.Kernel[i*b.Filters:][firstFilter:b.Filters])
	}
	return t
}

// addTo adds what these filters find in a padded sequence to its logits.
func (t *table) addTo(logits model.Logits, ids []int32) {
	for _, id := range ids {
		t.folded[id].Do(func() { t.fold(int(id)) }) // The index also checks bounds for the assembly.
	}
	var best row
	for i := range best {
		best[i] = -math.MaxFloat32
	}
	t.kernels.pool(&best, t.rows, ids, t.branch.Width)

	for filter := t.firstFilter; filter < min(t.firstFilter+lanes, t.branch.Filters); filter++ {
		if feature := best[filter-t.firstFilter] + t.branch.FilterBias[filter]; feature > 0 {
			for kind, weight := range t.branch.Output[filter*len(logits):][:len(logits)] {
				logits[kind] += feature * weight
			}
		}
	}
}

func (t *table) fold(id int) {
	width, dims := t.branch.Width, t.branch.Dimensions
	vector := t.branch.Embedding[id*dims:][:dims]
	for offset := range width {
		t.kernels.project(&t.rows[id*width+offset], vector, t.weights[offset*dims:][:dims])
	}
}
