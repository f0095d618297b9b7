package corpus

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/gleaner-project/gleaner/internal/citation"
	"github.com/gleaner-project/gleaner/internal/publist"
)

func TestRestyledCitationsAreWellLabelledAndRepeat(t *testing.T) {
	// It has no venue, place or publisher to draw on, as a user's small set may not.
	references := slices.Repeat([]citation.Example{{Text: "Jane Doe. Counting sheep at night.", Spans: []citation.Span{
		{Start: 0, End: 8, Field: citation.Author}, {Start: 10, End: 33, Field: citation.Title},
	}}}, 2000)
	examples := restyle(references, nil, rand.New(rand.NewPCG(1, 0)))
	if len(examples) != len(references) || !reflect.DeepEqual(examples, restyle(references, nil, rand.New(rand.NewPCG(1, 0)))) {
		t.Fatal("a seed must give the same citations, one for each reference")
	}
	titleFirst := 0
	for _, e := range examples {
		end := 0
		for _, s := range e.Spans {
			if s.Start < end || s.End <= s.Start || s.End > len(e.Text) {
				t.Fatalf("%q has the spans %v", e.Text, e.Spans)
			}
			end = s.End
		}
		if e.Field(citation.Title) == "" {
			t.Fatalf("%q has no title", e.Text)
		}
		if e.Spans[0].Field == citation.Title {
			titleFirst++
		}
	}
	if titleFirst < len(examples)/3 {
		t.Errorf("only %d start with their title", titleFirst)
	}
}

func TestUnpacksAVolumeThatHoldsIssueAndPages(t *testing.T) {
	for text, want := range map[string][3]string{"81(4):44-50": {"81", "4", "44-50"}, "81:e44": {"81", "", "e44"}, "XIV B": {"XIV B"}} {
		e := unpackVolume(citation.Example{Text: "J " + text, Spans: []citation.Span{{Start: 2, End: 2 + len(text), Field: citation.Volume}}})
		if got := [3]string{e.Field(citation.Volume), e.Field(citation.Issue), e.Field(citation.Pages)}; got != want {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestAnEntryKeepsItsLinesAndMarkup(t *testing.T) {
	const body = `<meta charset="utf-8"><ul><li>[1] <b>Über-Sheep</b><br>J. Doe, <i>Wool</i> 2020</li></ul>`
	p, err := publist.NewExample("https://doe.example/", "text/html", []byte(body), []publist.Gold{{Text: "Über-Sheep J. Doe, Wool 2020"}})
	if err != nil {
		t.Fatal(err)
	}
	text, marks := styledText(p.Tree, p.Gold[0].Span)
	styled := map[citation.Style]string{}
	for _, m := range marks {
		if m.Style != 0 {
			styled[m.Style] += text[m.Start:m.End]
		}
	}
	if text != "Über-Sheep\nJ. Doe, Wool 2020" || styled[citation.Bold] != "Über-Sheep" || styled[citation.Italic] != "Wool" {
		t.Errorf("got %q with %v", text, styled)
	}
	if start, end := locate(text, "uber sheep."); text[start:end] != "Über-Sheep" {
		t.Errorf("the title is %q", text[start:end])
	}
}
