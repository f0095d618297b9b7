package bibliography

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/personname"
	"github.com/gleaner-project/gleaner/internal/warehouse"
	"github.com/gleaner-project/gleaner/internal/weburl"
)

// maxCandidates is the most namesakes that an error lists.
const maxCandidates = 20

// Choose finds the one researcher that an id, a homepage's URL or a name stands for.
func Choose(all []warehouse.Researcher, wanted string) (warehouse.Researcher, error) {
	wanted = strings.TrimSpace(wanted)
	url, nameKey := wanted, personname.Key(wanted)
	if !strings.Contains(url, "://") {
		url = "http://" + url
	}
	id, urlKey := strings.ToLower(wanted), weburl.Key(url)
	// The first rule that anybody meets decides, so that A. Byron is no rival for "Ada Byron".
	for _, meets := range []func(warehouse.Researcher) bool{
		func(r warehouse.Researcher) bool {
			return slices.Contains(r.IDs, id) || slices.Contains(r.HomepageKeys, urlKey)
		},
		func(r warehouse.Researcher) bool {
			return slices.Contains(r.HomepageKeys, urlKey+"/") || slices.Contains(r.HomepageKeys, strings.TrimSuffix(urlKey, "/"))
		},
		func(r warehouse.Researcher) bool {
			return personname.Key(r.Name) == nameKey && personname.Match(wanted, r.Name)
		},
		func(r warehouse.Researcher) bool { return personname.Match(wanted, r.Name) },
	} {
		var found []warehouse.Researcher
		for _, r := range all {
			if meets(r) {
				found = append(found, r)
			}
		}
		if len(found) == 1 {
			return found[0], nil
		} else if len(found) > 1 {
			return warehouse.Researcher{}, ambiguous(wanted, found)
		}
	}
	return warehouse.Researcher{}, fmt.Errorf("no researcher has the id, homepage or name %q; see gleaner query 'SELECT id, name, url FROM researchers'", wanted)
}

func ambiguous(wanted string, found []warehouse.Researcher) error {
	message := fmt.Sprintf("%q can be %d researchers; give the id or the homepage of one:", wanted, len(found))
	for _, r := range found[:min(len(found), maxCandidates)] {
		message += "\n  " + strings.TrimSpace(strings.Join([]string{r.ID, oneLine(r.Name), oneLine(r.URL), oneLine(r.Affiliation)}, "  "))
	}
	if more := len(found) - maxCandidates; more > 0 {
		message += fmt.Sprintf("\n  and %d more", more)
	}
	return errors.New(message)
}
