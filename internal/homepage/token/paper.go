package token

import (
	"net/url"
	"strings"
	"unicode"

	"github.com/gleaner-project/gleaner/internal/page"
)

// paperURL yields the parts of a URL between slashes, each as a word or as one of the paper's patterns.
// Which words count is left to the vocabulary, which training draws from WordNet.
func (e *emitter) paperURL(p *page.Page) {
	u, err := url.Parse(strings.ToLower(p.URL))
	if err != nil {
		return
	}
	for part := range strings.SplitSeq(u.Path, "/") {
		part = pageExtension.ReplaceAllString(part, "")
		switch {
		case strings.Contains(part, "~"):
			e.mark("<~>")
		case len(part) > longSegment:
			e.mark("<long>")
		case strings.ContainsAny(part, "-_"):
			e.mark("<hyphen>")
		case strings.ContainsFunc(part, unicode.IsDigit):
			e.mark("<alphanumeric>")
		default:
			e.mark(part)
		}
	}
}

// paperContent yields the first 1,000 words of the title and text, without digits.
// Stop words are left to the vocabulary, which lacks them.
func (e *emitter) paperContent(p *page.Page) {
	left := 1000
	for _, text := range []string{p.Title, p.Text} {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
			if left--; left < 0 || e.done {
				return
			}
			e.mark(strings.ToLower(word))
		}
	}
}

// dropsUnknown reports whether a word outside the vocabulary is removed from the sequence.
func (in Input) dropsUnknown() bool { return in == PaperContent }
