package token

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/gleaner-project/gleaner/internal/page"
)

// words yields the words of a text without their accents, and marks for line ends, numbers and e-mail addresses.
func (e *emitter) words(text string) {
	for i := 0; i < len(text) && !e.done; {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case 'a' <= r && r <= 'z':
			e.text = append(e.text, byte(r))
		case r == '\n':
			e.mark("<line>") // A name or a heading stands alone on its line.
		case r == '@':
			e.mark("<at>")
		case '0' <= r && r <= '9':
			size = len(text[i:]) - len(strings.TrimLeft(text[i:], "0123456789"))
			e.mark(numberMark(text[i : i+size]))
		case r >= utf8.RuneSelf && unicode.Is(unicode.Mn, r):
		case !unicode.IsLetter(r):
			e.flush()
		case r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			e.mark(string(r)) // These scripts leave no space between words.
		default:
			e.letter(withoutAccent(text[i:], r))
		}
		i += size
	}
	e.flush()
}

// numberMark hides which year it is, or a model would age.
func numberMark(digits string) string {
	if len(digits) == 4 && (digits[:2] == "19" || digits[:2] == "20") {
		return "<year>"
	}
	return "<number>"
}

// withoutAccent takes the letter r at the start of text.
func withoutAccent(text string, r rune) rune {
	if r >= utf8.RuneSelf {
		if parts := norm.NFD.PropertiesString(text).Decomposition(); len(parts) > 0 {
			r, _ = utf8.DecodeRune(parts)
		}
	}
	return r
}

// names are the words with a capital in a page's title and first heading. On a homepage they name its owner.
type names []string

func namesOf(p *page.Page) names {
	const most = 12
	var found names
	for _, text := range []string{p.Heading, p.Title} {
		collector := emitter{yield: func(t Token) bool {
			if t.Capital && len(t.Text) > 1 && !found.has(t.Text) && len(found) < most {
				found = append(found, string(t.Text))
			}
			return true
		}}
		collector.words(text)
	}
	return found
}

func (n names) has(word []byte) bool {
	for _, name := range n {
		if name == string(word) {
			return true
		}
	}
	return false
}

// spelledIn reports whether a part of a URL, such as "jdoe" or "jane-doe", holds one of the names or its start.
func (n names) spelledIn(part string) bool {
	const enough = 5 // letters, since logins are cut short
	return slices.ContainsFunc(n, func(name string) bool {
		return len(name) > 2 && strings.Contains(part, name[:min(len(name), enough)])
	})
}
