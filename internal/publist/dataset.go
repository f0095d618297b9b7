package publist

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/archive"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// Example is a page with all its publication strings, of which it may have none.
type Example struct {
	Tree *page.Tree
	// Site groups pages that are alike, which are held out together.
	Site string
	Gold []Gold
	// Body is what Tree was parsed from.
	Body        []byte
	ContentType string
}

// Gold is a labelled publication string. Its Span is empty if the page does not have its words.
type Gold struct {
	Text      string `json:"text"`
	Title     string `json:"title"`
	Multiline bool   `json:"multiline"`
	Span      `json:"-"`
}

// NewExample parses a page and finds its labelled strings in it.
func NewExample(address, contentType string, body []byte, gold []Gold) (Example, error) {
	t, err := page.ParseTree(address, contentType, body)
	if err != nil {
		return Example{}, err
	}
	u, err := url.Parse(t.URL)
	if err != nil {
		return Example{}, err
	}
	return Example{Tree: t, Site: u.Hostname(), Gold: align(t, gold), Body: body, ContentType: contentType}, nil
}

// ReadWeb reads one split from a folder with publications.jsonl (url, split, publications) and SPLIT-*.warc.gz files.
func ReadWeb(dir, split string) ([]Example, error) {
	labels, err := readLabels(dir, split)
	if err != nil {
		return nil, err
	}
	return readPages(dir, split, labels)
}

// ReadListless reads the pages of a split that publications.jsonl leaves out and that, by their kind in pages.jsonl,
// should list no publications. Without a pages.jsonl there are none.
func ReadListless(dir, split string) ([]Example, error) {
	labelled, err := readLabels(dir, split)
	if err != nil {
		return nil, err
	}
	rows, err := readRows[struct{ URL, Split, Kind string }](filepath.Join(dir, "pages.jsonl"))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	labels := map[string][]Gold{}
	for _, row := range rows {
		_, known := labelled[row.URL]
		if !known && strings.EqualFold(row.Split, split) && isListless(row.URL, pagekind.Kind(row.Kind)) {
			labels[row.URL] = nil
		}
	}
	return readPages(dir, split, labels)
}

// isListless is true of courses, events, portfolios and blogs, and of a researcher's page of talks, service or the like.
func isListless(address string, kind pagekind.Kind) bool {
	if kind == pagekind.PersonalSubpage {
		t := topicOf(path.Base(address))
		return t&otherLists != 0 && t&(topicPublications|topicResearch) == 0
	}
	return kind == pagekind.Course || kind == pagekind.Event || kind == pagekind.Portfolio || kind == pagekind.Blog
}

func readLabels(dir, split string) (map[string][]Gold, error) {
	path := filepath.Join(dir, "publications.jsonl")
	rows, err := readRows[struct {
		URL, Split   string
		Publications []Gold
	}](path)
	if err != nil {
		return nil, err
	}
	labels := map[string][]Gold{}
	for i, row := range rows {
		if row.URL == "" || slices.ContainsFunc(row.Publications, func(g Gold) bool { return g.Text == "" }) {
			return nil, fmt.Errorf("%s, row %d: a row needs a url, and each of its publications a text", path, i+1)
		}
		if strings.EqualFold(row.Split, split) {
			labels[row.URL] = row.Publications
		}
	}
	return labels, nil
}

func readRows[Row any](path string) ([]Row, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()

	var rows []Row
	for decoder := json.NewDecoder(file); ; {
		var row Row
		if err := decoder.Decode(&row); errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s, row %d: %w", path, len(rows)+1, err)
		}
		rows = append(rows, row)
	}
}

// readPages returns the page for each label, and empties labels.
func readPages(dir, split string, labels map[string][]Gold) ([]Example, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var examples []Example
	for _, entry := range entries {
		if name := entry.Name(); len(labels) > 0 && strings.HasPrefix(name, split+"-") && strings.HasSuffix(name, ".warc.gz") {
			found, err := takeLabelled(filepath.Join(dir, name), labels)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", filepath.Join(dir, name), err)
			}
			examples = append(examples, found...)
		}
	}
	if len(labels) > 0 {
		missing := slices.Min(slices.Collect(maps.Keys(labels)))
		return nil, fmt.Errorf("%s: %d labelled pages, such as %s, are in no %s-*.warc.gz", dir, len(labels), missing, split)
	}
	return examples, nil
}

func takeLabelled(path string, labels map[string][]Gold) ([]Example, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()

	var examples []Example
	for record, err := range archive.Read(file) {
		if err != nil {
			return nil, err
		}
		if gold, ok := labels[record.URL]; ok {
			delete(labels, record.URL)
			e, err := NewExample(record.URL, record.ContentType, record.Body, gold)
			if err != nil {
				return nil, err
			}
			examples = append(examples, e)
		}
	}
	return examples, nil
}
