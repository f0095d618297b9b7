// Package institution finds the institution that a host belongs to, in lists that the user brings.
package institution

import (
	"fmt"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/gleaner-project/gleaner/internal/weburl"
)

// Institution is an entry of a list.
type Institution struct {
	Name string
	// Country is a two-letter code if the list has those, or else what the list calls the country.
	Country string
	// Domain is the listed domain that the host is in.
	Domain string
}

// List maps domains to institutions. A nil List knows none.
type List struct{ byDomain map[string]Institution }

// Load reads lists in the formats that docs/profiles.md describes. Where two have a domain, the first counts.
func Load(paths ...string) (*List, error) {
	list := &List{byDomain: map[string]Institution{}}
	for _, path := range paths {
		found, err := read(path)
		if err != nil {
			return nil, fmt.Errorf("list of institutions: %w", err)
		}
		for _, entry := range found {
			if _, taken := list.byDomain[entry.Domain]; !taken {
				list.byDomain[entry.Domain] = entry
			}
		}
	}
	return list, nil
}

// Of returns the institution with the longest domain that the host is in.
func (l *List) Of(host string) (Institution, bool) {
	if l == nil {
		return Institution{}, false
	}
	host = hostOf(host)
	for domain := host; domain != ""; _, domain, _ = strings.Cut(domain, ".") {
		if isShared(domain) {
			break
		}
		if found, ok := l.byDomain[domain]; ok {
			return found, true
		}
	}
	return Institution{}, false
}

// hostOf returns the host of a URL or a bare domain, in lower-case ASCII and without "www.", or "" if it has none.
func hostOf(address string) string {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	url, err := weburl.Parse(address)
	if err != nil {
		return ""
	}
	return weburl.Host(url)
}

// isShared reports whether anybody can have a page in a domain: it is a public suffix, such as ac.uk and github.io,
// or a host that gives out paths or subdomains without being on the Public Suffix List.
func isShared(domain string) bool {
	switch domain {
	case "sites.google.com", "scholar.google.com", "googlepages.com", "github.com", "gitlab.com", "wordpress.com", "weebly.com",
		"wix.com", "tripod.com", "geocities.com", "angelfire.com", "webs.com", "medium.com", "facebook.com", "linkedin.com",
		"twitter.com", "x.com", "academia.edu", "researchgate.net", "orcid.org", "dblp.org", "wikipedia.org", "archive.org":
		return true
	default:
		suffix, _ := publicsuffix.PublicSuffix(domain)
		return suffix == domain
	}
}
