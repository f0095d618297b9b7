// Package pubse is PubSE (Zhang, Qi, Zhang and Yin, EMNLP 2018), the published method that Gleaner's own finder of
// publication strings is compared with. It sees a page's text and line breaks, and none of its markup.
//
// A Bi-LSTM-CRF labels each token as inside or outside a publication string, from an embedding of the word and a
// convolution over its characters. The same weights learn in turn from single lines and from whole pages, and each
// level also learns to tell whether its unit holds any publication.
//
// The layers and the optimiser are GoMLX graphs. Go carries the LSTM's state from one window of tokens to the next,
// and the CRF is a tagger.Lattice.
package pubse

import (
	"cmp"
	"sync"

	"github.com/gomlx/gomlx/backends"

	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/publist"
)

// Model is a trained network on a backend. It is a publist.Method, and safe for concurrent use.
type Model struct {
	header  header
	weights []float32
	network *network

	mu  sync.Mutex
	err error
}

func newModel(backend backends.Backend, h header, weights []float32) *Model {
	return &Model{header: h, weights: weights, network: newNetwork(backend, h.layout())}
}

// Find returns the publication strings of a page. If the backend fails it returns none, and Err says why.
func (m *Model) Find(t *page.Tree) []publist.Span {
	b := newBatch(m.header.Vocabulary, sequences(t, m.header.Options.Passes.decoding()))
	weights := m.network.split(m.weights)
	scores, err := m.network.forward(weights, b, nil)
	if err != nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.err = cmp.Or(m.err, err)
		return nil
	}
	var spans []publist.Span
	for _, s := range b.sequences {
		size := len(s) * scoresPerToken
		spans = append(spans, s.spans(lattice(scores[:size], weights.transitions).Viterbi())...)
		scores = scores[size:]
	}
	return spans
}

// Err returns the first error that Find met. Check it before trusting a score.
func (m *Model) Err() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.err
}

// Close frees the compiled graphs. The backend stays open.
func (m *Model) Close() { m.network.close() }
