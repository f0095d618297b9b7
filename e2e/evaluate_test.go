//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/labels"
)

func TestModelsAreScoredOnALibrarysHeldOutLabels(t *testing.T) {
	t.Parallel()
	var archive strings.Builder
	sheet := []string{"url,kind"}
	uses := map[labels.Use]int{}
	for i := range 40 {
		url, kind, html := fmt.Sprintf("http://site%d.example.org/", i), "homepage", homepageHTML("Ada Example")
		if i%2 == 1 {
			url, kind, html = url+"courses/", "course", "<html><title>Algorithms</title><p>Syllabus, homework and exams"
		}
		// No page may be a copy of one in the audit sample, or it is left out.
		archive.WriteString(warcRecord(url, "", "text/html", html+"<!-- "+url+" -->"))
		sheet = append(sheet, url+","+kind)
		uses[labels.UseOf(url)]++
	}
	l := newLibrary(t, site{})
	l.command(t, "run", "--warc", file(t, archive.String()), "--until-idle").succeeds(t)
	l.command(t, "label", "--file", file(t, sheet...)).succeeds(t)

	type result struct {
		Method, Data string
		Pages        int
		F1           float64
	}
	got := jsonLines[result](t, l, "evaluate", "--replay", "--models", "built-in,svm", "--json")
	if want := (result{"svm", "crawl", uses[labels.HeldOut], 1}); len(got) != 2 || got[0].Pages != want.Pages || got[1] != want {
		t.Errorf("got %+v, want built-in and then %+v", got, want)
	}
}
