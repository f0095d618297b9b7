package baseline

import (
	"maps"
	"math"
	"slices"
	"strings"
)

// vector is sparse, and ordered by index.
type vector []feature

type feature struct {
	index int
	value float64
}

// vectorizer weighs n-grams as scikit-learn's TfidfVectorizer does by default: raw counts, times a smoothed
// inverse document frequency, scaled to length 1.
type vectorizer struct {
	longest int
	index   map[string]int
	idf     []float64
}

// newVectorizer learns the n-grams of up to longest words that occur in at least minDocuments documents.
func newVectorizer(documents [][]string, longest int, minDocuments float64) vectorizer {
	frequency := map[string]float64{}
	for _, words := range documents {
		for gram := range countGrams(words, longest) {
			frequency[gram]++
		}
	}
	maps.DeleteFunc(frequency, func(_ string, n float64) bool { return n < minDocuments })

	v := vectorizer{longest: longest, index: map[string]int{}}
	for i, gram := range slices.Sorted(maps.Keys(frequency)) {
		v.index[strings.Clone(gram)] = i
		v.idf = append(v.idf, 1+math.Log(float64(1+len(documents))/(1+frequency[gram])))
	}
	return v
}

func countGrams(words []string, longest int) map[string]float64 {
	counts := make(map[string]float64, len(words))
	rest := strings.Join(words, " ") // Every n-gram is a slice of this.
	for i, first := range words {
		end := -1
		for _, word := range words[i:min(i+longest, len(words))] {
			end += 1 + len(word)
			counts[rest[:end]]++
		}
		rest = strings.TrimPrefix(rest[len(first):], " ")
	}
	return counts
}

func (v vectorizer) vector(words []string) vector {
	var x vector
	for gram, count := range countGrams(words, v.longest) {
		if i, ok := v.index[gram]; ok {
			x = append(x, feature{i, count * v.idf[i]})
		}
	}
	slices.SortFunc(x, func(a, b feature) int { return a.index - b.index })
	var squares float64
	for _, f := range x {
		squares += f.value * f.value
	}
	for i := range x {
		x[i].value /= math.Sqrt(squares)
	}
	return x
}
