package publist

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gleaner-project/gleaner/internal/tagger"
)

type shape uint8

const (
	shapePunctuation shape = iota
	shapeLower
	shapeCapital
	shapeInitial
	shapeAcronym
	shapeNumber
	shapeYear
	shapeMixed    // letters and digits
	shapeCaseless // such as Chinese
)

// token is a word or a mark of punctuation.
type token struct {
	text   string
	start  int
	hash   tagger.Hash // of the text in lower case
	shape  shape
	sense  sense
	spaced bool // after a space
	*setting
}

func (t token) end() int { return t.start + len(t.text) }

func (t token) isOneOf(marks string) bool {
	return t.shape == shapePunctuation && strings.Contains(marks, t.text)
}

// appendTokens adds those of a piece of a line.
func appendTokens(tokens []token, line string, p piece) []token {
	for at := p.From.Offset; at < p.To.Offset; {
		rest := line[at:p.To.Offset]
		if rest[0] == ' ' {
			at++
			continue
		}
		t := token{text: rest, start: at, spaced: at > 0 && line[at-1] == ' ', setting: p.setting}
		if r, size := utf8.DecodeRuneInString(rest); isSeparator(r) {
			t.text = rest[:size]
		} else {
			if n := strings.IndexFunc(rest, isSeparator); n > 0 {
				t.text = rest[:n]
			}
			t.shape = shapeOf(t.text)
		}
		if t.hash = tagger.HashLower(t.text); t.shape != shapePunctuation && t.shape != shapeInitial {
			t.sense = senses[t.hash]
		}
		tokens, at = append(tokens, t), t.end()
	}
	return tokens
}

func isSeparator(r rune) bool {
	if r < utf8.RuneSelf {
		return (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9')
	}
	return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r)
}

func shapeOf(word string) shape {
	var upper, lower, digits int
	for _, r := range word {
		switch {
		case unicode.IsLower(r):
			lower++
		case unicode.IsUpper(r):
			upper++
		case unicode.IsDigit(r):
			digits++
		}
	}
	switch {
	case digits == len(word) && yearOf(word) > 0:
		return shapeYear
	case digits > 0 && upper+lower == 0:
		return shapeNumber
	case digits > 0:
		return shapeMixed
	case upper+lower == 0:
		return shapeCaseless
	case upper == 0:
		return shapeLower
	case upper == 1 && lower == 0:
		return shapeInitial
	case upper > 2 || upper > lower:
		return shapeAcronym
	default:
		return shapeCapital
	}
}

// yearOf returns the year that a word is, or 0.
func yearOf(word string) (year int) {
	if len(word) != 4 || word < "1900" || word > "2099" {
		return 0
	}
	for _, digit := range []byte(word) {
		if digit < '0' || digit > '9' {
			return 0
		}
		year = year*10 + int(digit-'0')
	}
	return year
}
