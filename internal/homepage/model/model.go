// Package model holds a trained network, and reads and writes its file.
//
// Each branch embeds a token sequence, slides its filters over it, and keeps each filter's strongest
// response. Each kind of page has a logit, which is a weighted sum of those responses, after a bias and ReLU.
// A sequence is followed by endless padding, which is embedded like any word, so a page's score
// does not depend on the batch that it is in.
package model

import (
	"github.com/gleaner-project/gleaner/internal/homepage/token"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// Model is a network with its vocabularies.
type Model struct {
	// Kinds are what the network tells apart: pagekind.Homepage, then at least one more.
	Kinds       []pagekind.Kind
	Branches    []*Branch
	Bias        []float32 // [kind]
	Calibration Calibration
	// Threshold is the probability from which a page is a homepage.
	Threshold float64
	// Provenance records how the model was made. Scoring does not use it.
	Provenance map[string]any
}

// Shape is a branch's architecture.
type Shape struct {
	Input      token.Input `json:"input"`
	MaxTokens  int         `json:"max_tokens"`
	Dimensions int         `json:"dimensions"`
	Width      int         `json:"width"`
	Filters    int         `json:"filters"`
}

// Branch is the part of the network that reads one input.
type Branch struct {
	Shape
	Vocabulary token.Vocabulary
	Embedding  []float32 // [id][dimension]
	Kernel     []float32 // [offset in the window][dimension][filter]
	FilterBias []float32 // [filter]
	Output     []float32 // [filter][kind]
}

// Tensor is one of a branch's weight arrays, with the dimensions that its shape calls for.
type Tensor struct {
	Values *[]float32
	Dims   []int
}

// Size is the number of weights.
func (t Tensor) Size() int {
	size := 1
	for _, dim := range t.Dims {
		size *= dim
	}
	return size
}

// Tensors lists the embedding, kernel, filter bias and output weights, in the order of the file.
func (b *Branch) Tensors(kinds int) []Tensor {
	return []Tensor{
		{&b.Embedding, []int{b.Vocabulary.Size(), b.Dimensions}},
		{&b.Kernel, []int{b.Width, b.Dimensions, b.Filters}},
		{&b.FilterBias, []int{b.Filters}},
		{&b.Output, []int{b.Filters, kinds}},
	}
}

// Encoded is a page as token ids, one sequence per branch, without padding.
type Encoded [][]int32

// Encode tokenises a page for every branch.
func (m *Model) Encode(p *page.Page) Encoded {
	encoded := make(Encoded, len(m.Branches))
	for i, b := range m.Branches {
		encoded[i] = b.Vocabulary.Encode(b.Input, b.Input.Tokens(p), b.MaxTokens, nil)
	}
	return encoded
}
