//go:build linux

package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func wantHomepages(hosts string, want ...string) func(*testing.T, *library) {
	return func(t *testing.T, l *library) {
		t.Helper()
		l.wantRows(t, "SELECT url FROM homepages WHERE host LIKE '"+hosts+"'", want...)
	}
}

func TestPages(t *testing.T) {
	t.Parallel()
	twin := homepage("Tess Twin", "/a.pdf")
	crawlHazards(t, []hazard{{
		name: "a meta refresh is a redirect, attributes in any order",
		urls: []string{"http://refresh.example.org/"},
		site: site{
			"http://refresh.example.org/":          markup(`<META CONTENT="0; URL='/~me/'" HTTP-EQUIV="Refresh">`),
			"http://refresh.example.org/~me/":      homepage("Rae Fresh", "a.pdf"),
			"http://refresh.example.org/~me/a.pdf": paper,
		},
		outcomes:  map[string]string{"http://refresh.example.org/": "redirected"},
		documents: []string{"http://refresh.example.org/~me/a.pdf"},
		check:     wantHomepages("refresh.example.org", "http://refresh.example.org/~me/"),
	}, {
		name: "a meta refresh in noscript is ignored",
		urls: []string{"http://noscript.example.org/"},
		site: site{"http://noscript.example.org/": markup(
			`<noscript><meta http-equiv="refresh" content="0; url=/plain.html"></noscript>` + homepageHTML("Noa Script"))},
		outcomes:  map[string]string{"http://noscript.example.org/": "fetched"},
		untouched: []string{"http://noscript.example.org/plain.html"},
	}, {
		name: "a frameset's frames are classified and crawled",
		urls: []string{"http://frames.example.org/"},
		site: site{
			"http://frames.example.org/":          markup(`<frameset cols="20%,*"><frame src="menu.html"><frame src="main.html"></frameset>`),
			"http://frames.example.org/menu.html": page("list.html"),
			"http://frames.example.org/main.html": homepage("Fran Mes"),
			"http://frames.example.org/list.html": page("a.pdf"),
			"http://frames.example.org/a.pdf":     paper,
		},
		outcomes:  map[string]string{"http://frames.example.org/": "frameset"},
		documents: []string{"http://frames.example.org/a.pdf"},
		check: func(t *testing.T, l *library) {
			l.wantRows(t, "SELECT homepage FROM pages WHERE url = 'http://frames.example.org/main.html'", "true")
		},
	}, {
		name:  "a relative base is resolved against the page",
		seeds: []string{"http://base.example.org/~me/home/"},
		site: site{
			"http://base.example.org/~me/home/":       markup(`<base href="../files/"><p>My papers` + anchors("a.pdf")),
			"http://base.example.org/~me/files/a.pdf": paper,
		},
		documents: []string{"http://base.example.org/~me/files/a.pdf"},
	}, {
		name:  "a charset declared only in a meta tag",
		seeds: []string{"http://gb.example.org/", "http://latin.example.org/"},
		site: site{
			"http://gb.example.org/": markup("<meta http-equiv=Content-Type content='text/html; charset=gb2312'>" +
				"<title>\xcd\xf5\xce\xb0</title><a href=a.html>\xc2\xdb\xce\xc4</a>"),
			"http://latin.example.org/": markup("<meta charset=iso-8859-1><title>Ren\xe9e M\xfcller</title><a href=a.html>Th\xe8se</a>"),
		},
		check: func(t *testing.T, l *library) {
			l.wantRows(t, "SELECT title, anchor FROM pages JOIN links ON url = from_url WHERE host IN ('gb.example.org', 'latin.example.org')",
				"王伟\t论文", "Renée Müller\tThèse")
		},
	}, {
		name:  "odd links are resolved as a browser does, and encoded once",
		seeds: []string{"http://odd.example.org/"},
		site: site{
			"http://odd.example.org/": serve("text/html; charset=utf-8",
				anchors("my paper.pdf", "already%20done.pdf", "thèse.pdf", "./part:1.pdf", `files\b.pdf`, " \n padded.pdf ")),
			"http://odd.example.org/my%20paper.pdf":     paper,
			"http://odd.example.org/already%20done.pdf": paper,
			"http://odd.example.org/th%C3%A8se.pdf":     paper,
			"http://odd.example.org/part:1.pdf":         paper,
			"http://odd.example.org/files/b.pdf":        paper,
			"http://odd.example.org/padded.pdf":         paper,
		},
		documents: []string{
			"http://odd.example.org/my%20paper.pdf", "http://odd.example.org/already%20done.pdf", "http://odd.example.org/th%C3%A8se.pdf",
			"http://odd.example.org/part:1.pdf", "http://odd.example.org/files/b.pdf", "http://odd.example.org/padded.pdf",
		},
	}, {
		name: "many spellings of a page are one homepage",
		urls: []string{
			"http://twin.example.org/", "https://twin.example.org/", "http://www.twin.example.org/", "http://twin.example.org/index.html",
			"http://twin.example.org/#bio", "http://twin.example.org/?utm_source=mail&fbclid=1", "http://TWIN.example.org:80/",
		},
		site: site{
			"http://twin.example.org/": twin, "https://twin.example.org/": twin,
			"http://www.twin.example.org/": twin, "http://twin.example.org/index.html": twin,
		},
		check: func(t *testing.T, l *library) {
			l.wantRows(t, "SELECT title FROM homepages WHERE host LIKE '%twin.example.org'", "Tess Twin")
		},
	}, {
		name: "a redirect from http to https and www is one homepage, and its site is crawled",
		urls: []string{"http://secure.example.org/"},
		site: site{
			"http://secure.example.org/":               redirect("https://secure.example.org/"),
			"https://secure.example.org/":              redirect("https://www.secure.example.org/"),
			"https://www.secure.example.org/":          homepage("Sam Secure", "http://secure.example.org/list.html"),
			"http://secure.example.org/list.html":      redirect("https://www.secure.example.org/list.html"),
			"https://www.secure.example.org/list.html": page("a.pdf"),
			"https://www.secure.example.org/a.pdf":     paper,
		},
		outcomes:  map[string]string{"http://secure.example.org/": "redirected", "https://www.secure.example.org/": "fetched"},
		documents: []string{"https://www.secure.example.org/a.pdf"},
		check:     wantHomepages("%secure.example.org", "https://www.secure.example.org/"),
	}, {
		name: "a page that is empty without JavaScript is not classified",
		urls: []string{"http://app.example.org/"},
		site: site{"http://app.example.org/": markup(
			`<title>Ada App</title><noscript>You need to enable JavaScript to run this app.</noscript><div id=root></div><script src=app.js></script>`)},
		outcomes: map[string]string{"http://app.example.org/": "needs-javascript"},
		check: func(t *testing.T, l *library) {
			l.wantRows(t, "SELECT url FROM pages WHERE host = 'app.example.org'")
		},
	}, {
		name:  "a page over the broker's limit goes by reference, and is read to its end",
		seeds: []string{"http://long.example.org/"},
		site: site{
			"http://long.example.org/":         markup(strings.Repeat("<p>One more line that compresses well.\n", 60_000) + anchors("last.pdf")),
			"http://long.example.org/last.pdf": paper,
		},
		documents: []string{"http://long.example.org/last.pdf"},
		check: func(t *testing.T, l *library) {
			l.wantRows(t, "SELECT size > 2000000 FROM fetches JOIN pages USING (url) WHERE url = 'http://long.example.org/'", "1")
			large := 0
			must(t, filepath.Walk(filepath.Join(l.data, "blobs"), func(path string, _ fs.FileInfo, err error) error {
				if blob, _ := os.ReadFile(path); strings.Contains(string(blob), "One more line that compresses well.") {
					large++
				}
				return err
			}))
			if large == 0 {
				t.Error("the page is not in the blob store")
			}
		},
	}})
}
