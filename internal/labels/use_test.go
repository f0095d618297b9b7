package labels

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestSiteGroupsOnePersonsPages(t *testing.T) {
	for want, urls := range map[string][]string{
		"ada.example.org":               {"https://www.Ada.example.org", "http://ada.example.org:8080/papers/2020.html?x=/~bo", "http://ada.example.org/students/"},
		"cs.example.edu/~ada":           {"http://cs.example.edu/~ada", "http://cs.example.edu/%7EAda/people/bo.html"},
		"example.edu/cs/people/ada":     {"http://example.edu/cs/people/ada.html", "http://example.edu/cs/People/ada/pubs/"},
		"example.edu/people/staff/ada":  {"http://example.edu/people/staff/ada/index.php"},
		"example.edu/users/a/adams":     {"http://example.edu/users/a/adams/cv.html"},
		"sites.google.com/view/ada":     {"https://sites.google.com/view/ada/home"},
		"sites.google.com/a/ex.edu/ada": {"https://sites.google.com/a/ex.edu/ada/home"},
		"example.php":                   {"http://example.php/"},
		"":                              {"", "not a URL"},
	} {
		for _, url := range urls {
			if got := Site(url); got != want {
				t.Errorf("Site(%q) = %q, want %q", url, got, want)
			}
		}
	}
}

func TestUsesHaveTheirSharesAndNeverChange(t *testing.T) {
	const sites = 5000
	counts := map[Use]int{}
	for i := range sites {
		counts[UseOf(fmt.Sprintf("https://cs.example.edu/~user%d/", i))]++
	}
	for use, share := range map[Use]float64{Audit: 0.1, HeldOut: 0.18, Dev: 0.09, Train: 0.63} {
		if math.Abs(float64(counts[use])/sites-share) > 0.02 {
			t.Errorf("%d of %d are %s, want a share of %v", counts[use], sites, use, share)
		}
	}
	if got, released := fmt.Sprint(counts), "map[audit:487 dev:441 held-out:891 train:3181]"; got != released {
		t.Errorf("pages have changed their use: %s, was %s", got, released)
	}
}

func TestASiteHasOneUseBesideTheAudit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		home := rapid.StringMatching(`[a-z]{3}\.example\.org/(~[a-z]{3}/|people/x[a-z]{3}/)?`).Draw(t, "home")
		use := UseOf("http://" + home)
		if respelled := UseOf("https://www." + home + "index.html#top"); respelled != use {
			t.Errorf("spellings are %s and %s", use, respelled)
		}
		other := UseOf("http://" + home + rapid.StringMatching(`[a-z]{1,8}\.html`).Draw(t, "page"))
		if other != use && other != Audit && use != Audit {
			t.Errorf("pages are %s and %s", use, other)
		}
	})
}
