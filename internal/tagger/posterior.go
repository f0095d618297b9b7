package tagger

import "math"

// Posterior sums a lattice's paths, each weighted by the exponential of its score.
type Posterior struct {
	// LogPartition is the log of the paths' total weight. If there is no path it is -Inf, and the rest is zero.
	LogPartition float64
	// Labels has the probability of each label at each item, laid out as Lattice.Scores.
	Labels []float32
	// Transitions has the expected number of each transition, laid out as Lattice.Transitions.
	Transitions []float32
}

// ForwardBackward returns the lattice's posterior. It works with scaled probabilities, which is many times faster than
// with logarithms, and exact while competing scores are within some hundreds of each other.
func (l Lattice) ForwardBackward() Posterior {
	p := Posterior{Labels: make([]float32, len(l.Scores)), Transitions: make([]float32, len(l.Transitions))}
	if len(l.Scores) == 0 {
		return p
	}
	t := trellis{
		labels: l.Labels, side: l.Labels + 1,
		moves: make([]float64, len(l.Transitions)), emissions: make([]float64, len(l.Scores)), alpha: make([]float64, len(l.Scores)),
	}
	offset := float64(l.Len()+1) * exponentiate(t.moves, l.Transitions)
	for at := 0; at < len(l.Scores); at += l.Labels {
		offset += exponentiate(t.emissions[at:], l.Scores[at:at+l.Labels])
	}
	if p.LogPartition = offset + t.forward(); !math.IsInf(p.LogPartition, -1) {
		t.backward(p)
	}
	return p
}

// exponentiate fills to with the exponentials of the scores less the greatest, which it returns.
func exponentiate(to []float64, scores []float32) float64 {
	greatest := float64(scores[argmax(scores)])
	for i, score := range scores {
		if score > -math.MaxFloat32 {
			to[i] = math.Exp(float64(score) - greatest)
		}
	}
	return greatest
}

// trellis is a lattice's weights, with the forward pass's results.
type trellis struct {
	labels, side     int
	moves, emissions []float64
	alpha            []float64 // each row sums to one
	ending           float64   // the weight of ending after the last row
}

// forward fills alpha, scales each row of emissions as it scaled that of alpha, and returns the log of the total weight.
func (t *trellis) forward() (logTotal float64) {
	copy(t.alpha, t.moves[t.labels*t.side:][:t.labels])
	for at := 0; at < len(t.alpha); at += t.labels {
		row, emissions := t.alpha[at:][:t.labels], t.emissions[at:][:t.labels]
		for from := 0; at > 0 && from < t.labels; from++ {
			if weight := t.alpha[at-t.labels+from]; weight > 0 {
				for to, move := range t.moves[from*t.side:][:len(row)] {
					row[to] += weight * move
				}
			}
		}
		sum := 0.0
		for label := range row {
			sum += row[label] * emissions[label]
		}
		if sum == 0 {
			return math.Inf(-1)
		}
		scale := 1 / sum
		for label := range row {
			emissions[label] *= scale
			row[label] *= emissions[label]
		}
		logTotal += math.Log(sum)
	}
	for label, weight := range t.alpha[len(t.alpha)-t.labels:] {
		t.ending += weight * t.moves[label*t.side+t.labels]
	}
	return logTotal + math.Log(t.ending)
}

// backward fills in the posterior's probabilities.
func (t *trellis) backward(p Posterior) {
	beta, ahead := make([]float64, t.labels), make([]float64, t.labels)
	counts := make([]float64, len(t.moves))
	last := len(t.alpha) - t.labels
	for label := range beta {
		beta[label] = t.moves[label*t.side+t.labels] / t.ending
		p.Transitions[label*t.side+t.labels] = float32(t.alpha[last+label] * beta[label])
	}
	for at := last; at >= 0; at -= t.labels {
		for label := range beta {
			p.Labels[at+label] = float32(t.alpha[at+label] * beta[label])
			ahead[label], beta[label] = beta[label]*t.emissions[at+label], 0
		}
		for from := 0; at > 0 && from < t.labels; from++ {
			weight := t.alpha[at-t.labels+from]
			if weight == 0 {
				continue
			}
			moves, row, sum := t.moves[from*t.side:][:len(ahead)], counts[from*t.side:][:len(ahead)], 0.0
			for to, onward := range ahead {
				sum += moves[to] * onward
				row[to] += weight * onward
			}
			beta[from] = sum
		}
	}
	for i, count := range counts {
		if t.moves[i] > 0 {
			p.Transitions[i] += float32(count * t.moves[i])
		}
	}
	copy(p.Transitions[t.labels*t.side:], p.Labels[:t.labels])
}
