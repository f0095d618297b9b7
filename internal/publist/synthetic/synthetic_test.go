package synthetic_test

import (
	"reflect"
	"testing"

	"github.com/gleaner-project/gleaner/internal/citation"
	"github.com/gleaner-project/gleaner/internal/publist"
	"github.com/gleaner-project/gleaner/internal/publist/synthetic"
	"github.com/gleaner-project/gleaner/internal/textmatch"
)

var references = []citation.Example{{
	Text: "Mira Okonkwo. Rivers & <b> 100%. River Studies, 2024.",
	Spans: []citation.Span{
		{Start: 0, End: 12, Field: citation.Author}, {Start: 14, End: 31, Field: citation.Title},
		{Start: 33, End: 46, Field: citation.Venue}, {Start: 48, End: 52, Field: citation.Year},
	},
}}

func TestEveryPublicationIsOnItsPage(t *testing.T) {
	pages, count := synthetic.Pages(references, 100, 1), 0
	for _, p := range pages {
		var gold []publist.Gold
		for _, text := range p.Publications {
			gold = append(gold, publist.Gold{Text: text})
		}
		e, err := publist.NewExample(p.URL, "text/html; charset=utf-8", []byte(p.HTML), gold)
		if err != nil {
			t.Fatal(err)
		}
		for _, g := range e.Gold {
			if count++; !textmatch.Same(publist.Text(e.Tree, g.Span), g.Text) {
				t.Fatalf("%q is not in %s", g.Text, p.HTML)
			}
		}
	}
	if count < len(pages) || !reflect.DeepEqual(pages, synthetic.Pages(references, 100, 1)) {
		t.Errorf("there are only %d publications, or a second run differs", count)
	}
}

func TestNoPagesWithoutReferences(t *testing.T) {
	if pages := synthetic.Pages([]citation.Example{{Text: "unlabelled"}}, 5, 1); pages != nil {
		t.Errorf("got %v", pages)
	}
}
