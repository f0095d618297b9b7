package pubse

import "github.com/gomlx/gomlx/pkg/core/graph"

const (
	gates      = 4 // input, forget, candidate and output
	directions = 2

	// forgetBias is added to the forget gate, so that a new cell tends to remember.
	forgetBias = 1
)

// lstmWindow is one direction of the LSTM, and a window of tokens in the order in which it reads them.
type lstmWindow struct {
	input, recurrent, bias, score, scoreBias *graph.Node

	length  *graph.Node
	vectors *graph.Node
	// keep is 0 where a sequence starts, and else 1: it multiplies the state that a token takes over.
	keep *graph.Node
	// output and cell are the state that the last window left.
	output, cell *graph.Node
}

// lstmInputs is the number of inputs that the two graphs have in common.
const lstmInputs = 6

func (l layout) lstmWindow(in []*graph.Node) lstmWindow {
	m := l.lstm().cut(in[0])
	return lstmWindow{m[0], m[1], m[2], m[3], m[4], in[1], in[2], in[3], asRow(in[4]), asRow(in[5])}
}

func asRow(x *graph.Node) *graph.Node { return graph.Reshape(x, 1, -1) }

// stimulus is what the gates receive apart from the last output.
func (w lstmWindow) stimulus() *graph.Node {
	g, hidden := w.bias.Graph(), w.cell.Shape().Dim(1)
	offsets := make([]float32, gates*hidden)
	for i := range hidden {
		offsets[hidden+i] = forgetBias
	}
	return graph.Add(graph.MatMul(w.vectors, w.input), graph.Add(w.bias, asRow(graph.Const(g, offsets))))
}

func activate(sums *graph.Node) (input, forget, candidate, output *graph.Node) {
	gate := graph.Split(sums, 1, gates)
	return graph.Logistic(gate[0]), graph.Logistic(gate[1]), graph.Tanh(gate[2]), graph.Logistic(gate[3])
}

// lstmForward returns each token's scores, output and cell.
func (l layout) lstmForward(in []*graph.Node) []*graph.Node {
	w := l.lstmWindow(in)
	_, states := scan{
		first: graph.ZerosLike(w.length), end: w.length, stride: 1,
		inputs: []*graph.Node{w.stimulus(), w.keep}, weights: w.recurrent, outputs: []int{l.Hidden, l.Hidden},
		step: func(state, token []*graph.Node, recurrent *graph.Node) (_, _ []*graph.Node) {
			stimulus, keep := token[0], token[1]
			input, forget, candidate, output := activate(graph.Add(stimulus, graph.Mul(keep, graph.MatMul(state[0], recurrent))))
			cell := graph.Add(graph.Mul(forget, graph.Mul(keep, state[1])), graph.Mul(input, candidate))
			next := []*graph.Node{graph.Mul(output, graph.Tanh(cell)), cell}
			return next, next
		},
	}.run([]*graph.Node{w.output, w.cell})
	return []*graph.Node{graph.Add(graph.MatMul(states[0], w.score), w.scoreBias), states[0], states[1]}
}

// lstmBackward is written out because GoMLX cannot differentiate a loop. It also takes the outputs and cells from
// lstmForward, the gradient of the scores, and that of the state which the next window took over. It returns the
// gradients of the weights, of the vectors, and of the output and the cell that this window took over.
func (l layout) lstmBackward(in []*graph.Node) []*graph.Node {
	w, more := l.lstmWindow(in), in[lstmInputs:]
	outputs, cells, scoreSlopes, laterOutput, laterCell := more[0], more[1], more[2], asRow(more[3]), asRow(more[4])

	// With every state known, the gates and their derivatives need no loop.
	lastOutputs, lastCells := w.takenOver(w.output, outputs), w.takenOver(w.cell, cells)
	input, forget, candidate, output := activate(graph.Add(w.stimulus(), graph.MatMul(lastOutputs, w.recurrent)))
	squashed := graph.Tanh(cells)
	byGate := graph.Concatenate([]*graph.Node{
		graph.Mul(candidate, logisticSlope(input)), graph.Mul(lastCells, logisticSlope(forget)),
		graph.Mul(input, tanhSlope(candidate)), graph.Mul(squashed, logisticSlope(output)),
	}, 1)

	earlier, slopes := scan{
		first: graph.AddScalar(w.length, -1), end: graph.Const(w.length.Graph(), int32(-1)), stride: -1,
		inputs:  []*graph.Node{timesTransposed(scoreSlopes, w.score), graph.Mul(output, tanhSlope(squashed)), byGate, forget, w.keep},
		weights: graph.Transpose(w.recurrent, 0, 1), outputs: []int{gates * l.Hidden},
		step: func(later, token []*graph.Node, transposed *graph.Node) (_, _ []*graph.Node) {
			fromScores, outputByCell, byGate, forget, keep := token[0], token[1], token[2], token[3], token[4]
			output := graph.Add(later[0], fromScores)
			cell := graph.Add(later[1], graph.Mul(output, outputByCell))
			sums := graph.Mul(byGate, graph.Concatenate([]*graph.Node{cell, cell, cell, output}, 1))
			return []*graph.Node{graph.Mul(keep, graph.MatMul(sums, transposed)), graph.Mul(keep, graph.Mul(cell, forget))}, []*graph.Node{sums}
		},
	}.run([]*graph.Node{laterOutput, laterCell})

	sums := slopes[0]
	weights := join(
		sumOfProducts(w.vectors, sums), sumOfProducts(lastOutputs, sums), graph.ReduceSum(sums, 0),
		sumOfProducts(outputs, scoreSlopes), graph.ReduceSum(scoreSlopes, 0))
	return []*graph.Node{weights, timesTransposed(sums, w.input), earlier[0], earlier[1]}
}

// takenOver gives each token the state of the one before it.
func (w lstmWindow) takenOver(first, states *graph.Node) *graph.Node {
	return graph.Mul(w.keep, graph.Concatenate([]*graph.Node{first, graph.Slice(states, graph.AxisRange(0, window-1))}, 0))
}

// logisticSlope and tanhSlope give a function's derivative from its value.
func logisticSlope(y *graph.Node) *graph.Node { return graph.Mul(y, graph.OneMinus(y)) }
func tanhSlope(y *graph.Node) *graph.Node     { return graph.OneMinus(graph.Square(y)) }

func timesTransposed(x, weights *graph.Node) *graph.Node {
	return graph.Einsum("to,io->ti", x, weights)
}

// sumOfProducts is the gradient of a matrix, from what went into it and the gradient of what came out.
func sumOfProducts(inputs, slopes *graph.Node) *graph.Node {
	return graph.Einsum("ti,to->io", inputs, slopes)
}
