package pubse

import (
	"fmt"
	"slices"

	"github.com/gomlx/gomlx/pkg/core/graph"
	"github.com/gomlx/gomlx/pkg/core/shapes"
)

// scan is a loop over the rows of a window that XLA runs by itself, where GoMLX's own LSTM would unroll it.
type scan struct {
	// The loop visits first, first+stride and so on, and stops on reaching end.
	first, end *graph.Node
	stride     int32
	// inputs have a row for each token, and weights are the same for all.
	inputs  []*graph.Node
	weights *graph.Node
	// outputs gives the lengths of the rows that step returns.
	outputs []int
	// step may use no node but its arguments. That rules out graph.Scalar and all that is built on it.
	step func(state, inputs []*graph.Node, weights *graph.Node) (next, outputs []*graph.Node)
}

// run returns the last state and the outputs, whose rows are zero where the loop did not go.
func (s scan) run(state []*graph.Node) (last, outputs []*graph.Node) {
	g := s.weights.Graph()
	for _, length := range s.outputs {
		outputs = append(outputs, graph.Zeros(g, shapes.Make(s.weights.DType(), window, length)))
	}
	const fixed = 3 // the position, its end and the weights
	initial := slices.Concat([]*graph.Node{s.first, s.end, s.weights}, s.inputs, state, outputs)
	stateAt, outputsAt := fixed+len(s.inputs), len(initial)-len(outputs)

	unfinished := graph.NewClosure(g, func(g *graph.Graph) []*graph.Node {
		now := parametersLike(g, initial)
		return []*graph.Node{graph.NotEqual(now[0], now[1])}
	})
	advance := graph.NewClosure(g, func(g *graph.Graph) []*graph.Node {
		now := parametersLike(g, initial)
		corner := []*graph.Node{now[0], graph.Const(g, int32(0))}
		var rows []*graph.Node
		for _, input := range now[fixed:stateAt] {
			rows = append(rows, graph.DynamicSlice(input, corner, []int{1, input.Shape().Dim(1)}))
		}
		next, written := s.step(now[stateAt:outputsAt], rows, now[2])
		copy(now[stateAt:], next)
		for i, values := range written {
			now[outputsAt+i] = graph.DynamicUpdateSlice(now[outputsAt+i], values, corner)
		}
		now[0] = graph.Add(now[0], graph.Const(g, s.stride))
		return now
	})
	final := graph.While(unfinished, advance, initial...)
	return final[stateAt:outputsAt], final[outputsAt:]
}

func parametersLike(g *graph.Graph, nodes []*graph.Node) []*graph.Node {
	parameters := make([]*graph.Node, len(nodes))
	for i, n := range nodes {
		parameters[i] = graph.Parameter(g, fmt.Sprint("loop", i), n.Shape())
	}
	return parameters
}
