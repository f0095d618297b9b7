package citation

import (
	"slices"

	"github.com/gleaner-project/gleaner/internal/tagger"
)

// taggedFields are those that the model finds. Each has a label for its first word, and one for the others.
var taggedFields = []string{Author, Title, Venue, Year, Volume, Issue, Pages, Publisher, Location, Editor, DOI, URL, Note}

// outside labels a word that belongs to no field.
const outside = 0

func opening(field string) int    { return 1 + 2*slices.Index(taggedFields, field) }
func continuing(field string) int { return opening(field) + 1 }
func continues(label int) bool    { return label > outside && label%2 == 0 }
func fieldOf(label int) string    { return taggedFields[(label-1)/2] }

func labelsOf(field string) tagger.LabelSet { return tagger.Only(opening(field), continuing(field)) }

func labelNames() []string {
	names := []string{"O"}
	for _, field := range taggedFields {
		names = append(names, "B-"+field, "I-"+field)
	}
	return names
}

// forbidden rules out continuing a field that is not open.
func forbidden(from, to int) bool { return continues(to) && from != to && from != to-1 }
