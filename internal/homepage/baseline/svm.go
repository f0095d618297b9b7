package baseline

import (
	"context"
	"math/rand/v2"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
)

// SVM is the linear support vector machine of a 2017 report on finding researchers in Common Crawl. It reads the
// 1- to 3-grams of a page's text without boilerplate, and of its URLWords.
type SVM struct {
	dictionary Dictionary
	vectorizer vectorizer
	linear     linear
}

// FitSVM gives the same model for the same examples and seed.
func FitSVM(ctx context.Context, examples []dataset.Example, dictionary Dictionary, seed int64) (*SVM, error) {
	const longestGram, minShare = 3, 0.005
	s := &SVM{dictionary: dictionary}
	documents := make([][]string, len(examples))
	for i, e := range examples {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		documents[i] = s.words(e)
	}
	s.vectorizer = newVectorizer(documents, longestGram, minShare*float64(len(documents)))
	samples := make([]sample, len(examples))
	for i, e := range examples {
		samples[i] = sample{s.vectorizer.vector(documents[i]), e.Homepage()}
	}
	s.linear = fitLinear(samples, len(s.vectorizer.idf), hinge, rand.New(rand.NewPCG(uint64(seed), 0)))
	return s, nil
}

// Margin is above 0 for a homepage. It is no probability.
func (s *SVM) Margin(e dataset.Example) float64 {
	return s.linear.score(s.vectorizer.vector(s.words(e)))
}

func (s *SVM) words(e dataset.Example) []string {
	return append(goodWords(e), URLWords(e.Page.URL, s.dictionary)...)
}
