package publist_test

import (
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/publist"
	"github.com/gleaner-project/gleaner/internal/textmatch"
)

func lines(t *page.Tree, first, last int) publist.Span {
	return publist.Span{From: publist.Position{Line: first}, To: publist.Position{Line: last, Offset: len(t.Lines[last].Text)}}
}

func example(t *testing.T, body string, gold ...string) publist.Example {
	t.Helper()
	var labels []publist.Gold
	for _, text := range gold {
		labels = append(labels, publist.Gold{Text: text, Multiline: strings.Contains(text, "\n")})
	}
	e, err := publist.NewExample(address, "text/html; charset=utf-8", []byte(body), labels)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestTextLeavesOutNumbersAndLabels(t *testing.T) {
	for body, want := range map[string]string{
		"12. On rivers. [pdf] [Project Page]":                      "On rivers.",
		"[J.3] On rivers (<a href=p>PDF</a>, <a href=c>code</a>)":  "On rivers",
		"[4]<br>On rivers<br>2020<br><a>Slides</a> / <a>Video</a>": "On rivers\n2020",
		"• On rivers [pdf], 2020":                                  "On rivers [pdf], 2020",
		"[ICML] On rivers [in French]":                             "[ICML] On rivers [in French]",
		"2020. On <a href=p>rivers</a> and their data":             "2020. On rivers and their data",
		"On rivers, <a href=p>arXiv</a>":                           "On rivers, arXiv",
		"[1] [pdf]":                                                "",
	} {
		tree := parse(t, body)
		if got := publist.Text(tree, lines(tree, 0, len(tree.Lines)-1)); got != want {
			t.Errorf("%s gives %q, want %q", body, got, want)
		}
	}
}

func TestLabelsAreFoundOnTheirPage(t *testing.T) {
	e := example(t, "<p>1. “Über Flüsse”, 2020. [pdf]<p>On deltas [code]<br>Li Na<p>Über Flüsse, 2020",
		"uber flusse 2020", "On deltas Li Na", "Über Flüsse, 2020", "On lakes")
	for i, want := range []string{"“Über Flüsse”, 2020.", "On deltas [code]\nLi Na", "Über Flüsse, 2020", ""} {
		if got := publist.Text(e.Tree, e.Gold[i].Span); got != want {
			t.Errorf("label %d is at %q, want %q", i+1, got, want)
		}
	}
}

type everyLine struct{}

func (everyLine) Find(t *page.Tree) (spans []publist.Span) {
	for i := range t.Lines {
		spans = append(spans, lines(t, i, i))
	}
	return spans
}

func TestScore(t *testing.T) {
	r := publist.Score(everyLine{}, []publist.Example{
		example(t, "<p>One two three<p>a b c d e f g<br>h<p>Contact", "one, TWO, three", "a b c d e f g\nh"),
		example(t, "<p>Contact"),
	})
	counts := func(right, predicted, gold int) textmatch.Counts {
		return textmatch.Counts{Right: right, Predicted: predicted, Gold: gold}
	}
	for name, c := range map[string]struct{ got, want publist.Match }{
		"all":              {r.All, publist.Match{Exact: counts(1, 5, 2), Near: counts(2, 5, 2)}},
		"single-line":      {r.SingleLine, publist.Match{Exact: counts(1, 3, 1), Near: counts(1, 3, 1)}},
		"multi-line":       {r.MultiLine, publist.Match{Exact: counts(0, 2, 1), Near: counts(1, 2, 1)}},
		"multi-line pages": {r.MultiLinePages, publist.Match{Exact: counts(1, 4, 2), Near: counts(2, 4, 2)}},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, c.got, c.want)
		}
	}
}
