// Package modeltest makes up models and pages, and scores them by the textbook.
package modeltest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/token"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// Random returns a model with 20 words a branch, and weights that float16 holds exactly.
func Random(random *rand.Rand, shapes ...model.Shape) *model.Model {
	words := make([]string, 20)
	for i := range words {
		words[i] = fmt.Sprintf("%c", 'a'+i)
	}
	m := &model.Model{
		Kinds: []pagekind.Kind{pagekind.Homepage, pagekind.Lab, pagekind.Other}, Bias: []float32{0.25, 0, -0.5},
		Calibration: model.Uncalibrated(), Threshold: 0.5,
	}
	for _, shape := range shapes {
		b := &model.Branch{Shape: shape, Vocabulary: token.NewVocabulary(words)}
		for _, t := range b.Tensors(len(m.Kinds)) {
			for range t.Size() {
				*t.Values = append(*t.Values, float32(random.IntN(513)-256)/1024)
			}
		}
		m.Branches = append(m.Branches, b)
	}
	return m
}

// Pages returns pages of random ids. The first is empty, and the second is as long as m reads.
func Pages(random *rand.Rand, m *model.Model, count int) []model.Encoded {
	pages := make([]model.Encoded, count)
	for i := range pages {
		for _, b := range m.Branches {
			length := i * b.MaxTokens
			if i > 1 {
				length = random.IntN(b.MaxTokens)
			}
			ids := make([]int32, length)
			for j := range ids {
				ids[j] = random.Int32N(int32(b.Vocabulary.Size()))
			}
			pages[i] = append(pages[i], ids)
		}
	}
	return pages
}

// Score embeds, convolves and pools with no short cut, and returns the probability of each kind, before calibration.
func Score(m *model.Model, p model.Encoded) []float64 {
	logits := make([]float64, len(m.Kinds))
	for kind, bias := range m.Bias {
		logits[kind] = float64(bias)
	}
	for i, b := range m.Branches {
		ids := make([]int32, b.MaxTokens+b.Width)
		copy(ids, p[i])
		for filter := range b.Filters {
			var pooled float64 // Starting from zero is the ReLU.
			for start := range b.MaxTokens + 1 {
				response := float64(b.FilterBias[filter])
				for offset, id := range ids[start:][:b.Width] {
					for d, x := range b.Embedding[int(id)*b.Dimensions:][:b.Dimensions] {
						response += float64(x * b.Kernel[(offset*b.Dimensions+d)*b.Filters+filter])
					}
				}
				pooled = max(pooled, response)
			}
			for kind := range logits {
				logits[kind] += pooled * float64(b.Output[filter*len(logits)+kind])
			}
		}
	}
	return Softmax(logits)
}

// Softmax turns logits into probabilities.
func Softmax[F float32 | float64](logits []F) []float64 {
	probabilities := make([]float64, len(logits))
	for i, own := range logits {
		var sum float64
		for _, other := range logits {
			sum += math.Exp(float64(other - own))
		}
		probabilities[i] = 1 / sum
	}
	return probabilities
}

// Agrees reports whether a scorer's logits give the probabilities of Score.
func Agrees(m *model.Model, p model.Encoded, logits model.Logits) bool {
	return slices.EqualFunc(Softmax(logits), Score(m, p), func(a, b float64) bool { return math.Abs(a-b) < 1e-5 })
}
