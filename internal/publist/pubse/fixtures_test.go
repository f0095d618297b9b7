package pubse

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gomlx/gomlx/backends"

	"github.com/gleaner-project/gleaner/internal/homepage/pjrt"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt/pjrttest"
	"github.com/gleaner-project/gleaner/internal/publist"
)

func openBackend(t *testing.T) backends.Backend {
	t.Helper()
	if !pjrt.CanLoad {
		t.Skip("XLA needs cgo")
	}
	backend, err := pjrt.Load(pjrttest.Plugin(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(backend.Finalize)
	return backend
}

func tiny() Options {
	o := Defaults()
	o.Sizes = Sizes{Word: 6, Character: 4, Filters: 5, Hidden: 12}
	o.Epochs, o.Rate, o.Dropout, o.Averaging = 12, 0.02, 0.1, 0.8
	return o
}

func example(t *testing.T, site, body string, texts ...string) publist.Example {
	t.Helper()
	var gold []publist.Gold
	for _, text := range texts {
		gold = append(gold, publist.Gold{Text: text})
	}
	e, err := publist.NewExample("https://"+site+".example.edu/", "text/html; charset=utf-8", []byte(body), gold)
	if err != nil {
		t.Fatal(err)
	}
	e.Site = site
	return e
}

// homepages have entries of two lines. Talks are written just like publications, so only the heading tells them apart.
func homepages(t *testing.T, seed uint64, count int) []publist.Example {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(words string) string {
		all := strings.Fields(words)
		return all[random.IntN(len(all))]
	}
	var examples []publist.Example
	for i := range count {
		body, headings := "<p>Welcome to my page", []string{"Publications", "Talks"}
		var gold []string
		for _, section := range random.Perm(2)[:1+random.IntN(2)] {
			body += "<h2>" + headings[section] + "</h2>"
			for range 1 + random.IntN(3) {
				title := pick("Fast Sparse Robust Exact") + " " + pick("graphs trees codes proofs")
				rest := fmt.Sprintf("%s, %d", pick("Okafor Lindqvist Tanaka Moreau"), 1950+random.IntN(70))
				body += "<p>" + title + "<br>" + rest + "</p>"
				if section == 0 {
					gold = append(gold, title+" "+rest)
				}
			}
		}
		examples = append(examples, example(t, fmt.Sprint("site", i), body, gold...))
	}
	return examples
}
