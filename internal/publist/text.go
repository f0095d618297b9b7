package publist

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/tagger"
)

// listKey is a bullet, or a number such as "3.", "(3)", "[J.12]" or "C4:".
var listKey = regexp.MustCompile(`^(?:[•●▪■◦·–-]\s*|(?:\[[A-Za-z]?[.-]?\d{1,3}\]\.?\s*|\(\d{1,3}\)\s*|[A-Z]?\d{1,3}[.):]\s+)(?:[-–:]\s+)?)`)

// maxLabelBytes is the length of the longest link label.
const maxLabelBytes = 40

// Text returns the publication string in a span, without a list number before it or link labels after it.
// Labels inside it stay, as they do in labelled data. Lines are separated by \n.
func Text(t *page.Tree, s Span) string { return textOf(t, tidy(t, s)) }

func textOf(t *page.Tree, s Span) string {
	var lines []string
	for i := s.From.Line; !s.Empty() && i <= s.To.Line; i++ {
		start, end := s.on(t, i)
		lines = append(lines, t.Lines[i].Text[start:end])
	}
	return strings.Join(lines, "\n")
}

// tidy narrows a span to its publication string.
func tidy(t *page.Tree, s Span) Span {
	if s.Empty() {
		return Span{}
	}
	start, end := s.on(t, s.From.Line)
	text := t.Lines[s.From.Line].Text[start:end]
	text = strings.TrimLeft(text, " ")
	text = text[len(listKey.FindString(text)):]
	if s.From.Offset = end - len(text); text == "" && s.From.Line < s.To.Line {
		s.From = Position{Line: s.From.Line + 1}
	}
	for !s.Empty() {
		start, end := s.on(t, s.To.Line)
		end = start + len(strings.TrimRight(t.Lines[s.To.Line].Text[start:end], " ,;|/·•-–—([:"))
		switch label := trailingLabel(t.Lines[s.To.Line], start, end); {
		case label < end:
			s.To.Offset = label
		case end == start && s.To.Line > s.From.Line:
			s.To = Position{s.To.Line - 1, len(t.Lines[s.To.Line-1].Text)}
		default:
			s.To.Offset = end
			return s
		}
	}
	return Span{}
}

// trailingLabel returns where the link label starts that a part of a line ends with, or else its end.
func trailingLabel(l page.Line, start, end int) int {
	text := strings.TrimRight(l.Text[start:end], " .")
	from := max(0, len(text)-maxLabelBytes)
	if strings.HasSuffix(text, "]") {
		if open := strings.LastIndexByte(text[from:], '['); open >= 0 && isLabel(text[from+open:]) {
			return start + from + open
		}
		return end
	}
	last := start + len(strings.TrimRight(text, " )")) - 1
	i, _ := slices.BinarySearchFunc(l.Runs, last, func(r page.Run, at int) int { return r.End - 1 - at })
	if last < start || i == len(l.Runs) || l.Runs[i].Start < start+from || l.Runs[i].Start > last {
		return end
	}
	// The name of an archive may be all that an entry says of its venue.
	if label := l.Text[l.Runs[i].Start : last+1]; !isLabel(label) || senses[tagger.HashLower(label)]&(senseVenue|senseStatus) != 0 {
		return end
	}
	for n := range l.Runs[i].Node.Ancestors() {
		if n.DataAtom == atom.A || n.DataAtom == atom.Button {
			return l.Runs[i].Start
		}
	}
	return end
}

func isLabel(text string) bool {
	words := strings.FieldsFunc(text, isSeparator)
	return len(words) > 0 && !slices.ContainsFunc(words, func(w string) bool { return senses[tagger.HashLower(w)]&senseLabel == 0 })
}
