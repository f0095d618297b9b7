package frontier

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/gleaner-project/gleaner/internal/outcome"
	"github.com/gleaner-project/gleaner/internal/pagekind"
	"github.com/gleaner-project/gleaner/internal/stage"
	"github.com/gleaner-project/gleaner/processors/follow"
	"github.com/gleaner-project/gleaner/schemas"
)

// plainSite gives each page's links. No name in it tells a course from a list of papers.
var plainSite = map[string][]string{
	"":         {"cs101", "output"},
	"cs101":    {"hw1.pdf", "hw2.pdf", "week1", "week2"},
	"week1":    {"slides.pdf", "week2", "a.pdf"},
	"week2":    {"only-here.pdf"},
	"output":   {"a.pdf", "output/2"},
	"output/2": {"b.pdf"},
}

// crawlPlainSite has follow rank its pages, taken for the given kinds.
func crawlPlainSite(t failer, kinds map[string]pagekind.Kind, change func(*world)) *world {
	t.Helper()
	web := map[string]reply{}
	for path, targets := range plainSite {
		var body []byte
		for _, target := range targets {
			body = fmt.Appendf(body, `<a href="/%s">here</a>`, target)
		}
		classified := &schemas.ClassifiedPage{
			Page:       &schemas.Page{Url: site + path, Body: body},
			Prediction: &schemas.Prediction{Homepage: kinds[path] == pagekind.Homepage, Kind: string(kinds[path])},
		}
		var out stage.Output
		if err := follow.New().Handle(context.Background(), []stage.Input{{Message: classified}}, &out); err != nil {
			t.Fatalf("%v", err)
		}
		ranked := out.First[0].Message.(*schemas.PageLinks)
		web[site+path] = reply{homepage: ranked.GetHomepage(), kind: ranked.GetPageKind(), links: ranked.GetLinks()}
	}
	w := newWorld(t, 1, web)
	change(w)
	return w.submit(candidate, site).run(time.Minute)
}

func (w *world) requestedPDFs() string {
	pdfs := slices.DeleteFunc(w.requested(), func(url string) bool { return !strings.HasSuffix(url, ".pdf") })
	slices.Sort(pdfs)
	return strings.ReplaceAll(strings.Join(slices.Compact(pdfs), " "), site, "")
}

func TestKindsSpendASmallBudgetOnPapers(t *testing.T) {
	tight := func(w *world) { w.config.MaxPages, w.config.MaxDocuments = 4, 3 }
	blind := crawlPlainSite(t, map[string]pagekind.Kind{"": pagekind.Homepage}, tight)
	if got := blind.requestedPDFs(); got != "a.pdf hw1.pdf hw2.pdf" {
		t.Errorf("without kinds, got %s", got)
	}
	wantOutcomes(t, blind, map[string]outcome.Name{site + "output/2": outcome.OverBudget})

	for _, kinds := range []map[string]pagekind.Kind{
		{"": pagekind.Homepage, "cs101": pagekind.Course},
		{"": pagekind.Homepage, "cs101": pagekind.Course, "output": pagekind.Publications},
	} {
		guided := crawlPlainSite(t, kinds, tight)
		if got := guided.requestedPDFs(); got != "a.pdf b.pdf hw1.pdf" {
			t.Errorf("with %v, got %s", kinds, got)
		}
		wantOutcomes(t, guided, map[string]outcome.Name{site + "hw2.pdf": outcome.OverBudget, site + "week1": outcome.OverBudget})
	}
}

func TestAWrongKindLosesNothingWithinBudget(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		kinds := map[string]pagekind.Kind{}
		for _, path := range slices.Sorted(maps.Keys(plainSite)) {
			kinds[path] = rapid.SampledFrom(pagekind.All()).Draw(t, path)
		}
		kinds[""] = pagekind.Homepage
		w := crawlPlainSite(t, kinds, func(w *world) {
			w.config.MaxPages, w.config.MaxDocuments, w.config.MaxDepth = len(plainSite), 6, 2
			w.crashes = rapid.IntRange(0, 10).Draw(t, "crashes")
		})
		if got := w.requestedPDFs(); got != "a.pdf b.pdf hw1.pdf hw2.pdf only-here.pdf slides.pdf" {
			t.Fatalf("got %s", got)
		}
	})
}

func TestACandidateOfAnotherKindLeadsNowhere(t *testing.T) {
	for _, kind := range pagekind.All()[1:] {
		wantRequests(t, crawlPlainSite(t, map[string]pagekind.Kind{"": kind}, func(*world) {}), site)
	}
}
