// Package bibliography writes a researcher's publications in the formats that reference managers read.
package bibliography

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gleaner-project/gleaner/internal/citation"
	"github.com/gleaner-project/gleaner/internal/ids"
	"github.com/gleaner-project/gleaner/internal/personname"
	"github.com/gleaner-project/gleaner/internal/stopword"
	"github.com/gleaner-project/gleaner/internal/textmatch"
	"github.com/gleaner-project/gleaner/internal/warehouse"
)

// Item is a publication that is ready to be cited.
type Item struct {
	warehouse.Publication
	key   string
	genre genre
}

var (
	notInKey  = regexp.MustCompile(`[^a-z0-9]+`)
	pageRange = regexp.MustCompile(`\s*\p{Pd}+\s*`)
)

// Items completes a researcher's publications with what their page takes for granted, and gives each a key.
func Items(owner string, list []warehouse.Publication) []Item {
	items := make([]Item, len(list))
	for i, p := range list {
		p.Title = cmp.Or(p.Title, p.Text)
		if p.CoauthorsOnly || len(p.Authors) == 0 && len(p.Editors) == 0 {
			p.Authors = withOwner(owner, p.Authors)
		}
		items[i] = Item{Publication: p, genre: genreOf(p.Reference)}
	}
	giveKeys(items)
	return items
}

var aside = regexp.MustCompile(`\s*[(（][^)）]*[)）]`)

// withOwner puts the owner first, for the page does not say where they stand.
func withOwner(owner string, authors []warehouse.PersonName) []warehouse.PersonName {
	names, _ := citation.SplitNames(aside.ReplaceAllString(owner, ""))
	isOwner := func(n warehouse.PersonName) bool { return personname.Match(owner, n.Given+" "+n.Particle+" "+n.Family) }
	if len(names) == 0 || slices.ContainsFunc(authors, isOwner) {
		return authors
	}
	n := names[0]
	return append([]warehouse.PersonName{{Given: n.Given, Particle: n.Particle, Family: n.Family, Suffix: n.Suffix}}, authors...)
}

// giveKeys lets the item that was seen first have a contested key, so that a new one changes no other's.
func giveKeys(items []Item) {
	byAge := make([]*Item, len(items))
	for i := range items {
		byAge[i] = &items[i]
	}
	slices.SortStableFunc(byAge, func(a, b *Item) int { return cmp.Or(a.FirstSeen.Compare(b.FirstSeen), cmp.Compare(a.Text, b.Text)) })
	uses := map[string]int{}
	for _, item := range byAge {
		if item.key = item.plainKey(); uses[item.key] > 0 {
			item.key += "-" + ids.Of(textmatch.Fold(item.Title), textmatch.Fold(item.Venue))[:4]
		}
		if uses[item.key]++; uses[item.key] > 1 {
			item.key += fmt.Sprint("-", uses[item.key])
		}
	}
}

// plainKey is the first author's family name, the year, and the title's first word of any weight.
func (item *Item) plainKey() string {
	ascii := func(text string) string { return notInKey.ReplaceAllString(textmatch.Fold(text), "") }
	key := ""
	if people := slices.Concat(item.Authors, item.Editors); len(people) > 0 {
		key = ascii(people[0].Family)
	}
	if key = cmp.Or(key, "ref"); item.Year > 0 {
		key += fmt.Sprint(item.Year)
	}
	for _, word := range textmatch.Words(item.Title) {
		if word = ascii(word); len(word) > 1 && !stopword.Is(word) {
			return key + word
		}
	}
	return key
}

// link is where a reader finds the publication.
func (item *Item) link() string {
	if item.PDFURL == "" && item.ArxivID != "" {
		return "https://arxiv.org/abs/" + item.ArxivID
	}
	return item.PDFURL
}

// oneLine drops the line breaks and control characters, which no field of either format can hold.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
