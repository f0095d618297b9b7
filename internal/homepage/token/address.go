package token

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gleaner-project/gleaner/internal/page"
)

const (
	// longSegment is the paper's limit for a "long word", which is usually the title of a post or a paper.
	longSegment = 30
	// maxDepth is the depth from which all paths look alike.
	maxDepth = 4
	// maxSegments is how many segments are read, counted from the end, which says most about a page.
	maxSegments = 6
)

// address yields a site's name, and the path from there. The site is the first label of the host or, on a shared
// server, the folder of a person, so that a page reads much the same at name.example.org, /~name/ and /people/name.
func (e *emitter) address(p *page.Page) {
	u, err := url.Parse(strings.ToLower(p.URL))
	if err != nil || u.Host == "" {
		return // A file's place on a disk says nothing about it.
	}
	segments := strings.FieldsFunc(u.Path, func(r rune) bool { return r == '/' })
	if n := len(segments); n > 0 && isIndex(segments[n-1]) {
		segments = segments[:n-1]
	} else if n > 0 {
		segments[n-1] = pageExtension.ReplaceAllString(segments[n-1], "")
	}
	site, _, _ := strings.Cut(strings.TrimPrefix(u.Hostname(), "www."), ".")
	if own := ownFolder(segments); own >= 0 {
		if !isUser(segments[own]) {
			e.mark("<listed>")
			e.words(segments[own-1])
		}
		site, segments = strings.TrimPrefix(segments[own], "~"), segments[own+1:]
	}
	titled := namesOf(p)
	e.mark("<site>")
	e.part(site, titled)
	previous := site
	for _, segment := range segments[max(0, len(segments)-maxSegments):] {
		e.mark("</>")
		if segment == previous {
			e.mark("<again>")
		} else {
			e.part(segment, titled)
		}
		previous = segment
	}
	if u.RawQuery != "" {
		e.mark("<query>")
	}
	e.mark("<end>")
	e.mark("<depth" + strconv.Itoa(min(len(segments), maxDepth)) + ">")
}

var (
	pageExtension = regexp.MustCompile(`\.([sx]?html?|php\d?|aspx?|jsp|cfm)$`)
	// peopleFolder holds a page or a folder for each of many people.
	peopleFolder = regexp.MustCompile(`^(people|persons?|personen|personnel|perso|personal|staff|faculty|members?|membres|team|` +
		`profiles?|directory|students|grads|researchers?|users?|u|homes?|homepages?|mitarbeiter|site|view)$`)
)

// ownFolder returns the index of the segment that names a person, or -1.
func ownFolder(segments []string) int {
	if user := slices.IndexFunc(segments, isUser); user >= 0 {
		return user
	}
	own := 1 + slices.IndexFunc(segments, peopleFolder.MatchString)
	// The folders may be nested, or sorted by initial.
	for own > 0 && own < len(segments) && (peopleFolder.MatchString(segments[own]) || len(segments[own]) == 1) {
		own++
	}
	if own == 0 || own == len(segments) {
		return -1
	}
	return own
}

func (e *emitter) part(text string, titled names) {
	if len(text) > longSegment {
		e.mark("<long>")
		return
	}
	e.words(text)
	if titled.spelledIn(text) {
		e.mark("<titled>")
	}
}

func isUser(segment string) bool { return strings.HasPrefix(segment, "~") }

func isIndex(segment string) bool {
	name := strings.TrimSuffix(segment, path.Ext(segment))
	return name == "index" || name == "default"
}
