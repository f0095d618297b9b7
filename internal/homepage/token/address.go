package token

import (
	"net/url"
	"path"
	"regexp"
	"slices"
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

// address yields the first label of the host, and the path. A site under /~name/ gives the same tokens as one at
// name.example.org, and a part that spells a name from the page's title is marked, wherever it stands.
func (e *emitter) address(p *page.Page) {
	u, err := url.Parse(strings.ToLower(p.URL))
	if err != nil || u.Host == "" {
		return // A file's place on a disk says nothing about it.
	}
	site, _, _ := strings.Cut(strings.TrimPrefix(u.Hostname(), "www."), ".")
	segments := strings.FieldsFunc(u.Path, func(r rune) bool { return r == '/' })
	if n := len(segments); n > 0 && isIndex(segments[n-1]) {
		segments = segments[:n-1]
	}
	if user := slices.IndexFunc(segments, isUser); user >= 0 {
		site, segments = segments[user], segments[user+1:]
	}
	titled := namesOf(p)
	e.mark("<site>")
	e.part(site, titled)
	for _, segment := range segments[max(0, len(segments)-maxSegments):] {
		e.mark("</>")
		e.part(pageExtension.ReplaceAllString(segment, ""), titled)
	}
	if u.RawQuery != "" {
		e.mark("<query>")
	}
	e.mark("<end>")
	e.mark(depths[min(len(segments), maxDepth)])
}

var (
	depths        = [maxDepth + 1]string{"<depth0>", "<depth1>", "<depth2>", "<depth3>", "<depth4>"}
	pageExtension = regexp.MustCompile(`\.([sx]?html?|php\d?|aspx?|jsp|cfm)$`)
)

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
