package token

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gleaner-project/gleaner/internal/page"
)

// format1URL yields the words and patterns of a URL's host and path, then how deep it lies in its site.
// The usual spellings of one address (scheme, www, a closing slash, index.html) give the same tokens.
func (e *emitter) format1URL(p *page.Page) {
	u, err := url.Parse(strings.ToLower(p.URL))
	if err != nil || u.Host == "" {
		u = &url.URL{} // A file's place on a disk says nothing about it.
	}
	e.mark("<host>")
	e.format1Segment(strings.TrimPrefix(u.Hostname(), "www."))

	segments := strings.FieldsFunc(u.Path, func(r rune) bool { return r == '/' })
	if n := len(segments); n > 0 && isIndex(segments[n-1]) {
		segments = segments[:n-1]
	}
	for _, s := range segments[max(0, len(segments)-maxSegments):] {
		e.mark("</>")
		switch {
		case isUser(s):
			e.mark("<~>")
		case len(s) > longSegment:
			e.mark("<long>")
		default:
			e.format1Segment(s)
		}
	}
	if u.RawQuery != "" {
		e.mark("<query>")
	}
	// A site under /~name/ starts there.
	depth := len(segments) - 1 - slices.IndexFunc(segments, isUser)
	e.mark("<depth" + strconv.Itoa(min(depth, maxDepth)) + ">")
}

func (e *emitter) format1Segment(s string) {
	inNumber := false
	for _, r := range s {
		switch {
		case unicode.IsLetter(r):
			e.letter(r)
		case unicode.IsDigit(r) && !inNumber:
			e.mark("<number>")
		case r == '-' || r == '_':
			e.mark("<hyphen>")
		default:
			e.flush()
		}
		inNumber = unicode.IsDigit(r)
	}
	e.flush()
}

// format1Content yields the words of the title, then those of the text. Digits and punctuation only part words.
func (e *emitter) format1Content(p *page.Page) {
	e.mark("<title>")
	e.format1Words(p.Title)
	e.mark("<body>")
	e.format1Words(p.Text)
}

func (e *emitter) format1Words(text string) {
	for _, r := range text {
		switch {
		case e.done:
			return
		case 'a' <= r && r <= 'z':
			e.text = append(e.text, byte(r))
		case r == '\n':
			e.mark("<line>") // A name or a heading stands alone on its line.
		case !unicode.IsLetter(r):
			e.flush()
		case r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			e.mark(string(r)) // These scripts leave no space between words.
		default:
			e.letter(r)
		}
	}
	e.flush()
}

func (e *emitter) letter(r rune) {
	lower := unicode.ToLower(r)
	if len(e.text) == 0 {
		e.capital = lower != r
	}
	e.text = utf8.AppendRune(e.text, lower)
}
