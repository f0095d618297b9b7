package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gleaner-project/gleaner/internal/archive"
	"github.com/gleaner-project/gleaner/internal/citation"
)

const madeUp = "made up"

func loadPages(dir string) (pages []archive.Record, source string, err error) {
	files, err := filepath.Glob(filepath.Join(dir, "*.warc.gz"))
	if err != nil {
		return nil, "", err
	}
	for _, file := range files {
		if pages, err = appendHTML(pages, file); err != nil {
			return nil, "", fmt.Errorf("%s: %w", file, err)
		}
	}
	if len(pages) > 0 {
		return pages, "from " + dir, nil
	}
	for entries := range 40 {
		pages = append(pages, madeUpPage(entries))
	}
	return pages, madeUp, nil
}

func appendHTML(pages []archive.Record, name string) ([]archive.Record, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	for record, err := range archive.Read(file) {
		if err != nil {
			return nil, err
		}
		if strings.HasPrefix(record.ContentType, "text/html") {
			pages = append(pages, record)
		}
	}
	return pages, nil
}

func loadStrings(dir string) (texts []string, source string, err error) {
	examples, err := citation.ReadLabelled(dir, "dev")
	if errors.Is(err, fs.ErrNotExist) {
		for n := range 2000 {
			texts = append(texts, madeUpString(n))
		}
		return texts, madeUp, nil
	}
	for _, example := range examples {
		texts = append(texts, example.Text)
	}
	return texts, "from " + dir, err
}

func madeUpPage(entries int) archive.Record {
	body := []byte("<title>Ada Byron</title><h1>Ada Byron</h1><p>I am a professor at Northfield University.<h2>Publications</h2><ul>")
	for n := range entries {
		body = fmt.Appendf(body, "<li>%s [<a href=\"papers/%d.pdf\">pdf</a>]</li>\n", madeUpString(n), n)
	}
	return archive.Record{URL: "https://example.edu/~ada/", ContentType: "text/html; charset=utf-8", Body: body}
}

func madeUpString(n int) string {
	pick := func(choices ...string) string { return choices[n%len(choices)] }
	return fmt.Sprintf("A. Byron, %s and %s. %s %s for %s. %s, %d(%d):%d-%d, %d.",
		pick("C. Babbage", "M. Somerville", "A. De Morgan"), pick("L. Menabrea", "J. Herschel"),
		pick("Fast", "Robust", "Online", "Exact", "Sparse"), pick("methods", "bounds", "models", "tests", "codes", "games", "proofs"),
		pick("weaving patterns", "sums of powers", "tide tables", "punched cards"),
		pick("Journal of Engines", "Transactions on Looms", "Annals of Computing"), 1+n%61, 1+n%4, 1+n%900, 12+n%900, 1990+n%35)
}
