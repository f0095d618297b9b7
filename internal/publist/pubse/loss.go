package pubse

import (
	"math"
	"slices"

	"github.com/gleaner-project/gleaner/internal/tagger"
)

// objective is the loss of one level: for each sequence, the CRF's loss on its tokens, and the weighted
// cross-entropy of telling whether it holds a publication. A batch's loss is the mean over its sequences.
type objective struct {
	level     level
	auxiliary float64
}

// gradient returns a batch's loss, and its derivative by each weight.
func (o objective) gradient(n *network, weights []float32, b *batch) (float64, []float32, error) {
	gradient := make([]float32, len(weights))
	w, g := n.split(weights), n.split(gradient)
	var t trace
	scores, err := n.forward(w, b, &t)
	if err != nil {
		return 0, nil, err
	}
	var loss float64
	var slopes []float32
	for _, s := range b.sequences {
		own := scores[len(slopes):][:len(s)*scoresPerToken]
		tagging, labelSlopes, transitionSlopes := lattice(own, w.transitions).Gradient(tagger.Exactly(s.truth()))
		classifying, voteSlope := o.classify(s, own)
		loss += tagging + classifying
		addTo(g.transitions, transitionSlopes)
		for i := range s {
			var slope [scoresPerToken]float32
			copy(slope[:], row(labelSlopes, i, labels))
			slope[o.level.vote()] = voteSlope
			slopes = append(slopes, slope[:]...)
		}
	}
	if err := n.backward(w, b, &t, slopes, g); err != nil {
		return 0, nil, err
	}
	for i := range gradient {
		gradient[i] /= float32(len(b.sequences))
	}
	return loss / float64(len(b.sequences)), gradient, nil
}

// classify returns the auxiliary loss, and its derivative by any one token's vote. Votes are linear in the LSTM's
// outputs, so their mean is the logit of a logistic layer over the mean output.
func (o objective) classify(s sequence, scores []float32) (loss float64, slope float32) {
	var logit float64
	for i := range s {
		logit += float64(row(scores, i, scoresPerToken)[o.level.vote()]) / float64(len(s))
	}
	sign := 1.0
	if slices.ContainsFunc(s, func(t token) bool { return t.inside }) {
		sign = -1
	}
	wrongness := sign * logit
	loss = max(wrongness, 0) + math.Log1p(math.Exp(-math.Abs(wrongness)))
	return o.auxiliary * loss, float32(o.auxiliary * sign / (1 + math.Exp(-wrongness)) / float64(len(s)))
}

// lattice is the CRF over a sequence's rows of scores.
func lattice(scores, transitions []float32) tagger.Lattice {
	l := tagger.Lattice{Labels: labels, Transitions: transitions}
	for token := range slices.Chunk(scores, scoresPerToken) {
		l.Scores = append(l.Scores, token[:labels]...)
	}
	return l
}
