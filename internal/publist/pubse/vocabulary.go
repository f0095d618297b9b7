package pubse

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/gleaner-project/gleaner/internal/publist"
)

// Words and characters are numbered after these.
const (
	padding = iota
	unknown
	wordStart
	wordEnd
	reserved
)

const (
	// spellingSize is the room for a word's characters, between wordStart and wordEnd. Longer words are cut.
	spellingSize = 14
	// descriptionSize is the length of a word's id and its spelling.
	descriptionSize = 1 + spellingSize

	// minSites keeps out what only a site or two use, such as their owners' names: pages to come will not have it.
	minSites = 3
)

// vocabulary lists, in order, the words and the characters that have an embedding.
type vocabulary struct {
	Words      []string `json:"words"`
	Characters []rune   `json:"characters"`
}

func newVocabulary(examples []publist.Example) vocabulary {
	words, characters := usage[string]{}, usage[rune]{}
	for _, e := range examples {
		for _, t := range slices.Concat(sequences(e.Tree, pageLevel)...) {
			words.note(normalize(t.text), e.Site)
			for _, r := range t.text {
				characters.note(r, e.Site)
			}
		}
	}
	return vocabulary{words.common(), characters.common()}
}

// usage has the sites that use each word or character.
type usage[T string | rune] map[T]map[string]bool

func (u usage[T]) note(item T, site string) {
	if u[item] == nil {
		u[item] = map[string]bool{}
	}
	u[item][site] = true
}

func (u usage[T]) common() []T {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(u)), func(item T) bool { return len(u[item]) < minSites })
}

// normalize leaves case and the value of digits to the characters. Model files depend on it.
func normalize(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return '0'
		}
		return unicode.ToLower(r)
	}, word)
}

// describe returns the network's input for a word: its id, and then its spelling.
func (v vocabulary) describe(word string) []int32 {
	description := make([]int32, 0, descriptionSize)
	description = append(description, idOf(v.Words, normalize(word)), wordStart)
	for _, r := range word {
		if len(description) == descriptionSize-1 {
			break
		}
		description = append(description, idOf(v.Characters, r))
	}
	return append(description, wordEnd)[:descriptionSize]
}

func idOf[T string | rune](sorted []T, item T) int32 {
	if i, found := slices.BinarySearch(sorted, item); found {
		return int32(reserved + i)
	}
	return unknown
}
