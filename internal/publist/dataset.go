package publist

import (
	"errors"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/archive"
	"github.com/gleaner-project/gleaner/internal/datafolder"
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
	labels := map[string][]Gold{}
	err = datafolder.Rows(filepath.Join(dir, "pages.jsonl"), func(row struct{ URL, Split, Kind string }) error {
		_, known := labelled[row.URL]
		if !known && strings.EqualFold(row.Split, split) && isListless(row.URL, pagekind.Kind(row.Kind)) {
			labels[row.URL] = nil
		}
		return nil
	})
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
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
	type row struct {
		URL, Split   string
		Publications []Gold
	}
	labels := map[string][]Gold{}
	return labels, datafolder.Rows(filepath.Join(dir, "publications.jsonl"), func(r row) error {
		if r.URL == "" || slices.ContainsFunc(r.Publications, func(g Gold) bool { return g.Text == "" }) {
			return errors.New("a row needs a url, and each of its publications a text")
		}
		if strings.EqualFold(r.Split, split) {
			labels[r.URL] = r.Publications
		}
		return nil
	})
}

func readPages(dir, split string, labels map[string][]Gold) ([]Example, error) {
	return datafolder.Pages(dir, split, labels, func(record archive.Record, gold []Gold) (Example, error) {
		return NewExample(record.URL, record.ContentType, record.Body, gold)
	})
}
