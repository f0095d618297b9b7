package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/token"
)

// startingModel returns the weights that a round of training begins with.
func (t Trainer) startingModel(examples []dataset.Example, random *rand.Rand) (*model.Model, error) {
	if t.Start != nil {
		m, err := model.Unmarshal(t.Start)
		if err != nil {
			return nil, err
		}
		for _, b := range m.Branches {
			extend(b, t.wordsFor(b.Shape, examples))
		}
		return m, nil
	}
	o := t.Options
	m := &model.Model{Kinds: o.Kinds, Bias: make([]float32, len(o.Kinds)), Calibration: model.Uncalibrated()}
	for _, shape := range o.Branches {
		b := &model.Branch{Shape: shape, Vocabulary: token.NewVocabulary(t.wordsFor(shape, examples))}
		if err := b.Validate(); err != nil {
			return nil, err
		}
		initialise(b, len(o.Kinds), random)
		m.Branches = append(m.Branches, b)
	}
	return m, nil
}

// initialise draws the embedding, kernel and output weights at random, and leaves the filter bias zero.
func initialise(b *model.Branch, kinds int, random *rand.Rand) {
	deviations := []float64{0.1, 1 / math.Sqrt(float64(b.Width*b.Dimensions)), 0, 1 / math.Sqrt(float64(b.Filters))}
	for i, t := range b.Tensors(kinds) {
		*t.Values = make([]float32, t.Size())
		for j := range *t.Values {
			(*t.Values)[j] = float32(deviations[i] * random.NormFloat64())
		}
	}
}

// extend teaches a trained branch new words. Each starts as what stood in for it, so that little changes at first.
func extend(b *model.Branch, words []string) {
	const mostWords = 50_000 // or a model would grow with every retraining
	known := slices.Sorted(slices.Values(b.Vocabulary.Words()))
	all := slices.Clone(b.Vocabulary.Words())
	for _, word := range words {
		if _, found := slices.BinarySearch(known, word); !found && len(all) < mostWords {
			id := int(b.Vocabulary.StandIn(token.Token{Text: []byte(word)}))
			b.Embedding = append(b.Embedding, b.Embedding[id*b.Dimensions:][:b.Dimensions]...)
			all = append(all, word)
		}
	}
	b.Vocabulary = token.NewVocabulary(all)
}
