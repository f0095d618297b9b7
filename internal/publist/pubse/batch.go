package pubse

import "math/rand/v2"

// batch lays sequences end to end. The LSTM starts afresh at each, so the lines of a batch need no padding, and
// the two levels run the same graphs.
type batch struct {
	sequences []sequence
	// descriptions has a row for each distinct word, and words has each token's row.
	descriptions []int32
	words        []int
	// sequenceOf has each token's index in sequences.
	sequenceOf []int
	// dropout has, in training, a factor for each value of each token's vector.
	dropout []float32
}

func newBatch(v vocabulary, sequences []sequence) *batch {
	b := &batch{sequences: sequences}
	rows := map[string]int{}
	for i, s := range sequences {
		for _, t := range s {
			if _, seen := rows[t.text]; !seen {
				rows[t.text] = len(rows)
				b.descriptions = append(b.descriptions, v.describe(t.text)...)
			}
			b.words, b.sequenceOf = append(b.words, rows[t.text]), append(b.sequenceOf, i)
		}
	}
	return b
}

func (b *batch) distinctWords() int { return len(b.descriptions) / descriptionSize }

// obscure makes some words unknown, and drops some values of the tokens' vectors.
func (b *batch) obscure(o Options, random *rand.Rand) {
	for word := range b.distinctWords() {
		if random.Float64() < o.WordDropout {
			b.descriptions[word*descriptionSize] = unknown
		}
	}
	b.dropout = make([]float32, len(b.words)*o.input())
	for i := range b.dropout {
		if random.Float64() >= o.Dropout {
			b.dropout[i] = float32(1 / (1 - o.Dropout))
		}
	}
}

// drop applies a token's dropout to its vector, or to the gradient of that.
func (b *batch) drop(token int, values []float32) {
	if b.dropout == nil {
		return
	}
	for i, factor := range row(b.dropout, token, len(values)) {
		values[i] *= factor
	}
}

// reading returns the tokens in the order in which a direction reads them, and for each a 0 if it starts a
// sequence, or else a 1.
func (b *batch) reading(direction int) (tokens []int, keep []float32) {
	tokens, keep = make([]int, len(b.words)), make([]float32, len(b.words))
	for i := range tokens {
		tokens[i] = [directions]int{i, len(tokens) - 1 - i}[direction]
		if i > 0 && b.sequenceOf[tokens[i]] == b.sequenceOf[tokens[i-1]] {
			keep[i] = 1
		}
	}
	return tokens, keep
}
