package evaluate

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/train"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

func TestFoldsAreEvenAndNeverShareASite(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		siteOf := map[string]int{} // by URL
		draw := func(name string, least, most int) []dataset.Example {
			var examples []dataset.Example
			for _, site := range rapid.SliceOfN(rapid.IntRange(0, 40), least, most).Draw(t, name) {
				url := fmt.Sprintf("https://%ssite%d.example.org/%d", rapid.SampledFrom([]string{"", "www."}).Draw(t, "www"), site, len(siteOf))
				siteOf[url] = site
				e := labelled(url, rapid.SampledFrom([]pagekind.Kind{pagekind.Homepage, pagekind.Lab}).Draw(t, "kind"))
				e.Site = "any"
				examples = append(examples, e)
			}
			return examples
		}
		sitesOf := func(examples []dataset.Example) (sites []int) {
			for _, e := range examples {
				sites = append(sites, siteOf[e.Page.URL])
			}
			slices.Sort(sites)
			return slices.Compact(sites)
		}
		web, folds := draw("web", 10, 60), rapid.IntRange(2, 6).Draw(t, "folds")
		others := train.Data{Train: draw("train", 0, 5), Dev: draw("dev", 0, 5), Pool: draw("pool", 0, 5)}
		trials, err := crossValidation(web, others, "all", folds, rapid.Int64().Draw(t, "seed"))
		if (err != nil) != (len(sitesOf(web)) < folds) {
			t.Fatalf("%d sites in %d folds: %v", len(sitesOf(web)), folds, err)
		}
		if err != nil {
			return
		}

		timesScored := map[string]int{}
		var sites, personalSites []int
		for _, trial := range trials {
			scored := trial.sets[0].examples
			seen := slices.Concat(trial.data.Train, trial.data.Dev, trial.data.Pool)
			for _, e := range scored {
				timesScored[e.Page.URL]++
				if slices.Contains(sitesOf(seen), siteOf[e.Page.URL]) {
					t.Fatalf("fold %d has seen the site of %s", trial.fold, e.Page.URL)
				}
			}
			for _, e := range web {
				if !slices.Contains(dataset.Pages(slices.Concat(seen, scored)), e.Page) {
					t.Fatalf("fold %d has lost %s", trial.fold, e.Page.URL)
				}
			}
			sites = append(sites, len(sitesOf(scored)))
			personalSites = append(personalSites, len(sitesOf(dataset.Only(scored, dataset.Example.Homepage))))
		}
		for _, e := range web {
			if timesScored[e.Page.URL] != 1 {
				t.Fatalf("%s is scored %d times", e.Page.URL, timesScored[e.Page.URL])
			}
		}
		if slices.Max(sites)-slices.Min(sites) > 1 || slices.Max(personalSites)-slices.Min(personalSites) > 1 {
			t.Fatalf("the folds have %v sites, and %v with a homepage", sites, personalSites)
		}
	})
}

func TestATenthOfTheTrainingSitesIsHeldBack(t *testing.T) {
	var web []dataset.Example
	for site := range 50 {
		e := labelled(fmt.Sprintf("https://site%d.example.org/", site), pagekind.Homepage)
		web = append(web, e)
	}
	trials, err := crossValidation(web, train.Data{}, "all", 5, 1)
	must(t, err)
	if data := trials[0].data; len(data.Train) != 36 || len(data.Dev) != 4 {
		t.Errorf("%d pages are in train, and %d in dev", len(data.Train), len(data.Dev))
	}
}
