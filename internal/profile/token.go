package profile

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gleaner-project/gleaner/internal/personname"
)

// shape is how a token is written.
type shape uint8

const (
	sign shape = iota
	number
	year
	lower
	capital
	initial
	acronym
	// caseless is a word in a script without capitals.
	caseless
)

// token is a word or a sign.
type token struct {
	start, end int
	folded     string
	// gloss is folded, or its English if the lexicon has that.
	gloss string
	class class
	shape shape
	// edge means that an element, such as a link, starts or ends before the token.
	edge bool
}

func (t token) isWord() bool { return t.shape >= lower }

// isSign reports whether the token is one of some signs.
func (t token) isSign(signs string) bool { return t.shape == sign && strings.Contains(signs, t.gloss) }

// isProper reports whether the token can be a word of a proper name.
func (t token) isProper() bool { return t.shape >= capital }

// context is what a token tells of its neighbour: little more than its shape, if it is a proper name or a number.
func (t token) context() string {
	if t.class == 0 && t.shape != lower && t.shape != sign && t.gloss == t.folded && !personname.IsTitle(t.folded) {
		return string('0' + rune(t.shape))
	}
	return t.gloss
}

// tokenize splits a line. The edges are the offsets at which elements start or end, in order.
func tokenize(text string, edges []int) []token {
	words := theLexicon().words
	tokens := make([]token, 0, len(text)/5+1)
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if unicode.IsSpace(r) {
			at += size
			continue
		}
		t := token{start: at, end: at + size}
		for len(edges) > 0 && edges[0] <= at {
			t.edge, edges = true, edges[1:]
		}
		switch {
		case isUnspaced(r):
			t.end = at + unspacedWord(text[at:])
		case isAlphanumeric(r):
			t.end = at + spacedWord(text[at:])
			// Elements that a style sheet sets apart have no space between them.
			if len(edges) > 0 && edges[0] < t.end && edges[0] > at+size && unicode.IsUpper(firstRune(text[edges[0]:])) {
				t.end = edges[0]
			}
		}
		t.folded, t.shape = fold(text[at:t.end]), shapeOf(text[at:t.end])
		if strings.HasPrefix(text[t.end:], ".") && (t.shape == initial || isAbbreviation(t.folded)) {
			t.end++
		}
		e := words[t.folded]
		t.gloss, t.class = cmp.Or(e.gloss, t.folded), e.class
		if hyphen := strings.LastIndexByte(text[at:t.end], '-'); hyphen > 0 {
			t.class |= words[fold(text[at+hyphen+1:t.end])].class & (universityWord | instituteWord) // Humboldt-Universität
		}
		if t.shape == initial && len(t.folded) == 1 && t.folded != "i" {
			t.gloss, t.class = t.folded, 0
		}
		tokens, at = append(tokens, t), t.end
	}
	return tokens
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func isAlphanumeric(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && !isUnspaced(r)
}

func isUnspaced(r rune) bool {
	return r >= 0x3000 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana))
}

func isAbbreviation(word string) bool {
	switch word {
	case "dr", "prof", "assoc", "asst", "mr", "mrs", "ms", "md", "st", "univ", "dept", "inst", "ph", "phd", "msc", "bsc", "bs", "eg", "ie":
		return true
	default:
		return false
	}
}

// spacedWord returns the length of the word that a text starts with. "Yi-Chao", "O'Neil" and "Ph.D" are each one.
func spacedWord(text string) int {
	piece := 0
	for i, r := range text {
		if isAlphanumeric(r) {
			continue
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		rest := text[i+size:]
		if !unicode.IsLetter(firstRune(rest)) || isUnspaced(firstRune(rest)) || !joins(text[piece:i], r, rest) {
			return i
		}
		piece = len(text) - len(rest)
	}
	return len(text)
}

func joins(before string, r rune, rest string) bool {
	const short = 4
	after := rest[:min(len(rest), short+1)]
	if end := strings.IndexFunc(after, func(r rune) bool { return r < utf8.RuneSelf && !unicode.IsLetter(r) }); end >= 0 {
		after = after[:end]
	}
	switch r {
	case '-', '‐', '‑':
		return !unicode.IsDigit(firstRune(before))
	case '.':
		if unicode.IsUpper(firstRune(before)) && (after == "ai" || after == "io" || after == "com") {
			return true
		}
		return len(before) <= 2 && unicode.IsLetter(firstRune(before)) && (len(after) <= 2 || after == "Phil" || after == "Tech")
	case '\'', '’':
		return before == "O" || before == "D" || after == "an"
	default:
		return false
	}
}

// unspacedWord returns the length of the lexicon's word that a Chinese or Japanese text starts with, or else of all
// that comes before the next such word.
func unspacedWord(text string) int {
	for i, r := range text {
		if !isUnspaced(r) {
			return i
		}
		if known := knownPrefix(text[i:]); known > 0 {
			return cmp.Or(i, known)
		}
	}
	return len(text)
}

func knownPrefix(text string) int {
	const runeBytes, longest = 3, 6
	for n := min(len(text)/runeBytes, longest); n > 0; n-- {
		if _, ok := theLexicon().words[text[:n*runeBytes]]; ok {
			return n * runeBytes
		}
	}
	return 0
}

// isBrand recognises "eBay" and "4Tide" by a capital for their second letter.
func isBrand(word string) bool {
	return len(word) > 2 && unicode.IsUpper(rune(word[1])) && word[1] < utf8.RuneSelf && strings.ContainsFunc(word, unicode.IsLower)
}

func shapeOf(word string) shape {
	first := firstRune(word)
	switch {
	case unicode.IsDigit(first) && len(word) == 4 && (word[:2] == "19" || word[:2] == "20"):
		return year
	case !unicode.IsUpper(first) && isBrand(word):
		return capital
	case unicode.IsDigit(first):
		return number
	case !unicode.IsLetter(first):
		return sign
	case unicode.IsLower(first):
		return lower
	case !unicode.IsUpper(first):
		return caseless
	case utf8.RuneCountInString(word) == 2*strings.Count(word, ".")+1:
		return initial
	case strings.ContainsFunc(word, unicode.IsLower):
		return capital
	default:
		return acronym
	}
}
