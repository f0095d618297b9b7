package token

import (
	"iter"
	"unicode/utf8"
)

// The ids that every vocabulary starts with.
const (
	Padding int32 = iota
	unknown
	unknownCapital
	reserved
)

// Titled stands for a word outside the vocabulary that is in the page's title too, and so is likely its owner's name.
const Titled = "<in-title>"

const (
	stemLetters = 5
	// stemMark ends a stem, and is in no word of an input whose vocabulary has stems.
	stemMark = '-'
)

// Vocabulary numbers the words that a branch knows. It may hold stems and Titled, which stand in for other words.
type Vocabulary struct {
	words []string
	ids   map[string]int32
}

// NewVocabulary numbers words in their order, after the reserved ids.
func NewVocabulary(words []string) Vocabulary {
	ids := make(map[string]int32, len(words))
	for i, word := range words {
		ids[word] = reserved + int32(i)
	}
	return Vocabulary{words: words, ids: ids}
}

// Words returns what NewVocabulary was given.
func (v Vocabulary) Words() []string { return v.words }

// Size is the number of ids, reserved ones included.
func (v Vocabulary) Size() int { return int(reserved) + len(v.words) }

// Encode returns the ids of the first limit tokens of an input. If forget is not nil, it is asked
// before each word whether to treat that one as if it were outside the vocabulary.
func (v Vocabulary) Encode(in Input, tokens iter.Seq[Token], limit int, forget func() bool) []int32 {
	ids := make([]int32, 0, limit)
	for t := range tokens {
		if len(ids) == limit {
			break
		}
		id, known := v.ids[string(t.Text)]
		if !known && in.dropsUnknown() {
			continue
		}
		if !known || forget != nil && !t.IsMark() && forget() {
			id = v.StandIn(t)
		}
		ids = append(ids, id)
	}
	return ids
}

// StandIn returns the id that says most about a word without naming it. A stem carries what was learnt from
// "university" and "publications" over to "Universität" and "publicaciones".
func (v Vocabulary) StandIn(t Token) int32 {
	if t.InTitle {
		if id, ok := v.ids[Titled]; ok {
			return id
		}
	}
	var buffer [stemLetters*utf8.UTFMax + 1]byte
	if id, ok := v.ids[string(t.AppendStem(buffer[:0]))]; ok {
		return id
	}
	if t.Capital {
		return unknownCapital
	}
	return unknown
}

// IsMark tells a mark from a word.
func (t Token) IsMark() bool { return len(t.Text) > 0 && t.Text[0] == '<' }

// AppendStem appends the start of a word that is long enough to have one, as a vocabulary lists it.
func (t Token) AppendStem(to []byte) []byte {
	end := 0
	for range stemLetters {
		_, size := utf8.DecodeRune(t.Text[end:])
		end += size
	}
	if end == len(t.Text) || t.IsMark() {
		return to
	}
	return append(append(to, t.Text[:end]...), stemMark)
}
