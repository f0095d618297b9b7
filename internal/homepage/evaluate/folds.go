package evaluate

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/train"
)

// One in devSites of a fold's training sites is held back, to calibrate on.
const devSites = 10

// crossValidation scores each page of web once, by a model that has seen no page of its site in any data set.
func crossValidation(web []dataset.Example, others train.Data, split string, folds int, seed int64) ([]trial, error) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	foldOf := deal(web, folds, random)
	if len(foldOf) < folds {
		return nil, fmt.Errorf("--folds: %d folds need as many sites, and --web has %d", folds, len(foldOf))
	}
	trials := make([]trial, folds)
	for i := range trials {
		scored := func(e dataset.Example) bool {
			fold, dealt := foldOf[hostOf(e)]
			return dealt && fold == i
		}
		unscored := func(e dataset.Example) bool { return !scored(e) }
		sets, err := webSets(split, dataset.Only(web, scored))
		if err != nil {
			return nil, err
		}
		rest := dataset.Only(web, unscored)
		handOf := deal(rest, devSites, random)
		heldBack := func(e dataset.Example) bool { return handOf[hostOf(e)] == devSites-1 }
		trials[i] = trial{fold: i + 1, sets: sets, data: train.Data{
			Train: append(dataset.Only(others.Train, unscored), dataset.Only(rest, func(e dataset.Example) bool { return !heldBack(e) })...),
			Dev:   append(dataset.Only(others.Dev, unscored), dataset.Only(rest, heldBack)...),
			Pool:  dataset.Only(others.Pool, unscored),
		}}
	}
	return trials, nil
}

// deal gives each host a hand. Those with a homepage go round first, so that the hands are even in both sorts.
func deal(examples []dataset.Example, hands int, random *rand.Rand) map[string]int {
	hasHomepage := map[string]bool{}
	for _, e := range examples {
		host := hostOf(e)
		hasHomepage[host] = hasHomepage[host] || e.Homepage()
	}
	hosts := slices.Sorted(maps.Keys(hasHomepage))
	random.Shuffle(len(hosts), func(i, j int) { hosts[i], hosts[j] = hosts[j], hosts[i] })
	handOf := map[string]int{}
	for _, personal := range []bool{true, false} {
		for _, host := range hosts {
			if hasHomepage[host] == personal {
				hand := len(handOf) % hands
				handOf[host] = hand
			}
		}
	}
	return handOf
}

// hostOf stands for a page's site, since the data sets group their pages in different ways.
func hostOf(e dataset.Example) string {
	u, err := url.Parse(e.Page.URL)
	if err != nil {
		return e.Site
	}
	return strings.TrimPrefix(strings.ToLower(u.Hostname()), "www.")
}
