package folded

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/model/modeltest"
)

func TestFoldingEqualsConvolutionForAnyShape(t *testing.T) {
	shapes := rapid.Custom(func(t *rapid.T) model.Shape {
		return model.Shape{
			MaxTokens:  rapid.IntRange(1, 20).Draw(t, "tokens"),
			Dimensions: rapid.IntRange(1, 9).Draw(t, "dimensions"),
			Width:      rapid.IntRange(1, 7).Draw(t, "width"),
			Filters:    rapid.SampledFrom([]int{1, 100, lanes, lanes + 1, 2*lanes + 7}).Draw(t, "filters"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		m := modeltest.Random(random, rapid.SliceOfN(shapes, 1, 3).Draw(t, "branches")...)
		pages := modeltest.Pages(random, m, 4)
		for _, kernels := range []Kernels{Plain(), Fastest()} {
			scores, err := New(m, kernels).Score(pages)
			if err != nil {
				t.Fatal(err)
			}
			for i, p := range pages {
				if !modeltest.Agrees(m, p, scores[i]) {
					t.Fatalf("%s: page %d scores %v, want %v", kernels.Name, i, modeltest.Softmax(scores[i]), modeltest.Score(m, p))
				}
			}
		}
	})
}
