package profile

import (
	"encoding/binary"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gleaner-project/gleaner/internal/modelfile"
	"github.com/gleaner-project/gleaner/internal/tagger"
)

type feature uint32

// features describe one candidate.
type features []feature

func (f *features) add(template string, parts ...string) {
	h := tagger.HashOf(template)
	for _, part := range parts {
		h = h.With(tagger.HashOf(part))
	}
	*f = append(*f, feature(h^h>>32))
}

func (f *features) addIf(template string, condition bool) {
	if condition {
		f.add(template)
	}
}

func (f *features) addInt(template string, n int) {
	h := tagger.HashOf(template).With(tagger.Hash(n))
	*f = append(*f, feature(h^h>>32))
}

// addSteps adds a feature for each step that n reaches, so that near values share most of their weight.
func (f *features) addSteps(template string, n int, steps ...int) {
	for _, step := range steps {
		if n >= step {
			f.addInt(template, step)
		}
	}
}

// candidate is a name, a post or an employer.
type candidate interface {
	described() features
	statedIn() *sentence
}

func featuresOf[Candidate candidate](candidates []Candidate) []features {
	all := make([]features, len(candidates))
	for i, c := range candidates {
		all[i] = c.described()
	}
	return all
}

// ranker chooses one of a page's candidates, or none, by a softmax over linear scores in which none scores zero.
// A tagger would judge each candidate alone, though what matters is how it compares with the others.
type ranker map[feature]float32

// shares returns the probability of each candidate, and of none.
func (r ranker) shares(candidates []features) (each []float64, none float64) {
	each = make([]float64, len(candidates))
	for i, candidate := range candidates {
		for _, f := range candidate {
			each[i] += float64(r[f])
		}
	}
	return each, softmax(each)
}

// choose returns the likeliest candidate among those with the likeliest answer, or -1 if none is likelier than all.
func (r ranker) choose(candidates []features, answer func(i int) string) int {
	each, none := r.shares(candidates)
	if none > 0.5 {
		return -1
	}
	totals := map[string]float64{}
	for i, share := range each {
		totals[answer(i)] += share
	}
	best, most := -1, 0.0
	for i, share := range each {
		if total := totals[answer(i)]; total > most || total == most && best >= 0 && share > each[best] {
			best, most = i, total
		}
	}
	return best
}

// softmax turns scores into probabilities, and returns that of a further score of zero.
func softmax(scores []float64) float64 {
	top := 0.0
	for _, score := range scores {
		top = max(top, score)
	}
	total := math.Exp(-top)
	for i, score := range scores {
		scores[i] = math.Exp(score - top)
		total += scores[i]
	}
	for i := range scores {
		scores[i] /= total
	}
	return math.Exp(-top) / total
}

// question is a choice to learn from. Any of its right candidates will do; with no right one, the answer is none.
type question struct {
	candidates []features
	right      []bool
	weight     float64
	// source is 0 for pages like those that will be read.
	source int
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
	for range epochs {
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
	}
	r := ranker{}
	for f, i := range index {
		if weight := weights[i][0] + weights[i][1]; math.Abs(weight) >= smallest {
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

// append writes the number of features, then each with its weight, all as 32 bits.
func (r ranker) append(payload []byte) []byte {
	payload = binary.LittleEndian.AppendUint32(payload, uint32(len(r)))
	for _, f := range slices.Sorted(maps.Keys(r)) {
		payload = binary.LittleEndian.AppendUint32(payload, uint32(f))
		payload = binary.LittleEndian.AppendUint32(payload, math.Float32bits(r[f]))
	}
	return payload
}

func decodeRanker(payload []byte) (r ranker, rest []byte, err error) {
	if len(payload) < 4 || int(binary.LittleEndian.Uint32(payload)) > (len(payload)-4)/8 {
		return nil, nil, modelfile.ErrDamaged
	}
	count, rest := binary.LittleEndian.Uint32(payload), payload[4:]
	r = make(ranker, count)
	for range count {
		r[feature(binary.LittleEndian.Uint32(rest))] = math.Float32frombits(binary.LittleEndian.Uint32(rest[4:]))
		rest = rest[8:]
	}
	return r, rest, nil
}
