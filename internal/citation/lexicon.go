package citation

import (
	_ "embed"
	"strings"

	"github.com/gleaner-project/gleaner/internal/tagger"
)

//go:embed lexicon.txt
var lexiconText string

// wordClass is the place of a class's heading in the lexicon, from 1. Unlisted words have class 0.
type wordClass uint8

// The first classes of the lexicon, in its order. Features see the later ones only by number.
const (
	functionWord wordClass = iota + 1
	conjunction
	particle
	month
	journalWord
	meetingWord
	publisherWord
	placeWord
	editorWord
	statusWord
)

// lexicon gives the class of a word by its hash in lower case. A model's file has the text of its own.
type lexicon map[tagger.Hash]wordClass

// parseLexicon reads words under headings such as "[month]". A word keeps its first class.
func parseLexicon(text string) lexicon {
	words := lexicon{}
	var class wordClass
	for word := range strings.FieldsSeq(text) {
		if h := tagger.HashLower(word); word[0] == '[' {
			class++
		} else if words[h] == 0 {
			words[h] = class
		}
	}
	return words
}
