package evaluate

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/datafolder"
	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

type object = map[string]any

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func labelled(url string, kind pagekind.Kind) dataset.Example {
	return dataset.Example{Page: &page.Page{URL: url}, Kind: kind, Source: dataset.Web}
}

func lines(t *testing.T, rows ...object) string {
	t.Helper()
	var text strings.Builder
	must(t, writeLines(&text, rows...))
	return text.String()
}

func save(t *testing.T, dir, name, text string) string {
	t.Helper()
	data := []byte(text)
	if strings.HasSuffix(name, ".gz") {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, err := w.Write(data)
		must(t, err)
		must(t, w.Close())
		data = packed.Bytes()
	}
	path := filepath.Join(dir, name)
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

func prose(topic string) string {
	return "<html><p>" + strings.Repeat("This is about the "+topic+" and all that there is to it. ", 6)
}

func capture(url, body string) string {
	block := "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + body
	return fmt.Sprintf("WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: %s\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", url, len(block), block)
}

// newJob has data in every format. Each site has a homepage and a course, which one word tells apart.
// There are 12 sites in train, 4 in dev, and 3 without labels, such as https://dev0.example.org/.
func newJob(t *testing.T) Job {
	t.Helper()
	f := dataset.Folders{Web: t.TempDir(), WebKB: t.TempDir(), Faculty: t.TempDir(), AMiner: t.TempDir()}
	var web, webkb, bios, others []object
	for split, sites := range map[string]int{"train": 12, "dev": 4, "unlabelled": 3} {
		warc := capture("https://example.org/paper.pdf", "%PDF-1.4")
		for i := range sites {
			site, old := fmt.Sprintf("https://%s%d.example.org/", split, i), fmt.Sprintf("http://%s%d.example.edu/", split, i)
			warc += capture(site, prose("professor")) + capture(site+"course", prose("syllabus"))
			if split == "unlabelled" {
				continue
			}
			web = append(web, object{"url": site, "split": split, "kind": "homepage"}, object{"url": site + "course", "split": split, "kind": "course"})
			webkb = append(webkb,
				object{"url": old + "~ada/", "split": split, "html": prose("professor"), "label": "homepage"},
				object{"url": old + "course", "split": split, "html": prose("syllabus"), "label": "other", "source_label": "course"})
			bios = append(bios, object{"url": old + "bio", "split": split, "text": "A professor.", "group": old})
			others = append(others, object{"url": old + "all", "split": split, "html": prose("staff"), "label": "other", "group": old})
		}
		save(t, f.Web, split+"-00.warc.gz", warc)
	}
	save(t, f.Web, "pages.jsonl", lines(t, web...))
	save(t, f.WebKB, "pages.jsonl.gz", lines(t, webkb...))
	save(t, f.Faculty, "bios.jsonl.gz", lines(t, bios...))
	save(t, f.Faculty, "directories.jsonl.gz", lines(t, others...))
	save(t, f.Faculty, "crawl-negatives.jsonl.gz", lines(t, others...))
	save(t, f.AMiner, "urls.jsonl.gz", lines(t, others...))

	wordNet := t.TempDir()
	for _, part := range []string{"noun", "verb", "adj", "adv"} {
		save(t, wordNet, "index."+part, "course n 1\n")
		save(t, wordNet, part+".exc", "")
	}
	return Job{
		Folders: f, Settings: Settings{Seed: 1, WordNet: wordNet, XLA: "xla:/no/plugin.so"}, Errors: 3,
		ReadModel: func(_ context.Context, path string) ([]byte, error) { return os.ReadFile(path) },
	}
}

func output(t *testing.T, j Job) (results, log string, err error) {
	t.Helper()
	var resultsText, logText strings.Builder
	j.Results, j.Log = &resultsText, &logText
	err = j.Run(t.Context())
	return resultsText.String(), logText.String(), err
}

func rowsOf[Row any](t *testing.T, j Job) (rows []Row, log string) {
	t.Helper()
	j.JSON = true
	text, log, err := output(t, j)
	must(t, err)
	must(t, datafolder.Decode(strings.NewReader(text), func(row Row) error {
		rows = append(rows, row)
		return nil
	}))
	return rows, log
}
