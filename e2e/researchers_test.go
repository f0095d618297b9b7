//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// withList is a page with publications by Ada Byron, each a title and where its PDF is.
func withList(top string, papers ...[2]string) string {
	top += "<ul>"
	for _, paper := range papers {
		top += fmt.Sprintf(`<li>A. Byron and C. Babbage. %s. <i>Journal of Engines</i>, 12(3):45-67, 2020. [<a href="%s">pdf</a>]</li>`, paper[0], paper[1])
	}
	return top + "</ul>"
}

func TestASiteBecomesAResearcherWithPublications(t *testing.T) {
	t.Parallel()
	const (
		home, translation, list = "http://cs.example.edu/~ada/", "http://informatik.example.de/~ada/", "http://cs.example.edu/~ada/publications.html"
		mirror, short, archived = "http://ada-byron.pages.example.org/", "http://short.example.org/1.pdf", "http://archive.example.org/looms.pdf"
		listTop                 = "<!DOCTYPE html><title>Publications</title><h1>Publications</h1>"
	)
	var (
		engines = [2]string{"Counting with analytical engines", home + "engines.pdf"}
		looms   = [2]string{"Weaving algebraic patterns on looms", short}
		tides   = [2]string{"Predicting the tides from sparse tables", home + "tides.pdf"}
		cards   = [2]string{"A theory of punched cards", "https://arxiv.org/abs/2101.00001"}
		top     = strings.Replace(homepageHTML("Ada Byron"), "<h2>Teaching", `<p><a href="`+list+`">All papers</a><h2>Teaching`, 1)
	)
	l := newLibrary(t, withSearch(site{
		home: markup(withList(top, engines, looms)), mirror: markup(withList(top, engines, looms)),
		translation: markup(homepageHTML("Prof. Dr. Ada Byron") + `<link rel="alternate" hreflang="en" href="` + home + `">`),
		list:        inTurn(markup(withList(listTop, engines, looms, tides)), markup(withList(listTop, cards, engines, looms))),
		engines[1]:  paper, short: redirect(archived), archived: paper, "https://arxiv.org/pdf/2101.00001": paper,
	}, home, mirror, translation))
	names, universities := file(t, "Ada Byron", "Grace Murray"), file(t, "GB,Northfield University,http://www.example.edu/")
	const publications = "SELECT pdf_url, url, length(page_urls), arxiv_id, sha256 FROM publications"
	row := func(pdfURL, pages, arxivID, servedAt string) string {
		return strings.Join([]string{pdfURL, list, pages, arxivID, hashOf(paperPDF(servedAt))}, "\t")
	}

	l.run(t, "--names", names)
	l.wantRows(t, "SELECT name, position, institution, homepage_urls, publications FROM researchers",
		fmt.Sprintf("Ada Byron\tprofessor\t\t['%s','%s','%s']\t3", home, translation, mirror))
	l.wantRows(t, publications, row(engines[1], "3", "", engines[1]), row(short, "3", "", archived), tides[1]+"\t"+list+"\t1\t\t")
	l.wantRows(t, "SELECT name, result FROM searched_names", "Ada Byron\tfound", "Grace Murray\tsomeone-else")

	l.run(t, "--names", names, "--revisit-after", "1ms")
	const arxivPDF = "https://arxiv.org/pdf/2101.00001"
	l.wantRows(t, publications, row(arxivPDF, "1", "2101.00001", arxivPDF), row(engines[1], "3", "", engines[1]), row(short, "3", "", archived))

	l.command(t, "replay", "classified-pages", "--through", "profile", "--institutions", universities).succeeds(t)
	// These are the processors of a release that had no profile.
	l.run(t, "--only", allBut("search"))
	l.wantRows(t, "SELECT institution, country, publications FROM researchers", "Northfield University\tGB\t3")

	wantMention(t, l.command(t, "export", "bibtex", "Byron, Ada").succeeds(t).stdout.String(),
		"@article{byron2020counting,", "author = {Byron, A. and Babbage, C.}", "eprint = {2101.00001}")
	var items []struct{ Title string }
	must(t, json.Unmarshal([]byte(l.command(t, "export", "csl-json", mirror).succeeds(t).stdout.String()), &items))
	if got, want := fmt.Sprint(items), fmt.Sprintf("[{%s} {%s} {%s}]", cards[0], engines[0], looms[0]); got != want {
		t.Errorf("exported %s, want %s", got, want)
	}
	l.command(t, "export", "bibtex", "Grace Murray").fails(t, "no researcher")
}
