package citation

import (
	"slices"

	"github.com/gleaner-project/gleaner/internal/tagger"
)

// singleFields occur once in a citation, which a linear chain cannot learn.
var singleFields = []string{Author, Title, Volume, Issue, Pages, Year}

// decode returns the tokens' labels. Where the best path repeats a single field, the likeliest span keeps the field
// and the string is decoded again, at most once for each field.
func decode(text string, tokens []token, l tagger.Lattice) []int {
	allowed := slices.Repeat([]tagger.LabelSet{tagger.Any}, len(tokens))
	pinIdentifiers(text, tokens, allowed)
	l.Restrict(allowed)
	labels := l.Viterbi()
	for _, field := range singleFields {
		first := slices.Index(labels, opening(field))
		if first < 0 || !slices.Contains(labels[first+1:], opening(field)) {
			continue
		}
		keep := likeliestOpening(l, labels, opening(field))
		for i := range allowed {
			if i != keep {
				allowed[i] &^= tagger.Only(opening(field))
			}
		}
		l.Restrict(allowed)
		labels = l.Viterbi()
	}
	return labels
}

// likeliestOpening returns the token, of those with a label, that is surest to have it.
func likeliestOpening(l tagger.Lattice, labels []int, label int) int {
	probabilities, best := l.ForwardBackward().Labels, slices.Index(labels, label)
	for i := range labels {
		if labels[i] == label && probabilities[i*l.Labels+label] > probabilities[best*l.Labels+label] {
			best = i
		}
	}
	return best
}
