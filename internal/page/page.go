// Package page reads an HTML page: its text, its links, and where it sends its reader.
package page

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"github.com/gleaner-project/gleaner/internal/weburl"
)

const (
	maxLinks    = 50_000
	maxFrames   = 10
	maxHeadings = 50
	maxLabel    = 300 // bytes of a title, heading or anchor
)

// Page is what Gleaner reads from an HTML document. All its strings are valid UTF-8, and all its URLs absolute.
type Page struct {
	URL     string
	Title   string
	Heading string // the first <h1>
	Text    string // the visible text in order, a line for each block, without the title
	Links   []Link // in order, with repeats

	Headings    []string // <h1> to <h4> in order, the first maxHeadings that have text
	Description string   // the first description or og:description
	HasMailLink bool

	Refresh     string   // where a meta refresh redirects to
	Frames      []string // the content of a frameset, or of a page that is just an iframe
	CitationPDF string   // the citation_pdf_url of a page about one paper
	NoFollow    bool     // a robots meta tag asks that no link be followed

	HasScript   bool
	HasPassword bool // the page has a password field
}

// Link is a hyperlink or an embedded PDF.
type Link struct {
	URL      string
	Anchor   string // the link's text, or else its title or its image's description
	Embedded bool   // a PDF shown inside the page
}

var noFollow = regexp.MustCompile(`(?i)(^|[\s,])(nofollow|none)($|[\s,])`)

// Parse reads a page. Like a browser it accepts any bytes, so it fails only if the URL is not valid.
func Parse(url, contentType string, body []byte) (*Page, error) {
	doc, err := readDocument(url, contentType, body, false)
	if err != nil {
		return nil, err
	}
	return pageOf(doc, url, textOf(doc.root)), nil
}

func readDocument(url, contentType string, body []byte, allAttributes bool) (*document, error) {
	base, err := weburl.NewBase(url)
	if err != nil {
		return nil, fmt.Errorf("page %.200q: %w", url, err)
	}
	encoding, _, _ := charset.DetermineEncoding(body, contentType)
	doc := buildTree(encoding.NewDecoder().Reader(bytes.NewReader(body)), allAttributes)
	if href, err := base.Resolve(attribute(first(doc.having(atom.Base, "href")), "href")); err == nil {
		if declared, err := weburl.NewBase(href); err == nil {
			base = declared
		}
	}
	doc.base = base
	return doc, nil
}

func pageOf(doc *document, url, text string) *Page {
	p := &Page{
		URL:         strings.ToValidUTF8(url, "\uFFFD"),
		Title:       titleOf(doc),
		Heading:     labelOf(first(doc.all(atom.H1))),
		Text:        text,
		Headings:    headingsOf(doc),
		HasMailLink: slices.ContainsFunc(doc.all(atom.A), isMailLink),
		HasScript:   len(doc.all(atom.Script)) > 0,
		HasPassword: slices.ContainsFunc(doc.all(atom.Input), isPassword),
	}
	for _, meta := range doc.all(atom.Meta) {
		p.readMeta(meta, doc.base)
	}
	p.Links = linksOf(doc, doc.base)
	p.readFrames(doc, doc.base)
	return p
}

func isMailLink(a *html.Node) bool {
	scheme, _, found := strings.Cut(attribute(a, "href"), ":")
	return found && strings.EqualFold(scheme, "mailto")
}

func isPassword(input *html.Node) bool {
	return strings.EqualFold(attribute(input, "type"), "password")
}

func titleOf(doc *document) string {
	for _, title := range doc.all(atom.Title) {
		if !inside(title, "svg") {
			return labelOf(title)
		}
	}
	return ""
}

func headingsOf(doc *document) []string {
	var texts []string
	for _, heading := range doc.all(atom.H1, atom.H2, atom.H3, atom.H4) {
		if text := labelOf(heading); text != "" {
			if texts = append(texts, text); len(texts) == maxHeadings {
				break
			}
		}
	}
	return texts
}

func (p *Page) readMeta(meta *html.Node, base *weburl.Base) {
	content := strings.TrimSpace(attribute(meta, "content"))
	switch name := attribute(meta, "name"); {
	case content == "":
	case strings.EqualFold(strings.TrimSpace(attribute(meta, "http-equiv")), "refresh"):
		if p.Refresh == "" && !inside(meta, "noscript") {
			p.Refresh = p.redirectOf(content, base)
		}
	case strings.EqualFold(name, "description"), strings.EqualFold(attribute(meta, "property"), "og:description"):
		if p.Description == "" {
			p.Description = label(content)
		}
	case strings.EqualFold(name, "robots"), strings.EqualFold(name, "gleaner"):
		p.NoFollow = p.NoFollow || noFollow.MatchString(content)
	case strings.EqualFold(name, "citation_pdf_url"), strings.EqualFold(name, "bepress_citation_pdf_url"):
		if url, err := base.Resolve(content); err == nil && p.CitationPDF == "" {
			p.CitationPDF = url
		}
	}
}
