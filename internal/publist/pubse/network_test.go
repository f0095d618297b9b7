package pubse

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomSequence has so many distinct words that they fill more than a window too.
func randomSequence(random *rand.Rand, length int) sequence {
	const letters = "abcdefgh"
	s := make(sequence, length)
	for i := range s {
		for _, letter := range random.Perm(len(letters))[:1+random.IntN(5)] {
			s[i].text += letters[letter : letter+1]
		}
		s[i].inside = i%20 > 10
	}
	return s
}

func randomNetwork(t *testing.T) (*network, vocabulary, []float32) {
	t.Helper()
	h := header{Options: tiny(), Vocabulary: vocabulary{Words: []string{"a", "b", "c"}, Characters: []rune("abcdefgh")}}
	n := newNetwork(openBackend(t), h.layout())
	t.Cleanup(n.close)
	random := rand.New(rand.NewPCG(1, 2))
	weights := n.initial(random)
	for i := range weights {
		weights[i] += float32(0.1 * random.NormFloat64()) // Biases and transitions start at zero.
	}
	return n, h.Vocabulary, weights
}

func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	n, v, weights := randomNetwork(t)
	random := rand.New(rand.NewPCG(3, 4))
	for l, lengths := range [][]int{lineLevel: {1, 5, 250, 40, 17}, pageLevel: {2*window + 30}} {
		var sequences []sequence
		for _, length := range lengths {
			sequences = append(sequences, randomSequence(random, length))
		}
		b := newBatch(v, sequences)
		b.obscure(tiny(), random)
		o := objective{level(l), 50} // The auxiliary loss must not drown in the other.
		_, gradient, err := o.gradient(n, weights, b)
		if err != nil {
			t.Fatal(err)
		}
		lossAt := func(start int, direction []float64, step float64) float64 {
			moved := slices.Clone(weights)
			for i, d := range direction {
				moved[start+i] += float32(step * d)
			}
			loss, _, err := o.gradient(n, moved, b)
			if err != nil {
				t.Fatal(err)
			}
			return loss
		}

		start := 0
		for i, m := range slices.Concat(n.layers()...) {
			direction := make([]float64, m.rows*m.columns)
			var want, norm float64
			for j := range direction {
				direction[j] = random.NormFloat64()
				want += direction[j] * float64(gradient[start+j])
				norm = math.Hypot(norm, float64(gradient[start+j]))
			}
			const step = 2e-4
			got := (lossAt(start, direction, step) - lossAt(start, direction, -step)) / (2 * step)
			if norm == 0 || math.Abs(got-want) > 0.01*norm {
				t.Errorf("%s level, matrix %d: the loss changes by %g, and the gradient, of norm %g, says %g", o.level, i, got, norm, want)
			}
			start += len(direction)
		}
	}
}

func TestScoresDependNeitherOnOtherSequencesNorOnWindows(t *testing.T) {
	n, v, weights := randomNetwork(t)
	random := rand.New(rand.NewPCG(5, 6))
	before, line, after := randomSequence(random, window-20), randomSequence(random, 50), randomSequence(random, window-10)
	alone, err := n.forward(n.split(weights), newBatch(v, []sequence{line}), nil)
	if err != nil {
		t.Fatal(err)
	}
	among, err := n.forward(n.split(weights), newBatch(v, []sequence{before, line, after}), nil)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range alone {
		if got := among[len(before)*scoresPerToken+i]; math.Abs(float64(got-want)) > 1e-4 {
			t.Fatalf("score %d is %g alone, and %g across two windows of a batch", i, want, got)
		}
	}
}
