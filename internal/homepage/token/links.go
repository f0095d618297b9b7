package token

import (
	"math/bits"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gleaner-project/gleaner/internal/page"
)

const (
	maxLinksRead   = 300
	maxAnchorBytes = 24
	maxOwnLinks    = 12
	maxOtherSites  = 24
)

// links yields the page's size, how it links within its host, and the other sites that it links to.
// A menu shows which page it is on: on a homepage, "Home" leads to the page itself.
func (e *emitter) links(p *page.Page) {
	e.names = namesOf(p)
	e.magnitude("text", len(p.Text)/100)
	e.magnitude("links", len(p.Links))
	if p.HasMailLink {
		e.mark("<mail>")
	}
	host, place := locate(p.URL)
	var seen, others []string
	documents := 0
	for _, link := range p.Links[:min(len(p.Links), maxLinksRead)] {
		switch linkHost, linkPlace := locate(link.URL); {
		case strings.HasSuffix(linkPlace, ".pdf"):
			documents++
		case linkHost != host:
			if site := siteWord(linkHost); len(others) < maxOtherSites && !slices.Contains(others, site) {
				others = append(others, site)
			}
		case len(seen) < maxOwnLinks && !slices.Contains(seen, linkPlace):
			seen = append(seen, linkPlace)
			e.mark(direction(place, linkPlace))
			e.words(link.Anchor[:min(len(link.Anchor), maxAnchorBytes)])
		}
	}
	e.magnitude("pdfs", documents)
	for _, site := range others {
		e.mark("<away>")
		e.words(site)
	}
}

func (e *emitter) magnitude(name string, count int) {
	const largest = 8
	e.mark("<" + name + strconv.Itoa(min(bits.Len(uint(count)), largest)) + ">")
}

// locate parts an absolute URL into its host, and a path that is the same for the usual spellings.
func locate(address string) (host, place string) {
	_, rest, _ := strings.Cut(address, "://")
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	host, place, _ = strings.Cut(strings.ToLower(rest), "/")
	if folder, file := path.Split(place); isIndex(file) {
		place = folder
	}
	return strings.TrimPrefix(host, "www."), strings.TrimSuffix("/"+place, "/")
}

func direction(from, to string) string {
	switch {
	case from == to:
		return "<self>"
	case strings.HasPrefix(to, from+"/"):
		return "<down>"
	case strings.HasPrefix(from, to+"/"):
		return "<up>"
	default:
		return "<beside>"
	}
}

// siteWord keeps the first label of a host, such as "scholar" or "orcid".
func siteWord(host string) string {
	first, _, _ := strings.Cut(host, ".")
	return first
}
