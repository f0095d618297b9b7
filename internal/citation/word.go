package citation

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gleaner-project/gleaner/internal/tagger"
)

// shape is the look of a token.
type shape uint8

const (
	edge shape = iota // stands before the first token and after the last
	initial
	initials // two or three capitals
	capitals
	capitalised
	shortCapitalised // two or three letters
	mixedCase
	smallLetter
	lowerCase
	shortIdeographs // as many as a name has
	ideographs
	yearLike
	zeroPadded
	oneDigit
	twoDigits
	threeDigits
	fourDigits
	manyDigits
)

func (s shape) isNumber() bool { return s >= yearLike }

func shapeOf(text string) shape {
	first, _ := utf8.DecodeRuneInString(text)
	length, upper := 0, 0
	for _, r := range text {
		if r <= unicode.MaxASCII || !unicode.IsMark(r) {
			length++
		}
		if unicode.IsUpper(r) {
			upper++
		}
	}
	switch class := classify(first); {
	case class == digit:
		return numberShape(text, length)
	case class == ideograph && length <= 3:
		return shortIdeographs
	case class == ideograph:
		return ideographs
	case upper == 0 && length == 1:
		return smallLetter
	case upper == 0:
		return lowerCase
	case length == 1:
		return initial
	case upper == length && length <= 3:
		return initials
	case upper == length:
		return capitals
	case upper > 1 || !unicode.IsUpper(first):
		return mixedCase
	case length <= 3:
		return shortCapitalised
	}
	return capitalised
}

func numberShape(text string, length int) shape {
	switch {
	case len(text) == 4 && text >= "1700" && text < "2060":
		return yearLike
	case text[0] == '0' && length > 1:
		return zeroPadded
	}
	return oneDigit + shape(min(length, 5)-1)
}

// gap is the set of signs between two tokens.
type gap uint16

const (
	space gap = 1 << iota
	lineBreak
	stop
	comma
	colon
	semicolon
	dash
	apostrophe
	openQuote
	closeQuote
	openBracket
	closeBracket
	slash
	ampersand
	footnote
	question
)

// plainSign folds the typographic and the full-width forms of a sign into one.
func plainSign(r rune) rune {
	if r <= unicode.MaxASCII && !strings.ContainsRune("`#^|[]{}!", r) {
		return r
	}
	for _, forms := range [...]string{"-‐‑‒–—―−", "\"“”„«»「」『』《》", "'‘’`´‹›", "*∗†‡§¶#★⋆✉♯^¹²³", ",，、", ".。．", ":：", ";；|·•", "(（[{【", ")）]}】", "?？!"} {
		if strings.ContainsRune(forms, r) {
			return rune(forms[0])
		}
	}
	return r
}

// word is what features know of a token.
type word struct {
	text  string
	lower tagger.Hash
	shape shape
	class wordClass
	style Style
	// gap and signs describe what precedes the word: signs hashes the first few, in order and without spaces.
	gap   gap
	signs tagger.Hash
	// kind is the shape and class together.
	kind              tagger.Hash
	quoted, bracketed bool
}

// margin is the number of blank words on each side of a string's own, so that every word has neighbours.
const margin = 3

func (l lexicon) words(text string, tokens []token) []word {
	words := make([]word, len(tokens)+2*margin)
	var punctuation punctuation
	at := 0
	for i, t := range tokens {
		w := &words[margin+i]
		w.text, w.style = text[t.start:t.end], t.style
		w.lower, w.shape = tagger.HashLower(w.text), shapeOf(w.text)
		w.class = l[w.lower]
		w.kind = tagger.Hash(w.shape)<<8 | tagger.Hash(w.class)
		punctuation.read(w, text[at:t.start], i == 0)
		at = t.end
	}
	punctuation.read(&words[margin+len(tokens)], text[at:], false)
	return words
}

// punctuation follows quotation marks and brackets through a string.
type punctuation struct {
	quote    rune // that is open
	brackets int
}

func (p *punctuation) read(w *word, between string, first bool) {
	const mostSigns = 4
	count := 0
	for at, r := range between {
		if r == ' ' || r != '\n' && unicode.IsSpace(r) {
			w.gap |= space
			continue
		}
		sign := plainSign(r)
		if sign == '\n' {
			w.gap |= lineBreak
		}
		w.gap |= p.meaning(sign, first || at > 0, at+utf8.RuneLen(r) == len(between) && w.shape != edge, w.shape.isNumber())
		if count++; count <= mostSigns && sign != '*' {
			w.signs = w.signs.With(tagger.Hash(sign))
		}
	}
	w.quoted, w.bracketed = p.quote != 0, p.brackets > 0
}

// meaning needs to know what a sign touches, because a single quotation mark is also an apostrophe.
func (p *punctuation) meaning(sign rune, freeBefore, touchesNext, beforeNumber bool) gap {
	switch sign {
	case '"', '\'':
		switch {
		case p.quote == sign && (sign == '"' || !touchesNext):
			p.quote = 0
			return closeQuote
		case p.quote == 0 && (sign == '"' || freeBefore && touchesNext && !beforeNumber):
			p.quote = sign
			return openQuote
		}
		return apostrophe
	case '(':
		p.brackets++
		return openBracket
	case ')':
		p.brackets = max(p.brackets-1, 0)
		return closeBracket
	case '.':
		return stop
	case ',':
		return comma
	case ':':
		return colon
	case ';':
		return semicolon
	case '-':
		return dash
	case '/':
		return slash
	case '&':
		return ampersand
	case '*':
		return footnote
	case '?':
		return question
	}
	return 0
}
