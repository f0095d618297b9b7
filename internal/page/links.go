package page

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/gleaner-project/gleaner/internal/weburl"
)

const (
	// A page with more text than a "we have moved" notice is worth reading, unless it leaves within maxRefreshDelay seconds.
	maxNoticeText   = 1000
	maxRefreshDelay = 10

	// A page with no more than this around an iframe is only its wrapper.
	maxWrapperText  = 150
	maxWrapperLinks = 2
)

var (
	pdfURL = regexp.MustCompile(`(?i)\.pdf($|[?&#])|//drive\.google\.com/file/`)

	// A widget is a map, video or calendar, not the page's own content.
	widgetURL = regexp.MustCompile(`(?i)[/=]embed\b|//player\.|/maps\b|/plugins/|/widgets?\b|googletagmanager\.`)

	refreshContent = regexp.MustCompile(`(?is)^([\d.]+)[\s;,]+(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*))`)
)

func linksOf(doc *document, base *weburl.Base) []Link {
	var links []Link
	for _, n := range doc.all(atom.A, atom.Area, atom.Embed, atom.Iframe, atom.Object) {
		embedded := n.DataAtom != atom.A && n.DataAtom != atom.Area
		ref := strings.TrimSpace(cmp.Or(attribute(n, "href"), attribute(n, "src"), attribute(n, "data")))
		if !hasTarget(n) || ref == "" || ref[0] == '#' || embedded && !showsPDF(n, ref) {
			continue
		}
		url, err := base.Resolve(ref)
		if err != nil {
			continue
		}
		link := Link{URL: url, Anchor: label(attribute(n, "title")), Embedded: embedded}
		if !embedded {
			link.Anchor = anchorOf(n)
		}
		if links = append(links, link); len(links) == maxLinks {
			break
		}
	}
	return links
}

func hasTarget(n *html.Node) bool {
	switch n.DataAtom {
	case atom.A, atom.Area:
		return has(n, "href")
	case atom.Object:
		return has(n, "data")
	default:
		return has(n, "src")
	}
}

func anchorOf(a *html.Node) string {
	if text := labelOf(a); text != "" {
		return text
	}
	return label(cmp.Or(attribute(a, "title"), attribute(a, "aria-label"), attribute(a, "alt"), imageDescription(a)))
}

func imageDescription(a *html.Node) string {
	for n := range a.Descendants() {
		if n.DataAtom == atom.Img && has(n, "alt") {
			return attribute(n, "alt")
		}
	}
	return ""
}

func showsPDF(n *html.Node, ref string) bool {
	return strings.EqualFold(attribute(n, "type"), "application/pdf") || pdfURL.MatchString(ref)
}

func (p *Page) readFrames(doc *document, base *weburl.Base) {
	var nodes []*html.Node
	if len(p.Text) <= maxNoticeText {
		nodes = doc.having(atom.Frame, "src")
	}
	if len(nodes) == 0 && len(p.Text) <= maxWrapperText && len(p.Links) <= maxWrapperLinks {
		nodes = slices.DeleteFunc(doc.having(atom.Iframe, "src"), func(n *html.Node) bool {
			src := attribute(n, "src")
			return isHidden(n) || inside(n, "noscript") || showsPDF(n, src) || widgetURL.MatchString(src)
		})
	}
	for _, n := range nodes {
		url, err := base.Resolve(attribute(n, "src"))
		if err == nil && url != p.URL && len(p.Frames) < maxFrames && !slices.Contains(p.Frames, url) {
			p.Frames = append(p.Frames, url)
		}
	}
}

func isHidden(iframe *html.Node) bool {
	width, height := attribute(iframe, "width"), attribute(iframe, "height")
	return has(iframe, "hidden") || width == "0" || width == "1" || height == "0" || height == "1"
}

// redirectOf returns the target of a meta refresh, or "" if the page only reloads or means to be read first.
func (p *Page) redirectOf(content string, base *weburl.Base) string {
	match := refreshContent.FindStringSubmatch(content)
	if match == nil {
		return ""
	}
	ref := strings.TrimSpace(match[2] + match[3] + match[4])
	target, err := base.Resolve(ref)
	if err != nil || ref == "" || ref[0] == '#' || target == p.URL {
		return ""
	}
	delay, err := strconv.ParseFloat(match[1], 64)
	soon, notice := err == nil && delay <= maxRefreshDelay, len(p.Text) <= maxNoticeText
	// A stub at / may lead to /index.php, but a full or slow page that names itself is only reloading.
	if samePage := weburl.Key(target) == weburl.Key(p.URL); soon && notice || !samePage && (soon || notice) {
		return target
	}
	return ""
}
