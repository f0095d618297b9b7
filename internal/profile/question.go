package profile

import (
	"math"
	"math/rand/v2"
	"slices"
)

// question is a choice to learn from. Any of its right candidates will do; with no right one, the answer is none.
type question struct {
	candidates []features
	right      []bool
	weight     float64
	// source is 0 for pages like those that will be read.
	source int
}

// The weights of a question with a weak label, and of one whose answer was taken out, beside 1 for the rest.
const weakWeight, noneWeight = 0.3, 0.15

func answered[Candidate candidate](all []Candidate, isRight func(Candidate) bool, weight float64) question {
	q := unanswered(all, weight)
	for i, c := range all {
		q.right[i] = isRight(c)
	}
	return q
}

func unanswered[Candidate candidate](all []Candidate, weight float64) question {
	return question{candidates: featuresOf(all), right: make([]bool, len(all)), weight: weight}
}

// ask adds a page's question, unless its label is not among the candidates. It also adds the question without the
// sentences that answer it, since few labelled pages state nothing, and many that are read do.
func ask[Candidate candidate](questions []question, e Example, stated bool, all []Candidate, isRight func(Candidate) bool) []question {
	q := answered(all, func(c Candidate) bool { return stated && isRight(c) }, 1)
	if e.Source != Web {
		q.weight, q.source = weakWeight, int(e.Source)
	}
	stating := map[*sentence]bool{}
	for i, c := range all {
		if q.right[i] {
			stating[c.statedIn()] = true
		}
	}
	if len(stating) > 0 || !stated && e.Source == Web {
		questions = append(questions, q)
	}
	if len(stating) > 0 && e.Source == Web {
		rest := slices.DeleteFunc(slices.Clone(all), func(c Candidate) bool { return stating[c.statedIn()] })
		questions = append(questions, unanswered(rest, noneWeight))
	}
	return questions
}

// fitRanker maximises the likelihood by AdaGrad. Each source has corrections of its own to the shared weights
// (Daumé III, 2007), so that the habits of old pages and the noise of weak labels stay out of the ranker.
func fitRanker(questions []question, random *rand.Rand) ranker {
	const epochs, rate, decay, dropout, smallest = 12, 0.15, 0.002, 0.15, 0.01
	const slots = 1 + sources // the shared weight, then the corrections
	index := map[feature]int{}
	rows := make([][][]int, len(questions))
	for q, question := range questions {
		for _, candidate := range question.candidates {
			row := make([]int, len(candidate))
			for i, f := range candidate {
				if _, known := index[f]; !known {
					index[f] = len(index)
				}
				row[i] = index[f]
			}
			rows[q] = append(rows[q], row)
		}
	}
	weights, squares := make([][slots]float64, len(index)), make([][slots]float64, len(index))
	gradient, dropped := make([]float64, len(index)), make([]bool, len(index))
	seen := make([]bool, len(index))
	var touched []int
	mean := make([]float64, len(index))
	for epoch := range epochs {
		for _, q := range random.Perm(len(questions)) {
			own := 1 + questions[q].source
			scores := make([]float64, len(rows[q]))
			for c, row := range rows[q] {
				for _, f := range row {
					if !seen[f] {
						seen[f], dropped[f], touched = true, random.Float64() < dropout, append(touched, f)
					}
					if !dropped[f] {
						scores[c] += (weights[f][0] + weights[f][own]) / (1 - dropout)
					}
				}
			}
			for c, slope := range questions[q].slopes(scores) {
				for _, f := range rows[q][c] {
					gradient[f] += slope
				}
			}
			for _, f := range touched {
				for _, slot := range [...]int{0, own} {
					if g := gradient[f] + decay*weights[f][slot]; !dropped[f] {
						squares[f][slot] += g * g
						weights[f][slot] -= rate * g / math.Sqrt(squares[f][slot]+0.1)
					}
				}
				gradient[f], seen[f] = 0, false
			}
			touched = touched[:0]
		}
		// The mean over the later epochs depends less on the order of the last few questions.
		for f := 0; f < len(mean) && epoch >= epochs/2; f++ {
			mean[f] += (weights[f][0] + weights[f][1]) / (epochs / 2)
		}
	}
	r := ranker{}
	for f, i := range index {
		if weight := mean[i]; math.Abs(weight) >= smallest {
			r[f] = float32(weight)
		}
	}
	return r
}

// slopes turns the candidates' scores into the derivatives of the loss by them.
func (q question) slopes(scores []float64) []float64 {
	softmax(scores)
	var right float64
	for c, share := range scores {
		if q.right[c] {
			right += share
		}
	}
	for c, share := range scores {
		if q.right[c] && right > 0 {
			share -= share / right
		}
		scores[c] = q.weight * share
	}
	return scores
}
