package labels

import (
	"crypto/sha256"
	"encoding/binary"
	"regexp"
	"strings"

	"github.com/gleaner-project/gleaner/internal/audit"
	"github.com/gleaner-project/gleaner/internal/weburl"
)

// Use is what a labelled page is for.
type Use string

// The uses.
const (
	// Train pages are fitted to.
	Train Use = "train"
	// Dev pages choose among the models of one training.
	Dev Use = "dev"
	// HeldOut pages compare finished models.
	HeldOut Use = "held-out"
	// Audit pages measure live precision.
	Audit Use = "audit"
)

// UseOf is Audit for a page of the audit sample. Of the other pages, it holds out those of 20% of all sites, and gives
// those of 10% to Dev. It must never change, or a model would be judged on pages that it has learned.
func UseOf(url string) Use {
	if audit.Sampled(url) {
		return Audit
	}
	switch hash("gleaner-use "+Site(url)) % 10 {
	case 0, 1:
		return HeldOut
	case 2:
		return Dev
	default:
		return Train
	}
}

func hash(text string) uint64 {
	sum := sha256.Sum256([]byte(text))
	return binary.LittleEndian.Uint64(sum[:])
}

// Site has patterns of its own, since those that scope a crawl are free to improve.
var (
	staffFolder = regexp.MustCompile(`^(people|persons?|personen|personnel|staff|faculty|members?|membres|team|equipe|profiles?|` +
		`directory|students?|researchers?|users?|u|homes|homepages|perso|mitarbeiter|~)$`)
	pageExtension = regexp.MustCompile(`\.([sxp]?html?|php\d?|aspx?|jsp|cfm|cgi)$`)
)

// Site groups one person's pages. It is the host, without "www.", and on a shared server the account's folder too:
// cs.example.edu/~ada, example.edu/people/ada, sites.google.com/view/ada.
func Site(url string) string {
	address, _, _ := strings.Cut(strings.ToLower(weburl.Key(url)), "?")
	host := weburl.Host(url)
	segments := strings.FieldsFunc(address, func(c rune) bool { return c == '/' })[1:]
	site := strings.Join(append([]string{host}, segments[:accountDepth(host, segments)]...), "/")
	if site == host {
		return host
	}
	return pageExtension.ReplaceAllString(site, "")
}

// accountDepth is how many leading segments of a path name an account, or 0.
func accountDepth(host string, segments []string) int {
	if host == "sites.google.com" {
		if len(segments) > 2 && segments[0] == "a" {
			return 3 // /a/example.edu/name
		}
		return min(2, len(segments))
	}
	amongStaff := false
	for i, segment := range segments {
		switch {
		case staffFolder.MatchString(segment):
			amongStaff = true
		case strings.HasPrefix(segment, "~"), amongStaff && len(segment) > 1: // and not the initial in /users/a/adams
			return i + 1
		}
	}
	return 0
}
