package tagger

import "math"

// Viterbi returns the labels on the best path.
func (l Lattice) Viterbi() []int {
	n, side := l.Len(), l.Labels+1
	if n == 0 {
		return nil
	}
	best, next := make([]float32, l.Labels), make([]float32, l.Labels)
	for label := range best {
		best[label] = l.Transitions[l.Labels*side+label] + l.Scores[label]
	}
	cameFrom := make([]uint8, len(l.Scores))
	if n > 1 {
		s := newStepper(l)
		for at := l.Labels; at < len(l.Scores); at += l.Labels {
			s.step(best, next, cameFrom[at:][:l.Labels])
			for label, score := range l.Scores[at:][:l.Labels] {
				best[label] = next[label] + score
			}
		}
	}
	for label := range best {
		best[label] += l.Transitions[label*side+l.Labels]
	}
	path := make([]int, n)
	path[n-1] = argmax(best)
	for i := n - 1; i > 0; i-- {
		path[i-1] = int(cameFrom[i*l.Labels+path[i]])
	}
	return path
}

// stepper extends the best paths by an item. Most paths trail the leader by more than any transition makes up,
// and need only be tried on the labels that not every label may precede.
type stepper struct {
	Lattice
	reach   []float32 // for each leader, the most that another label gains on it in an unguarded step
	guarded []move    // the permitted transitions into labels that have a forbidden one
}

type move struct {
	from, to uint8
	score    float32
}

func newStepper(l Lattice) stepper {
	s, side := stepper{Lattice: l, reach: make([]float32, l.Labels), guarded: make([]move, 0, l.Labels)}, l.Labels+1
	for to := range l.Labels {
		highest, guarded := Never(), false
		for from := range l.Labels {
			score := l.Transitions[from*side+to]
			if guarded = guarded || score < -math.MaxFloat32; score > highest {
				highest = score
			}
		}
		for from := range l.Labels {
			switch score := l.Transitions[from*side+to]; {
			case !guarded && highest-score > s.reach[from]:
				s.reach[from] = highest - score
			case guarded && score >= -math.MaxFloat32:
				s.guarded = append(s.guarded, move{uint8(from), uint8(to), score})
			}
		}
	}
	return s
}

// step finds the best way into each label. It counts scores from the leader's, which keeps long paths precise.
func (s *stepper) step(best, next []float32, origins []uint8) {
	side, leader := s.Labels+1, argmax(best)
	for to, transition := range s.Transitions[leader*side:][:len(next)] {
		next[to], origins[to] = transition, uint8(leader)
	}
	for from, score := range best {
		if score -= best[leader]; from != leader && score+s.reach[leader] > 0 {
			for to, transition := range s.Transitions[from*side:][:len(next)] {
				if score+transition > next[to] {
					next[to], origins[to] = score+transition, uint8(from)
				}
			}
		}
	}
	for _, m := range s.guarded {
		if score := best[m.from] - best[leader] + m.score; score > next[m.to] {
			next[m.to], origins[m.to] = score, m.from
		}
	}
}

func argmax(values []float32) int {
	best := 0
	for i, value := range values {
		if value > values[best] {
			best = i
		}
	}
	return best
}
