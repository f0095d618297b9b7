package train

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// sampler draws training batches.
type sampler struct {
	options  Options
	examples []variable
	// innerPaths are those of today's pages that are neither homepages nor at a root.
	innerPaths []string
	upTo       []float64 // the sum of the weights up to each example
}

func newSampler(examples []dataset.Example, o Options) (*sampler, error) {
	if homepages := len(dataset.Only(examples, dataset.Example.Homepage)); homepages == 0 || homepages == len(examples) {
		return nil, errors.New("training needs both homepages and other pages among the labels to train on")
	}
	s := &sampler{options: o}
	var total float64
	for i, weight := range weights(examples, o) {
		total += weight
		s.examples, s.upTo = append(s.examples, variable{Example: examples[i]}), append(s.upTo, total)
	}
	for _, e := range dataset.From(dataset.Web, examples) {
		if path := strings.TrimPrefix(e.Page.URL, origin(e.Page.URL)); !e.Homepage() && len(path) > 1 {
			s.innerPaths = append(s.innerPaths, path)
		}
	}
	return s, nil
}

// weights gives each data set its share, and the same part of each to homepages, so that a page's source says nothing
// of its label. A site weighs as the square root of its number of pages, since they are alike.
func weights(examples []dataset.Example, o Options) []float64 {
	all := slices.Repeat([]float64{1}, len(examples))
	if o.Shares == nil {
		return all
	}
	type group struct {
		source   dataset.Source
		homepage bool
		site     string
	}
	pages, sums := map[group]float64{}, map[group]float64{}
	for _, e := range examples {
		pages[group{e.Source, e.Homepage(), e.Site}]++
	}
	for i, e := range examples {
		if e.Source != dataset.WebKB { // Its hosts are whole departments.
			all[i] /= math.Sqrt(pages[group{e.Source, e.Homepage(), e.Site}])
		}
		sums[group{e.Source, e.Homepage(), ""}] += all[i]
	}
	guessed := float64(countSources(examples)[pseudoLabelled])
	for i, e := range examples {
		share := o.HomepageShare
		if !e.Homepage() {
			share = 1 - share
		}
		if e.Source == pseudoLabelled { // A few guesses must not weigh as much as all the labels.
			share *= guessed / (float64(len(examples)) - guessed)
		}
		all[i] *= o.Shares[e.Source] * share / sums[group{e.Source, e.Homepage(), ""}]
	}
	return all
}

func (s *sampler) draw(random *rand.Rand) *variable {
	i, _ := slices.BinarySearch(s.upTo, random.Float64()*s.upTo[len(s.upTo)-1])
	return &s.examples[i]
}

func (s *sampler) batch(m *model.Model, random *rand.Rand) (pages []model.Encoded, labels []pagekind.Kind) {
	variation := s.options.Variation
	for range s.options.BatchSize {
		from := s.draw(random)
		varied := variation.apply(from, s.innerPaths, random)
		encoded := make(model.Encoded, len(m.Branches))
		for i, b := range m.Branches {
			if reads(b.Input, from.Example) {
				encoded[i] = b.Vocabulary.Encode(b.Input, b.Input.Tokens(varied.page), b.MaxTokens, func() bool {
					return random.Float64() < varied.forget
				})
			}
		}
		pages, labels = append(pages, encoded), append(labels, varied.kind)
	}
	return pages, labels
}
