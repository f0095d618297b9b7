package bibliography

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gleaner-project/gleaner/internal/warehouse"
)

func TestGenres(t *testing.T) {
	for _, c := range []struct {
		warehouse.Reference
		want genre
	}{
		{warehouse.Reference{Venue: "IEEE Trans. Looms", Section: "Conference and journal papers"}, journalArticle},
		{warehouse.Reference{Venue: "Proceedings of the Royal Society", Volume: "3", Issue: "2"}, journalArticle},
		{warehouse.Reference{Venue: "Nature"}, journalArticle},
		{warehouse.Reference{Venue: "JMLR", Section: "Journal articles"}, journalArticle},
		{warehouse.Reference{Venue: "NeurIPS 2020", ArxivID: "2001.00001"}, conferencePaper},
		{warehouse.Reference{Venue: "3rd Workshop on Looms"}, conferencePaper},
		{warehouse.Reference{Venue: "Engines at Work", Editors: []warehouse.PersonName{{Family: "Menabrea"}}}, chapter},
		{warehouse.Reference{Publisher: "Mill Press"}, book},
		{warehouse.Reference{Publisher: "Northfield University", Note: "Technical Report 7"}, report},
		{warehouse.Reference{Venue: "arXiv preprint"}, unpublished},
		{warehouse.Reference{}, unpublished},
	} {
		if got := genreOf(c.Reference); got != c.want {
			t.Errorf("%+v is %s, want %s", c.Reference, got.csl, c.want.csl)
		}
	}
}

func TestANewPublicationChangesNoKey(t *testing.T) {
	seen := func(day int64, title string) warehouse.Publication {
		return warehouse.Publication{Reference: warehouse.Reference{Text: title, Title: title, Year: 2020}, FirstSeen: time.Unix(day*86400, 0)}
	}
	old := []warehouse.Publication{seen(1, "The Engine, Part II"), seen(1, "The Engine, Part I"), seen(1, "学习")}
	before, after := Items("Ada Byron", old), Items("Ada Byron", append(old, seen(2, "An Engine")))
	for i, item := range before {
		if after[i].key != item.key {
			t.Errorf("%s became %s", item.key, after[i].key)
		}
	}
	if after[1].key != "byron2020engine" || after[2].key != "byron2020" || !strings.HasPrefix(after[3].key, "byron2020engine-") || after[3].key == after[0].key {
		t.Errorf("got the keys %s, %s, %s and %s", after[0].key, after[1].key, after[2].key, after[3].key)
	}
}

func TestChoose(t *testing.T) {
	all := []warehouse.Researcher{
		{ID: "a1", IDs: []string{"a1", "a0"}, Name: "Ada Byron", HomepageKeys: []string{"example.edu/~ada/", "ada.example.org/"}},
		{ID: "a2", IDs: []string{"a2"}, Name: "A. Byron"},
		{ID: "w1", IDs: []string{"w1"}, Name: "Wei Zhang", URL: "http://one.example/"},
		{ID: "w2", IDs: []string{"w2"}, Name: "Wei Zhang", URL: "http://two.example/", Affiliation: "Northfield\x1b[2J"},
		{ID: "z1", IDs: []string{"z1"}, Name: "Zoë Müller"},
		{ID: "n1", IDs: []string{"n1"}},
	}
	for wanted, want := range map[string]string{
		"A0": "<a1>", "https://www.example.edu/~ada/index.html": "<a1>", "example.edu/~ada": "<a1>", "ada.example.org": "<a1>",
		"byron, ada": "<a1>", "Z. Mueller": "<z1>",
		"Wei Zhang":     "w1  Wei Zhang  http://one.example/\n  w2  Wei Zhang  http://two.example/  Northfield [2J",
		"' OR 1 = 1 --": "no researcher", "?": "no researcher", "http://example.edu/": "no researcher",
	} {
		r, err := Choose(all, wanted)
		if got := fmt.Sprintf("<%s> %v", r.ID, err); !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", wanted, got, want)
		}
	}
}
