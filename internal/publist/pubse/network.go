package pubse

import (
	"slices"

	"github.com/gomlx/gomlx/backends"
	"github.com/gomlx/gomlx/pkg/core/graph"
	"github.com/gomlx/gomlx/pkg/core/tensors"
)

// network drives the graphs over the windows of a batch.
type network struct {
	layout
	embedding, lstm struct{ forward, backward *graph.Exec }
}

// newNetwork compiles nothing yet. MustNewExec only checks the type of a function.
func newNetwork(backend backends.Backend, l layout) *network {
	n := &network{layout: l}
	n.embedding.forward, n.embedding.backward = graph.MustNewExec(backend, l.embedForward), graph.MustNewExec(backend, l.embedBackward)
	n.lstm.forward, n.lstm.backward = graph.MustNewExec(backend, l.lstmForward), graph.MustNewExec(backend, l.lstmBackward)
	return n
}

func (n *network) close() {
	for _, e := range []*graph.Exec{n.embedding.forward, n.embedding.backward, n.lstm.forward, n.lstm.backward} {
		e.Finalize()
	}
}

// visit is one direction's reading of one window.
type visit struct {
	tokens        []int
	vectors, keep []float32
	// output and cell are the state before the first token, and outputs and cells those after each.
	output, cell   []float32
	outputs, cells []float32
}

// inputs are what layout.lstmWindow expects.
func (n *network) inputs(weights []float32, v visit) []*tensors.Tensor {
	return []*tensors.Tensor{
		vector(weights), tensors.FromScalar(int32(len(v.tokens))), windowOf(v.vectors, n.input()), windowOf(v.keep, 1),
		vector(v.output), vector(v.cell),
	}
}

// trace is what the backward pass needs to know of the forward pass.
type trace [directions][]visit

// forward returns a row of scores for each token. It fills the trace, if there is one.
func (n *network) forward(weights parts, b *batch, t *trace) ([]float32, error) {
	var words []float32
	for descriptions := range slices.Chunk(b.descriptions, window*descriptionSize) {
		out, err := call(n.embedding.forward, vector(weights.embedding), windowOf(descriptions, descriptionSize))
		if err != nil {
			return nil, err
		}
		words = append(words, out[0]...)
	}

	scores := make([]float32, len(b.words)*scoresPerToken)
	for direction := range directions {
		order, keep := b.reading(direction)
		output, cell := make([]float32, n.Hidden), make([]float32, n.Hidden)
		for tokens := range slices.Chunk(order, window) {
			v := visit{tokens: tokens, vectors: make([]float32, window*n.input()), keep: keep[:len(tokens)], output: output, cell: cell}
			for i, token := range tokens {
				copy(row(v.vectors, i, n.input()), row(words, b.words[token], n.input()))
				b.drop(token, row(v.vectors, i, n.input()))
			}
			out, err := call(n.lstm.forward, n.inputs(weights.lstm[direction], v)...)
			if err != nil {
				return nil, err
			}
			for i, token := range tokens {
				addTo(row(scores, token, scoresPerToken), row(out[0], i, scoresPerToken))
			}
			v.outputs, v.cells = out[1], out[2]
			output, cell, keep = row(v.outputs, window-1, n.Hidden), row(v.cells, window-1, n.Hidden), keep[len(tokens):]
			if t != nil {
				t[direction] = append(t[direction], v)
			}
		}
	}
	return scores, nil
}

// backward adds to gradient what follows from the slopes of the scores. The slopes of the state pass from window to
// window, so nothing is truncated.
func (n *network) backward(weights parts, b *batch, t *trace, slopes []float32, gradient parts) error {
	words := make([]float32, b.distinctWords()*n.input())
	for direction, visits := range t {
		output, cell := make([]float32, n.Hidden), make([]float32, n.Hidden)
		for _, v := range slices.Backward(visits) {
			var scores []float32
			for _, token := range v.tokens {
				scores = append(scores, row(slopes, token, scoresPerToken)...)
			}
			out, err := call(n.lstm.backward, append(n.inputs(weights.lstm[direction], v),
				windowOf(v.outputs, n.Hidden), windowOf(v.cells, n.Hidden), windowOf(scores, scoresPerToken), vector(output), vector(cell))...)
			if err != nil {
				return err
			}
			addTo(gradient.lstm[direction], out[0])
			for i, token := range v.tokens {
				b.drop(token, row(out[1], i, n.input()))
				addTo(row(words, b.words[token], n.input()), row(out[1], i, n.input()))
			}
			output, cell = out[2], out[3]
		}
	}

	for first := 0; first < b.distinctWords(); first += window {
		out, err := call(n.embedding.backward, vector(weights.embedding),
			windowOf(b.descriptions[first*descriptionSize:], descriptionSize), windowOf(words[first*n.input():], n.input()))
		if err != nil {
			return err
		}
		addTo(gradient.embedding, out[0])
	}
	return nil
}
