package network

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gomlx/gomlx/backends"
	"github.com/gomlx/gomlx/pkg/core/graph"
	"github.com/gomlx/gomlx/pkg/core/tensors"

	"github.com/gleaner-project/gleaner/internal/homepage/model"
)

// The two batch shapes that are compiled, on first use. The small one keeps a trickle of pages cheap.
const (
	smallBatch = 64
	largeBatch = 512
)

// BatchShapes lists the numbers of pages that the graph is compiled for. Any other batch is padded to one of them.
func BatchShapes() []int { return []int{smallBatch, largeBatch} }

// Scorer runs a model on XLA. It is safe for concurrent use.
type Scorer struct {
	model *model.Model

	mu      sync.Mutex
	exec    *graph.Exec       // nil once closed
	weights []*tensors.Tensor // each branch's table, filter bias and output weights
}

// NewScorer folds m on the backend's device. A GPU multiplies in TF32, which loses nothing here:
// the weights of a model file are float16, and that has the same ten-bit fraction.
func NewScorer(backend backends.Backend, m *model.Model) (*Scorer, error) {
	s := &Scorer{model: m}
	for _, b := range m.Branches {
		w := weightsOf(b, len(m.Kinds))
		table, err := graph.ExecOnce(backend, fold, w[0], w[1])
		release(w[:2]...)
		if err != nil {
			return nil, fmt.Errorf("fold the branch %s on XLA: %w", b.Input, err)
		}
		s.weights = append(s.weights, table, w[2], w[3])
	}
	var err error
	if s.exec, err = graph.NewExec(backend, s.logits); err != nil {
		return nil, fmt.Errorf("build the scoring graph: %w", err)
	}
	return s, nil
}

// weightsOf copies a branch's embedding, kernel, filter bias and output weights.
func weightsOf(b *model.Branch, kinds int) []*tensors.Tensor {
	var weights []*tensors.Tensor
	for _, t := range b.Tensors(kinds) {
		weights = append(weights, tensors.FromFlatDataAndDimensions(*t.Values, t.Dims...))
	}
	return weights
}

// logits takes the weights, then each branch's ids.
func (s *Scorer) logits(inputs []*graph.Node) *graph.Node {
	logits := graph.InsertAxes(graph.Const(inputs[0].Graph(), s.model.Bias), 0)
	for i, ids := range inputs[len(s.weights):] {
		table, filterBias, output := inputs[3*i], inputs[3*i+1], inputs[3*i+2]
		pooled := graph.ReduceMax(convolve(table, ids), 1)
		logits = graph.Add(logits, weigh(activate(pooled, filterBias), output))
	}
	return logits
}

// Score returns each page's logits.
func (s *Scorer) Score(pages []model.Encoded) ([]model.Logits, error) {
	scores, kinds := make([]model.Logits, 0, len(pages)), len(s.model.Kinds)
	for len(pages) > 0 {
		size := smallBatch
		if len(pages) > largeBatch/2 {
			size = largeBatch
		}
		count := min(size, len(pages))
		logits, err := s.run(s.batch(pages[:count], size))
		if err != nil {
			return nil, fmt.Errorf("score on XLA: %w", err)
		}
		for ofPage := range slices.Chunk(logits[:count*kinds], kinds) {
			scores = append(scores, ofPage)
		}
		pages = pages[count:]
	}
	return scores, nil
}

// batch has room for the longest pages, so that no batch waits for a compilation but the first of its size.
func (s *Scorer) batch(pages []model.Encoded, size int) []*tensors.Tensor {
	batch := make([]*tensors.Tensor, len(s.model.Branches))
	for i, b := range s.model.Branches {
		batch[i] = layOut(pages, i, size, b.MaxTokens+b.Width)
	}
	return batch
}

func (s *Scorer) run(ids []*tensors.Tensor) ([]float32, error) {
	defer release(ids...)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.exec == nil {
		return nil, errors.New("the scorer is closed")
	}
	logits, err := s.exec.Exec1(slices.Concat(s.weights, ids))
	if err != nil {
		return nil, err
	}
	defer release(logits)
	return tensors.CopyFlatData[float32](logits)
}

// Close frees the device's memory. The backend stays open.
func (s *Scorer) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.exec != nil {
		s.exec.Finalize()
		release(s.weights...)
		s.exec = nil
	}
}
