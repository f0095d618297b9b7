package linkrank_test

import (
	"cmp"
	"testing"

	"github.com/gleaner-project/gleaner/internal/linkrank"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

func TestTheKindOfPageMovesItsLinks(t *testing.T) {
	const up, same, down = 1, 0, -1
	for _, c := range []struct {
		url, anchor     string
		onList, onAside int
	}{
		{site + "output?page=2", "»", up, down},
		{site + "output/2019/", "That year", up, down},
		{site + "x2.html", "Older entries", up, down},
		{site + "output/on-lichens/", "On lichens", up, down},
		{site + "get?id=7", "[PDF]", up, down},
		{site + "a.pdf", "", same, down},
		{site + "hobbies", "Hobbies", same, down},
		{site + "output?sort=title&page=2", "2", same, down},
		{"https://other.example.org/output/2", "Next", same, down},
		{site + "list", "Publications", same, same},
		{site + "output/1.png", "1", same, same},
	} {
		p := &page.Page{URL: site + "output", Links: []page.Link{{URL: c.url, Anchor: c.anchor}}}
		plain := linkrank.Rank(p, "")[0]
		moves := map[pagekind.Kind]int{
			pagekind.Publications: c.onList, pagekind.Course: c.onAside, pagekind.Event: c.onAside, pagekind.Blog: c.onAside,
		}
		for _, kind := range append(pagekind.All(), "from-a-later-release") {
			got := linkrank.Rank(p, kind)[0]
			if cmp.Compare(got.Priority, plain.Priority) != moves[kind] || got.Kind != plain.Kind || got.URL != plain.URL {
				t.Errorf("on a page of kind %s, %+v became %+v", kind, plain, got)
			}
		}
	}
}

func TestAPapersOwnPDFKeepsItsRankOnAnyPage(t *testing.T) {
	p := &page.Page{URL: site, CitationPDF: site + "a.pdf"}
	if got, want := linkrank.Rank(p, pagekind.Blog)[0], linkrank.Rank(p, "")[0]; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
