package profile

import (
	"encoding/binary"
	"maps"
	"math"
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

// choose returns the likeliest candidate among those with the likeliest answer, or -1 if none has more than the
// probability doubt.
func (r ranker) choose(candidates []features, doubt float64, answer func(i int) string) int {
	each, none := r.shares(candidates)
	if none > doubt {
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
