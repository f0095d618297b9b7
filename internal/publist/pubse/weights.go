package pubse

import (
	"math"
	"math/rand/v2"

	"github.com/gomlx/gomlx/pkg/core/graph"
)

// Sizes are the widths of the network's layers.
type Sizes struct {
	// Word and Character are the dimensions of the embeddings.
	Word      int `json:"word"`
	Character int `json:"character"`
	// Filters counts the convolutions over a word's characters.
	Filters int `json:"filters"`
	// Hidden counts the LSTM's units in each direction.
	Hidden int `json:"hidden"`
}

// input is the length of a token's vector.
func (s Sizes) input() int { return s.Word + s.Filters }

// The network gives each token these scores: one for each label, and its votes on whether its line and its page
// hold a publication.
const (
	outside = iota
	inside
	lineVote
	pageVote
	scoresPerToken

	labels = inside + 1
)

// matrix describes a part of a layer's weights. They start uniformly within ±spread.
type matrix struct {
	rows, columns int
	spread        float64
}

func glorot(rows, columns int) matrix {
	return matrix{rows, columns, math.Sqrt(6 / float64(rows+columns))}
}

// layer lists the matrices that lie one after the other in a stretch of the weights.
type layer []matrix

func (l layer) size() int {
	size := 0
	for _, m := range l {
		size += m.rows * m.columns
	}
	return size
}

// cut returns the layer's matrices, from its stretch of the weights.
func (l layer) cut(weights *graph.Node) []*graph.Node {
	var matrices []*graph.Node
	start := 0
	for _, m := range l {
		end := start + m.rows*m.columns
		matrices = append(matrices, graph.Reshape(graph.Slice(weights, graph.AxisRange(start, end)), m.rows, m.columns))
		start = end
	}
	return matrices
}

// join undoes cut.
func join(matrices ...*graph.Node) *graph.Node {
	flat := make([]*graph.Node, len(matrices))
	for i, m := range matrices {
		flat[i] = graph.Reshape(m, -1)
	}
	return graph.Concatenate(flat, 0)
}

// layout places every weight of a model in one vector, which is all that the optimiser and the file know of them.
type layout struct {
	Sizes
	words, characters int
}

// embedding has a row for each word, a row for each character, and the filters.
func (l layout) embedding() layer {
	return layer{
		{l.words, l.Word, math.Sqrt(3 / float64(l.Word))},
		{l.characters, l.Character, math.Sqrt(3 / float64(l.Character))},
		glorot(l.Character, filterWidth*l.Filters),
	}
}

// lstm is one direction: the gates' weights for the input and for the last output, and their bias; then the weights
// and the bias of this direction's share of the scores.
func (l layout) lstm() layer {
	return layer{
		glorot(l.input(), gates*l.Hidden), glorot(l.Hidden, gates*l.Hidden), {1, gates * l.Hidden, 0},
		glorot(l.Hidden, scoresPerToken), {1, scoresPerToken, 0},
	}
}

// layers ends with the transitions of a tagger.Lattice.
func (l layout) layers() []layer {
	return []layer{l.embedding(), l.lstm(), l.lstm(), {{labels + 1, labels + 1, 0}}}
}

func (l layout) size() int {
	size := 0
	for _, each := range l.layers() {
		size += each.size()
	}
	return size
}

// parts are the layers' stretches of a vector of weights, or of their gradients.
type parts struct {
	embedding   []float32
	lstm        [directions][]float32
	transitions []float32
}

func (l layout) split(vector []float32) parts {
	var stretches [][]float32
	for _, each := range l.layers() {
		stretches, vector = append(stretches, vector[:each.size()]), vector[each.size():]
	}
	return parts{stretches[0], [directions][]float32{stretches[1], stretches[2]}, stretches[3]}
}

func (l layout) initial(random *rand.Rand) []float32 {
	weights := make([]float32, 0, l.size())
	for _, each := range l.layers() {
		for _, m := range each {
			for range m.rows * m.columns {
				weights = append(weights, float32(m.spread*(2*random.Float64()-1)))
			}
		}
	}
	return weights
}
