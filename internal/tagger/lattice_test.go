package tagger

import (
	"iter"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// smallLattice has few enough paths to list, and forbids some labels and transitions.
func smallLattice(t *rapid.T) Lattice {
	labels, length := rapid.IntRange(1, 4).Draw(t, "labels"), rapid.IntRange(1, 5).Draw(t, "length")
	score := rapid.Map(rapid.IntRange(-40, 40), func(n int) float32 {
		if n%13 == 7 {
			return Never()
		}
		return float32(n) / 8
	})
	scores := func(count int) []float32 { return rapid.SliceOfN(score, count, count).Draw(t, "scores") }
	return Lattice{labels, scores(length * labels), scores((labels + 1) * (labels + 1))}
}

func allPaths(l Lattice) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for number := range int(math.Pow(float64(l.Labels), float64(l.Len()))) {
			path := make([]int, l.Len())
			for i := range path {
				path[i], number = number%l.Labels, number/l.Labels
			}
			if !yield(path) {
				return
			}
		}
	}
}

func pathScore(l Lattice, path []int) (score float64) {
	from := l.Labels
	for i, label := range path {
		score += float64(l.Scores[i*l.Labels+label]) + float64(l.Transitions[from*(l.Labels+1)+label])
		from = label
	}
	return score + float64(l.Transitions[from*(l.Labels+1)+l.Labels])
}

// totalWeight sums the paths that keep to the sets of the first items.
func totalWeight(l Lattice, allowed []LabelSet) (total float64) {
	for path := range allPaths(l) {
		keeps := true
		for i, set := range allowed {
			keeps = keeps && set.Has(path[i])
		}
		if keeps {
			total += math.Exp(pathScore(l, path))
		}
	}
	return total
}

func near(a, b float64) bool { return a == b || math.Abs(a-b) < 1e-3 }

func TestViterbiFindsTheBestOfAllPaths(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l, best := smallLattice(t), math.Inf(-1)
		for path := range allPaths(l) {
			best = max(best, pathScore(l, path))
		}
		if got := pathScore(l, l.Viterbi()); !near(got, best) {
			t.Errorf("its path scores %v, and the best %v", got, best)
		}
	})
}

func TestForwardBackwardSumsAllPaths(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := smallLattice(t)
		p, total := l.ForwardBackward(), totalWeight(l, nil)
		if !near(p.LogPartition, math.Log(total)) {
			t.Fatalf("the log partition is %v, want %v", p.LogPartition, math.Log(total))
		}
		for at, got := range p.Labels {
			allowed := append(slices.Repeat([]LabelSet{Any}, at/l.Labels), Only(at%l.Labels))
			if want := totalWeight(l, allowed) / max(total, 1e-300); !near(float64(got), want) {
				t.Errorf("marginal %d is %v, want %v", at, got, want)
			}
		}
	})
}

func TestGradientIsTheSlopeOfTheLoss(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := smallLattice(t)
		set := rapid.Map(rapid.IntRange(1, 1<<l.Labels-1), func(n int) LabelSet { return LabelSet(n) })
		allowed := rapid.SliceOfN(set, l.Len(), l.Len()).Draw(t, "allowed")
		loss, scores, transitions := l.Gradient(allowed)
		if totalWeight(l, allowed) == 0 {
			if !math.IsInf(loss, 1) || slices.ContainsFunc(slices.Concat(scores, transitions), func(d float32) bool { return d != 0 }) {
				t.Errorf("with no path, the loss is %v and the derivatives %v, %v", loss, scores, transitions)
			}
			return
		}
		bruteLoss := func() float64 { return math.Log(totalWeight(l, nil) / totalWeight(l, allowed)) }
		if !near(loss, bruteLoss()) {
			t.Fatalf("the loss is %v, want %v", loss, bruteLoss())
		}
		const step = 1.0 / 256
		for _, part := range [][2][]float32{{l.Scores, scores}, {l.Transitions, transitions}} {
			for i, original := range part[0] {
				part[0][i] = original + step
				above := bruteLoss()
				part[0][i] = original - step
				slope := (above - bruteLoss()) / (2 * step)
				if part[0][i] = original; !near(float64(part[1][i]), slope) {
					t.Errorf("derivative %d is %v, want %v", i, part[1][i], slope)
				}
			}
		}
	})
}

func TestLongSequencesKeepTheirPrecision(t *testing.T) {
	const length = 200_000
	l := Lattice{2, slices.Repeat([]float32{500, 500.25}, length), make([]float32, 9)}
	if slices.Contains(l.Viterbi(), 0) {
		t.Error("the path takes the worse label")
	}
	if got, want := l.ForwardBackward().Labels[length+1], 1/(1+math.Exp(-0.25)); !near(float64(got), want) {
		t.Errorf("the marginal is %v, want %v", got, want)
	}
}
