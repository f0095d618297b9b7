package profile

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/gleaner-project/gleaner/internal/page"
)

const (
	maxNotes     = 16
	maxImages    = 4
	maxNoteBytes = 200
	maxAnchors   = 5000
	// maxJSONBytes is for all of a page's JSON-LD. encoding/json itself refuses what is nested too deep.
	maxJSONBytes = 256 << 10
	// maxLabelNodes bounds the search for an element's text, so that nested elements do not each cost their whole content.
	maxLabelNodes = 24
)

// markup is what a page's elements say beside its visible text.
type markup struct {
	notes   []note
	anchors []anchor
	// person is the first that structured data describes.
	person person
}

type note struct {
	place place
	text  string
}

type person struct {
	name, job, employer string
	sameAs              []string
}

// anchor is an <a> or a <link>, with the last heading and the last text before it.
type anchor struct {
	node, heading *html.Node
	before        string
}

func readMarkup(tree *page.Tree) markup {
	var (
		m                     markup
		heading               *html.Node
		before, given, family string
		images, jsonBytes     int
	)
	for n := range tree.Root.Descendants() {
		if n.Type == html.TextNode {
			if text := strings.TrimSpace(n.Data); text != "" {
				before = text
			}
			continue
		}
		switch n.DataAtom {
		case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5:
			heading = n
		case atom.A, atom.Link:
			if len(m.anchors) < maxAnchors {
				m.anchors = append(m.anchors, anchor{n, heading, before})
			}
		case atom.Img:
			if alt := attribute(n, "alt"); alt != "" && images < maxImages {
				images++
				m.note(inImage, alt)
			}
		case atom.Meta:
			switch content := attribute(n, "content"); strings.ToLower(cmp.Or(attribute(n, "name"), attribute(n, "property"))) {
			case "author", "dc.creator":
				m.note(inDeclared, content)
			case "og:title", "og:site_name":
				m.note(inSiteName, content)
			case "profile:first_name":
				given = content
			case "profile:last_name":
				family = content
			}
		case atom.Script:
			if n.FirstChild != nil && strings.Contains(attribute(n, "type"), "ld+json") {
				var data any
				if jsonBytes += len(n.FirstChild.Data); jsonBytes <= maxJSONBytes && json.Unmarshal([]byte(n.FirstChild.Data), &data) == nil {
					m.person.readJSON(data)
				}
			}
		default:
		}
		if m.person.name == "" && len(n.Attr) > 0 && isCard(n) {
			m.person.readCard(n)
		}
	}
	m.note(inDeclared, given+" "+family)
	m.note(inDeclared, m.person.name)
	// As a sentence, what is declared is weighed like what is written.
	if p := m.person; p.job != "" || p.employer != "" {
		m.note(inDescription, "I am a "+p.job+" at "+p.employer)
	}
	return m
}

func (m *markup) note(where place, text string) {
	n := note{where, strings.Join(strings.Fields(clip(text, maxNoteBytes)), " ")}
	if n.text != "" && len(m.notes) < maxNotes && !slices.Contains(m.notes, n) {
		m.notes = append(m.notes, n)
	}
}

// readJSON looks for a schema.org Person at the top, or as what the page is about or by.
func (p *person) readJSON(data any) {
	switch data := data.(type) {
	case []any:
		for _, item := range data {
			p.readJSON(item)
		}
	case map[string]any:
		if p.name != "" {
			return
		}
		if !slices.Contains(textsOf(data["@type"]), "Person") {
			p.readJSON([]any{data["mainEntity"], data["@graph"], data["about"], data["author"]})
			return
		}
		first := func(key string) string { return cmp.Or(textsOf(data[key])...) }
		p.name = cmp.Or(first("name"), strings.TrimSpace(first("givenName")+" "+first("familyName")))
		p.job, p.employer = first("jobTitle"), cmp.Or(first("worksFor"), first("affiliation"))
		p.sameAs = slices.Concat(textsOf(data["sameAs"]), textsOf(data["@id"]), textsOf(data["identifier"]))
	}
}

// textsOf reads a JSON-LD value, which may be a text, a thing with a name, or a list of either.
func textsOf(value any) (texts []string) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for _, item := range items {
		if thing, ok := item.(map[string]any); ok {
			item = thing["name"]
		}
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// isCard recognises a person in microdata or microformats.
func isCard(n *html.Node) bool {
	return strings.HasSuffix(attribute(n, "itemtype"), "/Person") || hasWord(attribute(n, "class"), "h-card", "vcard")
}

func (p *person) readCard(card *html.Node) {
	budget := 8 * maxLabelNodes
	for n := range card.Descendants() {
		if budget--; budget < 0 {
			return
		}
		var field *string
		switch property := attribute(n, "itemprop") + " " + attribute(n, "class"); {
		case hasWord(property, "jobTitle", "p-job-title"):
			field = &p.job
		case hasWord(property, "worksFor", "affiliation", "p-org", "org"):
			field = &p.employer
		case hasWord(property, "name", "p-name", "fn"):
			field = &p.name
		}
		if field != nil && *field == "" {
			*field = cmp.Or(attribute(n, "content"), labelOf(n))
		}
	}
}

func hasWord(list string, words ...string) bool {
	for word := range strings.FieldsSeq(list) {
		if slices.Contains(words, word) {
			return true
		}
	}
	return false
}

// labelOf returns the start of an element's text, or else of its images' descriptions.
func labelOf(element *html.Node) string {
	if element == nil {
		return ""
	}
	var text, alt string
	budget := maxLabelNodes
	for n := range element.Descendants() {
		if budget--; budget < 0 || len(text) > maxNoteBytes {
			break
		}
		if n.Type == html.TextNode {
			text += clip(n.Data, maxNoteBytes)
		} else if n.DataAtom == atom.Br {
			text += " "
		}
		alt = cmp.Or(alt, attribute(n, "alt"))
	}
	return cmp.Or(strings.Join(strings.Fields(text), " "), clip(alt, maxNoteBytes))
}
