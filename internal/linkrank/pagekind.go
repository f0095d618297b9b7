package linkrank

import (
	neturl "net/url"
	"strings"

	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// IsAside reports whether the files and pages below a page of this kind are seldom its owner's papers.
func IsAside(kind pagekind.Kind) bool {
	return kind == pagekind.Course || kind == pagekind.Event || kind == pagekind.Blog
}

// source is the page whose links are ranked.
type source struct {
	kind pagekind.Kind
	at   target
}

func newSource(p *page.Page, kind pagekind.Kind) source {
	s := source{kind: kind}
	if u, err := neturl.Parse(p.URL); err == nil {
		s.at = newTarget(u, "")
	}
	return s
}

// priority weighs a link by the kind of page that it is on. The kind is only a guess, so it changes nothing but the order.
func (s source) priority(link Link, to target) int {
	switch {
	case IsAside(s.kind) && link.Priority < priorityPublications:
		return link.Priority / 2
	case s.kind != pagekind.Publications:
		return link.Priority
	case link.Kind == MaybeDocument:
		return priorityListed
	case link.Kind != Page || link.Priority == priorityTrap || to.host != s.at.host:
		return link.Priority
	case s.continuesAt(to):
		return priorityPublications
	case s.holds(to):
		return max(link.Priority, priorityRecord)
	default:
		return link.Priority
	}
}

// continuesAt reports whether a link leads to another part of the same list.
func (s source) continuesAt(to target) bool {
	return pagingAnchor.MatchString(to.anchor) || to.path == s.at.path && pagingQuery.MatchString(to.query) ||
		s.holds(to) && listPart.MatchString(to.name)
}

// holds reports whether a link leads into the folder that is named as the page is. A site's root holds nothing.
func (s source) holds(to target) bool {
	return s.at.name != "" && strings.Contains(to.path, "/"+s.at.name+"/")
}
