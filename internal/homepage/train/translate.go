package train

import (
	"cmp"
	_ "embed"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gleaner-project/gleaner/internal/page"
)

// glossaryFile has an English word in each row, then its translations, one language to a column.
//
//go:embed glossary.tsv
var glossaryFile string

var glossaries = sync.OnceValue(func() (languages []map[string]string) {
	for row := range strings.Lines(glossaryFile) {
		cells := strings.Split(strings.TrimSpace(row), "\t")
		for i, translation := range cells[1:] {
			if i == len(languages) {
				languages = append(languages, map[string]string{})
			}
			languages[i][cells[0]] = translation
		}
	}
	return languages
})

var word = regexp.MustCompile(`\pL+`)

// translate puts the words of the glossary into one of its languages. Labelled pages are nearly all English.
func translate(p *page.Page, random *rand.Rand) {
	reword(p, glossaries()[random.IntN(len(glossaries()))])
}

func reword(p *page.Page, glossary map[string]string) {
	const read, menuLinks = 4000, 20
	wordByWord := func(text string) string {
		return word.ReplaceAllStringFunc(text, func(english string) string { return cmp.Or(glossary[strings.ToLower(english)], english) })
	}
	p.Title, p.Heading, p.Description = wordByWord(p.Title), wordByWord(p.Heading), wordByWord(p.Description)
	p.Text = wordByWord(p.Text[:min(len(p.Text), read)])
	p.Headings = slices.Clone(p.Headings)
	for i, heading := range p.Headings {
		p.Headings[i] = wordByWord(heading)
	}
	p.Links = slices.Clone(p.Links)
	for i, link := range p.Links[:min(len(p.Links), menuLinks)] {
		p.Links[i].Anchor = wordByWord(link.Anchor)
	}
}
