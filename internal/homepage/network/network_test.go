package network

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gomlx/gomlx/backends"

	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/model/modeltest"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt/pjrttest"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

func setUp(t *testing.T, count int) (backends.Backend, *model.Model, []model.Encoded) {
	t.Helper()
	backend, err := pjrt.Load(pjrttest.Plugin(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(backend.Finalize)
	random := rand.New(rand.NewPCG(1, 1))
	m := modeltest.Random(random,
		model.Shape{MaxTokens: 6, Dimensions: 4, Width: 2, Filters: 3},
		model.Shape{MaxTokens: 30, Dimensions: 8, Width: 5, Filters: 10})
	return backend, m, modeltest.Pages(random, m, count)
}

func TestScorerEqualsConvolutionInBatchesOfBothSizes(t *testing.T) {
	backend, m, pages := setUp(t, largeBatch+smallBatch+1)
	scorer, err := NewScorer(backend, m)
	if err != nil {
		t.Fatal(err)
	}
	scores, err := scorer.Score(pages)
	if err != nil {
		t.Fatal(err)
	}
	for i, p := range pages {
		if !modeltest.Agrees(m, p, scores[i]) {
			t.Fatalf("page %d scores %v, want %v", i, modeltest.Softmax(scores[i]), modeltest.Score(m, p))
		}
	}
	scorer.Close()
	if _, err := scorer.Score(pages); err == nil {
		t.Error("a closed scorer gave scores")
	}
}

// The learner differentiates only the winning windows, which must make the same network.
func TestLearnerMinimisesTheCrossEntropyOfTheScores(t *testing.T) {
	backend, m, pages := setUp(t, 8)
	labels := []pagekind.Kind{"lab", "homepage", "homepage", "not-homepage", "other", "blog", "lab", "homepage"}
	crossEntropy := func() (loss float64) {
		for i, p := range pages {
			probabilities := modeltest.Score(m, p)
			right := 1 - probabilities[0] // for a label that is not among the model's kinds
			if kind := slices.Index(m.Kinds, labels[i]); kind >= 0 {
				right = probabilities[kind]
			}
			loss -= math.Log(right) / float64(len(pages))
		}
		return loss
	}
	learner, err := NewLearner(backend, m, Learning{Rate: 0.01})
	if err != nil {
		t.Fatal(err)
	}
	defer learner.Close()

	first, before := crossEntropy(), *m.Branches[1]
	for step := range 50 {
		want := crossEntropy()
		loss, err := learner.Step(pages, labels, rand.New(rand.NewPCG(1, 1)))
		if err != nil {
			t.Fatal(err)
		}
		if !(math.Abs(float64(loss)-want) < 1e-3) {
			t.Fatalf("step %d: loss %v, want %v", step, loss, want)
		}
		if err := learner.Save(); err != nil {
			t.Fatal(err)
		}
	}
	if last := crossEntropy(); last > first/4 {
		t.Errorf("the loss only went from %v to %v", first, last)
	}
	if after := m.Branches[1]; slices.Equal(after.Embedding, before.Embedding) || slices.Equal(after.Kernel, before.Kernel) {
		t.Error("the gradient does not reach through the fold")
	}
}

// Adam's first step moves each weight against the sign of its gradient, which finite differences give too.
func TestTheFoldsGradientPointsTheRightWay(t *testing.T) {
	backend, m, pages := setUp(t, 8)
	labels := slices.Repeat([]pagekind.Kind{pagekind.Homepage}, len(pages))
	loss := func() (sum float64) {
		for _, p := range pages {
			sum -= math.Log(modeltest.Score(m, p)[0])
		}
		return sum
	}
	b := m.Branches[1]
	before := slices.Concat(b.Embedding, b.Kernel)
	var slopes []float64
	for _, weights := range [][]float32{b.Embedding, b.Kernel} {
		for i, weight := range weights {
			weights[i] = weight + 1e-4
			higher := loss()
			weights[i] = weight - 1e-4
			slopes = append(slopes, (higher-loss())/2e-4)
			weights[i] = weight
		}
	}
	learner, err := NewLearner(backend, m, Learning{Rate: 0.01})
	if err != nil {
		t.Fatal(err)
	}
	defer learner.Close()
	if _, err := learner.Step(pages, labels, rand.New(rand.NewPCG(1, 1))); err != nil || learner.Save() != nil {
		t.Fatal(err)
	}
	checked := 0
	for i, after := range slices.Concat(b.Embedding, b.Kernel) {
		if math.Abs(slopes[i]) > 0.01 {
			if checked++; float64(after-before[i])*slopes[i] >= 0 {
				t.Fatalf("weight %d has the slope %v, and went from %v to %v", i, slopes[i], before[i], after)
			}
		}
	}
	if checked < len(slopes)/2 {
		t.Errorf("only %d of %d weights have a slope", checked, len(slopes))
	}
}
