// Package dataset reads the labelled pages that homepage models are fitted to and scored on.
package dataset

import (
	"net/url"
	"slices"

	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// Source names a data set. Training gives each its own share of a batch.
type Source string

// The sources. Faculty and AMiner have text or URLs, but mostly no HTML.
const (
	Web     Source = "web"
	WebKB   Source = "webkb"
	Faculty Source = "faculty"
	AMiner  Source = "aminer"
	// Crawl is a library's own pages, from its topics.
	Crawl Source = "crawl"
)

// Example is a page, with its label if it has one.
type Example struct {
	Page *page.Page
	// Kind is empty for a page without a label, and may be pagekind.NotHomepage.
	Kind pagekind.Kind
	// Site groups pages that are alike, which are weighed and held out together.
	Site   string
	Source Source
	// Body is what Page was parsed from; nil if the source has no HTML.
	Body        []byte
	ContentType string
}

// New parses a page. Its site is its host.
func New(source Source, address, contentType string, body []byte, kind pagekind.Kind) (Example, error) {
	p, err := page.Parse(address, contentType, body)
	if err != nil {
		return Example{}, err
	}
	u, err := url.Parse(p.URL)
	if err != nil {
		return Example{}, err
	}
	return Example{Page: p, Kind: kind, Site: u.Hostname(), Source: source, Body: body, ContentType: contentType}, nil
}

// Homepage reports whether the page is labelled as one.
func (e Example) Homepage() bool { return e.Kind == pagekind.Homepage }

// Only returns the examples that keep accepts.
func Only(examples []Example, keep func(Example) bool) []Example {
	return slices.DeleteFunc(slices.Clone(examples), func(e Example) bool { return !keep(e) })
}

// Pages returns the examples' pages.
func Pages(examples []Example) []*page.Page {
	pages := make([]*page.Page, len(examples))
	for i, e := range examples {
		pages[i] = e.Page
	}
	return pages
}
