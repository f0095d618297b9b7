package publist

import (
	"slices"

	"github.com/gleaner-project/gleaner/internal/textmatch"
)

// Match has the counts under both rules. Neither minds case, accents or punctuation.
type Match struct {
	Exact textmatch.Counts `json:"exact"`
	// Near accepts two strings if each has 85% of its words in the other.
	Near textmatch.Counts `json:"near"`
}

func (m *Match) add(n Match) {
	m.Exact.Add(n.Exact)
	m.Near.Add(n.Near)
}

// Result is how a method did on some pages.
type Result struct {
	All Match `json:"all"`
	// A right string is of its label's kind. A wrong one is of the kind of the label it overlaps, or else of its own.
	SingleLine Match `json:"single_line"`
	MultiLine  Match `json:"multi_line"`
	// A multi-line page has at least one multi-line entry; all others are single-line pages.
	SingleLinePages Match `json:"single_line_pages"`
	MultiLinePages  Match `json:"multi_line_pages"`
	// Errors has the pages with any string that is not exact.
	Errors []PageErrors `json:"-"`
}

// PageErrors are the labels of a page that had no exact match, and the predictions.
type PageErrors struct {
	URL    string   `json:"url"`
	Match  Match    `json:"match"`
	Missed []string `json:"missed"`
	Extra  []string `json:"extra"`
}

// Add takes in the result on other pages.
func (r *Result) Add(s Result) {
	r.All.add(s.All)
	r.SingleLine.add(s.SingleLine)
	r.MultiLine.add(s.MultiLine)
	r.SingleLinePages.add(s.SingleLinePages)
	r.MultiLinePages.add(s.MultiLinePages)
	r.Errors = append(r.Errors, s.Errors...)
}

// Score compares what a method finds with the labels.
func Score(m Method, examples []Example) Result {
	var r Result
	for _, e := range examples {
		r.Add(scorePage(e, m.Find(e.Tree)))
	}
	return r
}

func scorePage(e Example, spans []Span) Result {
	var found []Gold
	for _, s := range spans {
		if text := Text(e.Tree, s); text != "" {
			found = append(found, Gold{Text: text, Multiline: isMultiline(s, e.Gold)})
		}
	}
	var r Result
	missed, extra := pair(e.Gold, found, textmatch.Same, &r.SingleLine.Exact, &r.MultiLine.Exact)
	pair(e.Gold, found, func(a, b string) bool { return textmatch.Overlap(a, b, 0.85) }, &r.SingleLine.Near, &r.MultiLine.Near)
	r.All.add(r.SingleLine)
	r.All.add(r.MultiLine)
	if slices.ContainsFunc(e.Gold, func(g Gold) bool { return g.Multiline }) {
		r.MultiLinePages = r.All
	} else {
		r.SingleLinePages = r.All
	}
	if len(missed)+len(extra) > 0 {
		r.Errors = []PageErrors{{URL: e.Tree.URL, Match: r.All, Missed: missed, Extra: extra}}
	}
	return r
}

func isMultiline(s Span, gold []Gold) bool {
	for _, g := range gold {
		if g.From.Compare(s.To) < 0 && s.From.Compare(g.To) < 0 {
			return g.Multiline
		}
	}
	return s.From.Line != s.To.Line
}

// pair gives each label the first free prediction that matches it, and returns what is left of both.
func pair(gold, found []Gold, match func(a, b string) bool, single, multi *textmatch.Counts) (missed, extra []string) {
	counts := map[bool]*textmatch.Counts{false: single, true: multi}
	left := slices.Clone(found)
	for _, g := range gold {
		if i := slices.IndexFunc(left, func(p Gold) bool { return match(p.Text, g.Text) }); i >= 0 {
			left = slices.Delete(left, i, i+1)
			counts[g.Multiline].Add(textmatch.Counts{Right: 1, Predicted: 1, Gold: 1})
		} else {
			missed = append(missed, g.Text)
			counts[g.Multiline].Gold++
		}
	}
	for _, p := range left {
		extra = append(extra, p.Text)
		counts[p.Multiline].Predicted++
	}
	return missed, extra
}
