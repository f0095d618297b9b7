package pubse

import (
	"github.com/gomlx/gomlx/pkg/core/dtypes"
	"github.com/gomlx/gomlx/pkg/core/graph"
)

// filterWidth is how many characters a filter sees.
const filterWidth = 3

// embed turns a window of words, as vocabulary.describe gives them, into vectors: each word's embedding, and the
// strongest response of each filter to its characters.
func (l layout) embed(weights, descriptions *graph.Node) *graph.Node {
	m := l.embedding().cut(weights)
	words, characters, filters := m[0], m[1], m[2]
	ids, spellings := columns(descriptions, 0, 1), columns(descriptions, 1, descriptionSize)

	// What each character adds to each filter from each place. Convolving is then a sum of rows.
	shares := graph.Split(graph.MatMul(characters, filters), 1, filterWidth)
	const places = spellingSize - filterWidth + 1
	responses := graph.InsertAxes(ruleOutPadding(columns(spellings, filterWidth-1, spellingSize)), -1)
	for offset, share := range shares {
		responses = graph.Add(responses, graph.Gather(share, graph.InsertAxes(columns(spellings, offset, offset+places), -1)))
	}
	return graph.Concatenate([]*graph.Node{graph.Gather(words, ids), graph.Tanh(graph.ReduceMax(responses, 1))}, 1)
}

// ruleOutPadding gives each place whose last character lies past the word's end a response that never wins.
func ruleOutPadding(last *graph.Node) *graph.Node {
	isPadding := graph.Equal(last, graph.Const(last.Graph(), int32(padding)))
	return graph.MulScalar(graph.ConvertDType(isPadding, dtypes.Float32), -1e4)
}

func (l layout) embedForward(in []*graph.Node) []*graph.Node {
	return []*graph.Node{l.embed(in[0], in[1])}
}

// embedBackward also takes the gradient of the vectors, and returns that of the weights.
func (l layout) embedBackward(in []*graph.Node) []*graph.Node {
	weights, descriptions, slope := in[0], in[1], in[2]
	return graph.Gradient(graph.ReduceAllSum(graph.Mul(l.embed(weights, descriptions), slope)), weights)
}

func columns(x *graph.Node, from, to int) *graph.Node {
	return graph.SliceAxis(x, 1, graph.AxisRange(from, to))
}
