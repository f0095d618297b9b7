package train

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/token"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/stopword"
)

// wordsFor chooses a branch's vocabulary.
func (t Trainer) wordsFor(shape model.Shape, examples []dataset.Example) []string {
	var words []string
	switch shape.Input {
	case token.PaperURL:
		words = onPages(3, shape, examples, func(word string) bool { return word[0] == '<' || t.Dictionary != nil && t.Dictionary(word) })
	case token.PaperContent:
		words = onPages(10, shape, examples, func(word string) bool { return !stopword.Is(word) })
	default:
		words = append(onSites(t.Options.MinSites, shape, examples), token.Titled)
		if shape.Input == token.Text || shape.Input == token.Outline {
			for added := range token.Text.Tokens(&page.Page{Text: t.Options.Variation.textAdded()}) {
				words = append(words, string(added.Text))
			}
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// onPages is the paper's rule: the allowed words that enough pages have.
func onPages(least int, shape model.Shape, examples []dataset.Example, allowed func(string) bool) []string {
	pages := map[string]int{}
	for _, e := range examples {
		for _, word := range distinctWords(shape, e.Page, false) {
			pages[word]++
		}
	}
	maps.DeleteFunc(pages, func(word string, count int) bool { return count < least || !allowed(word) })
	return slices.Collect(maps.Keys(pages))
}

// onSites returns the commonest words and stems that enough sites use. Counting sites, not pages, keeps most people's
// names out. Each data set has one vote, so that the words of a small one are not crowded out.
func onSites(least int, shape model.Shape, examples []dataset.Example) []string {
	const perFilter = 48 // Folding costs in proportion to the words, and more of them gain nothing.
	type use struct {
		sites, lastSite int
		votes           float64
	}
	bySite := slices.SortedStableFunc(slices.Values(examples), func(a, b dataset.Example) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Site, b.Site))
	})
	startsSite := func(i int) bool {
		return i == 0 || bySite[i].Site != bySite[i-1].Site || bySite[i].Source != bySite[i-1].Source
	}
	sitesOf := map[dataset.Source]float64{}
	for i, e := range bySite {
		if startsSite(i) {
			sitesOf[e.Source]++
		}
	}
	uses, site := map[string]use{}, 0
	for i, e := range bySite {
		if startsSite(i) {
			site++
		}
		if !reads(shape.Input, e) {
			continue
		}
		for _, word := range distinctWords(shape, e.Page, true) {
			if u := uses[word]; u.lastSite != site {
				uses[word] = use{u.sites + 1, site, u.votes + 1/sitesOf[e.Source]}
			}
		}
	}
	maps.DeleteFunc(uses, func(word string, u use) bool { return u.sites < least && word[0] != '<' })
	words := slices.SortedFunc(maps.Keys(uses), func(a, b string) int {
		return cmp.Or(cmp.Compare(uses[b].votes, uses[a].votes), strings.Compare(a, b))
	})
	return words[:min(len(words), perFilter*shape.Filters)]
}

// distinctWords returns each word that a branch reads of a page.
func distinctWords(shape model.Shape, p *page.Page, stems bool) []string {
	found := map[string]bool{}
	taken := 0
	for t := range shape.Input.Tokens(p) {
		if taken++; taken > shape.MaxTokens {
			break
		}
		found[string(t.Text)] = true
		if stem := t.AppendStem(nil); stems && stem != nil {
			found[string(stem)] = true
		}
	}
	return slices.Collect(maps.Keys(found))
}

// reads reports whether an example has what an input needs. Some data sets have only text, or only URLs.
func reads(input token.Input, e dataset.Example) bool {
	switch input {
	case token.Outline, token.Links:
		return e.Body != nil
	case token.Text, token.Content, token.PaperContent:
		return e.Body != nil || e.Page.Text != ""
	default:
		return true
	}
}
