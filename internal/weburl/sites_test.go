package weburl

import (
	"slices"
	"testing"
)

func TestSitesHasExactlyTheScopesThatContainAURL(t *testing.T) {
	var urls []string
	for _, path := range []string{
		"/", "/index.html", "/en/", "/pubs.html", "/~ada/", "/~ada", "/~Ada/papers/2020.html", "/~adam/", "/people/", "/people/ada.html",
		"/people/ada/", "/people/ada-publications.html", "/people/ada.byron", "/people/ada/pubs/", "/people/bob/", "/lab/pubs.html",
		"/users/ada/x.html", "/p.php?id=7", "/p.php?id=7&lang=de", "/pubs.php?id=7&page=2", "/p.php?id=8", "/p.php?id=8&unit=3",
	} {
		urls = append(urls, "https://www.example.edu"+path, "http://ada.example.org"+path)
	}
	for _, home := range urls {
		for _, url := range urls {
			if scope := ScopeOf(home); scope.Contains(url) != slices.Contains(Sites(url), scope.Site()) {
				t.Errorf("%s contains %s: %t, but its sites are %q", scope.Site(), url, scope.Contains(url), Sites(url))
			}
		}
	}
	if got, want := Sites("http://example.edu/a/b/"), []string{"example.edu/a/b/", "example.edu/a/", "example.edu/"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
