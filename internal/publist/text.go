package publist

import (
	"regexp"
	"strings"

	"github.com/gleaner-project/gleaner/internal/page"
)

var labels = regexp.MustCompile(`(?i)^(\[\w{0,2}\d+\]|\d{1,3}\.)\s|\[\s*(pdf|code|slides|bib|bibtex|paper|video|arxiv|link|poster|doi)\s*\]`)

// Text returns the publication string in a span, without list number and link labels. Lines end in \n.
func Text(t *page.Tree, s Span) string {
	var lines []string
	for i := s.From.Line; !s.Empty() && i <= s.To.Line; i++ {
		start, end := s.on(t, i)
		if text := strings.TrimSpace(labels.ReplaceAllString(t.Lines[i].Text[start:end], "")); text != "" {
			lines = append(lines, text)
		}
	}
	return strings.Join(lines, "\n")
}
