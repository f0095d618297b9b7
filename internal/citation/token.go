package citation

import (
	"unicode"
	"unicode/utf8"
)

// token is a run of letters or of digits. Punctuation is not tagged, but describes the tokens on either side of it,
// which halves the sequence and makes spacing matter little.
type token struct {
	start, end int
	style      Style
}

type runeClass uint8

const (
	separator runeClass = iota
	digit
	letter
	ideograph // of a script without case or spaces, which often touches Latin text
)

func classify(r rune) runeClass {
	const firstCJK = 0x2e80
	switch {
	case unicode.IsDigit(r):
		return digit
	case !unicode.IsLetter(r):
		return separator
	case r >= firstCJK && !unicode.Is(unicode.Latin, r):
		return ideograph
	}
	return letter
}

// tokenize also ends a token where the style changes, since markup is often all that parts two fields.
func tokenize(text string, marks []Mark) []token {
	styles := stylesByByte(len(text), marks)
	tokens := make([]token, 0, len(text)/5+1)
	last := separator
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		class := classify(r)
		if r > unicode.MaxASCII && unicode.IsMark(r) {
			class = last
		}
		switch {
		case class == separator:
		case class == last && (styles[at] == styles[at-1] || !unicode.IsUpper(r)):
			tokens[len(tokens)-1].end = at + size
		default:
			tokens = append(tokens, token{at, at + size, styles[at]})
		}
		last = class
		at += size
	}
	return tokens
}

// stylesByByte takes time in proportion to the text and the number of marks, however they overlap.
func stylesByByte(length int, marks []Mark) []Style {
	styles := make([]Style, length)
	if len(marks) == 0 {
		return styles
	}
	opened := make([]int32, length+1)
	for style := Bold; style <= Link; style <<= 1 {
		clear(opened)
		for _, m := range marks {
			if start, end := max(m.Start, 0), min(m.End, length); m.Style&style != 0 && start < end {
				opened[start]++
				opened[end]--
			}
		}
		var depth int32
		for at := range styles {
			if depth += opened[at]; depth > 0 {
				styles[at] |= style
			}
		}
	}
	return styles
}
