package corpus

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/gleaner-project/gleaner/internal/citation"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/publist"
	"github.com/gleaner-project/gleaner/internal/textmatch"
)

// ReadEntries returns the publications of one split's labelled pages, with their line breaks and markup.
// Only their titles are labelled, and an entry whose text does not have its title is left out.
func ReadEntries(dir, split string) ([]citation.Example, error) {
	pages, err := publist.ReadWeb(dir, split)
	if err != nil {
		return nil, err
	}
	var examples []citation.Example
	for _, p := range pages {
		for _, gold := range p.Gold {
			e := citation.Example{Source: p.Site, TitleOnly: true}
			e.Text, e.Marks = styledText(p.Tree, gold.Span)
			if start, end := locate(e.Text, gold.Title); start < end {
				e.Spans = []citation.Span{{Start: start, End: end, Field: citation.Title}}
				examples = append(examples, e)
			}
		}
	}
	if len(examples) == 0 {
		return nil, fmt.Errorf("%s: no page of the split %q has a publication with a title", dir, split)
	}
	return examples, nil
}

// styledText returns the publication string in a span, with the styles that its elements give it.
func styledText(t *page.Tree, s publist.Span) (text string, marks []citation.Mark) {
	if s.Empty() {
		return "", nil
	}
	var whole string
	for _, line := range t.Lines[s.From.Line : s.To.Line+1] {
		for _, run := range line.Runs {
			marks = append(marks, citation.Mark{Start: len(whole) + run.Start, End: len(whole) + run.End, Style: styleOf(run.Node)})
		}
		whole += line.Text + "\n"
	}
	text = publist.Text(t, s)
	start := strings.Index(whole, text)
	for i := range marks {
		marks[i].Start -= start
		marks[i].End -= start
	}
	return text, marks
}

func styleOf(n *html.Node) (style citation.Style) {
	for a := range n.Ancestors() {
		switch a.Data {
		case "b", "strong", "h1", "h2", "h3", "h4", "h5", "h6":
			style |= citation.Bold
		case "i", "em", "cite":
			style |= citation.Italic
		case "a":
			style |= citation.Link
		}
	}
	return style
}

// locate returns the bytes of a text that are the same as a phrase, but for case, accents and punctuation.
func locate(text, phrase string) (start, end int) {
	var (
		folded  strings.Builder
		origins []int
	)
	for at, r := range text {
		folded.WriteString(textmatch.Fold(string(r)))
		for len(origins) < folded.Len() {
			origins = append(origins, at)
		}
	}
	phrase = textmatch.Fold(phrase)
	at := strings.Index(folded.String(), phrase)
	if at < 0 || phrase == "" {
		return 0, 0
	}
	last := origins[at+len(phrase)-1]
	_, size := utf8.DecodeRuneInString(text[last:])
	return origins[at], last + size
}
