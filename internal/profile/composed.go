package profile

import (
	_ "embed"
	"math/rand/v2"
	"strings"
)

//go:embed composed.txt
var grammarText string

// composer makes up homepages. Nearly all labelled people are at universities and say so in the same few ways, from
// which a ranker learns to take any university, even a former one, before a company.
type composer struct {
	rules  map[string][]string
	random *rand.Rand
}

func newComposer(random *rand.Rand) composer {
	c := composer{map[string][]string{}, random}
	for line := range strings.Lines(grammarText) {
		if symbol, choices, found := strings.Cut(strings.TrimSpace(line), ": "); found && !strings.HasPrefix(line, "#") {
			c.rules[symbol] = append(c.rules[symbol], strings.Split(choices, " ¦ ")...)
		}
	}
	return c
}

// homepage returns a page and its owner's affiliation, which is empty if it states none.
func (c composer) homepage() (markup, affiliation string) {
	markup, affiliation = c.expand("{page}"), c.expand("{organisation}")
	if !strings.Contains(markup, "MAIN") {
		affiliation = ""
	}
	return strings.NewReplacer("MAIN", affiliation, "OWNER", c.expand("{person}"), "NOTHING", "").Replace(markup), affiliation
}

func (c composer) expand(text string) string {
	before, rest, found := strings.Cut(text, "{")
	if !found {
		return text
	}
	symbol, after, _ := strings.Cut(rest, "}")
	choices := c.rules[symbol]
	return before + c.expand(choices[c.random.IntN(len(choices))]) + c.expand(after)
}
