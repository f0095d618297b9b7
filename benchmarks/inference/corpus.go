package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/archive"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/page"
)

// corpus is the same pages at each stage of their way to the network.
type corpus struct {
	source  string
	records []archive.Record
	pages   []*page.Page
	tokens  []model.Encoded
}

func (c corpus) String() string {
	var total int
	for _, encoded := range c.tokens {
		for _, ids := range encoded {
			total += len(ids)
		}
	}
	return fmt.Sprintf("%d %s, %d tokens a page on average", len(c.pages), c.source, total/len(c.pages))
}

func loadCorpus(dir string, m *model.Model) (corpus, error) {
	c := corpus{source: "pages from " + dir}
	files, err := filepath.Glob(filepath.Join(dir, "*.warc.gz"))
	if err != nil {
		return c, err
	}
	for _, file := range files {
		records, err := readHTML(file)
		if err != nil {
			return c, fmt.Errorf("%s: %w", file, err)
		}
		c.records = append(c.records, records...)
	}
	if len(c.records) == 0 {
		c.source, c.records = "made-up pages", makeUp(m)
	}
	if c.pages, err = parse(c.records); err != nil {
		return c, err
	}
	for _, p := range c.pages {
		c.tokens = append(c.tokens, m.Encode(p))
	}
	return c, nil
}

func readHTML(name string) ([]archive.Record, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var records []archive.Record
	for record, err := range archive.Read(file) {
		if err != nil {
			return nil, err
		}
		if strings.HasPrefix(record.ContentType, "text/html") {
			records = append(records, record)
		}
	}
	return records, nil
}

// makeUp writes pages of the model's own words, with the skewed frequencies that words have.
func makeUp(m *model.Model) []archive.Record {
	longest := slices.MaxFunc(m.Branches, func(a, b *model.Branch) int { return a.MaxTokens - b.MaxTokens })
	words := append([]string{"unheard"}, longest.Vocabulary.Words()...)
	random := rand.New(rand.NewPCG(1, 1))
	zipf := rand.NewZipf(random, 1.1, 2, uint64(len(words)-1))
	records := make([]archive.Record, 1024)
	for i := range records {
		body := []byte("<p>")
		for range 1 + random.IntN(1000) {
			body = fmt.Append(body, strings.Trim(words[zipf.Uint64()], "<>"), " ")
		}
		records[i] = archive.Record{URL: fmt.Sprintf("https://example.edu/%d/", i), ContentType: "text/html; charset=utf-8", Body: body}
	}
	return records
}

func parse(records []archive.Record) ([]*page.Page, error) {
	pages := make([]*page.Page, len(records))
	for i, r := range records {
		var err error
		if pages[i], err = page.Parse(r.URL, r.ContentType, r.Body); err != nil {
			return nil, err
		}
	}
	return pages, nil
}
