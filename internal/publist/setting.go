package publist

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/tagger"
)

// style is a set of ways in which text stands out.
type style uint8

const (
	styleBold style = 1 << iota
	styleItalic
	styleLink
	styleColour
	styleSmall
	styleBadge
	styleHidden
	styleCode
	styleCount = iota
)

// setting is what the elements around a text say of it.
type setting struct {
	style    style
	link     *html.Node
	href     string
	topic    topic       // of the innermost class or id that has one
	topics   topic       // of them all
	heading  int         // 1 to 6 in a heading
	depth    int         // in blocks
	path     tagger.Hash // the blocks' tags, with the first class of the innermost
	tags     tagger.Hash // the blocks' tags alone
	row      *html.Node  // the innermost list item or table row
	rowDepth int         // outside it
	class    string      // the innermost class attribute
}

// inside returns the setting of what an element holds.
func (outer *setting) inside(n *html.Node) *setting {
	s := *outer
	s.style |= styleOfTag(n.DataAtom)
	var firstClass string
	for _, a := range n.Attr {
		switch value := a.Val[:min(len(a.Val), 200)]; a.Key {
		case "href":
			if n.DataAtom == atom.A {
				s.link, s.href = n, strings.TrimSpace(a.Val)
			}
		case "hidden":
			s.style |= styleHidden
		case "color":
			s.style |= styleColour
		case "style":
			s.style |= styleOfCSS(value, page.IsBlock(n.DataAtom))
		case "class":
			s.class, s.style = value, s.style|styleOfClass(value)
			firstClass, _, _ = strings.Cut(value, " ")
			fallthrough
		case "id":
			if t := topicOf(value); t != 0 && n.DataAtom != atom.Body && n.DataAtom != atom.Html {
				s.topic, s.topics = t, s.topics|t
			}
		}
	}
	if n.DataAtom == atom.Nav || n.DataAtom == atom.Aside || n.DataAtom == atom.Footer {
		s.topic, s.topics = topicFrame, s.topics|topicFrame
	}
	if level := headingLevel(n.DataAtom); level > 0 {
		s.heading = level
	}
	if n.DataAtom == atom.Li || n.DataAtom == atom.Tr {
		s.row, s.rowDepth = n, outer.depth
	}
	if page.IsBlock(n.DataAtom) {
		s.depth++
		s.tags = s.tags.With(tagger.Hash(n.DataAtom))
		s.path = s.tags.With(tagger.HashOf(strings.TrimRight(firstClass, "0123456789")))
	}
	return &s
}

func styleOfTag(a atom.Atom) style {
	switch a {
	case atom.B, atom.Strong, atom.Th:
		return styleBold
	case atom.I, atom.Em, atom.Cite:
		return styleItalic
	case atom.A, atom.Button:
		return styleLink
	case atom.Small, atom.Sup:
		return styleSmall
	case atom.Abbr, atom.Mark:
		return styleBadge
	case atom.Pre, atom.Textarea:
		return styleCode
	default:
		return 0
	}
}

func styleOfCSS(css string, block bool) (s style) {
	for declaration := range strings.SplitSeq(strings.ToLower(css), ";") {
		name, value, _ := strings.Cut(declaration, ":")
		switch name, value = strings.TrimSpace(name), strings.TrimSpace(value); {
		case name == "display" && value == "none":
			s |= styleHidden
		case name == "font-weight" && (strings.HasPrefix(value, "bold") || len(value) == 3 && value >= "600"):
			s |= styleBold
		case name == "font-style" && value == "italic":
			s |= styleItalic
		case name == "color" && !block:
			s |= styleColour
		}
	}
	return s
}

func styleOfClass(classes string) (s style) {
	for class := range strings.FieldsSeq(classes) {
		switch class {
		case "hidden", "collapse", "d-none", "hide":
			s |= styleHidden
		case "badge", "label", "tag", "abbr":
			s |= styleBadge
		case "bold", "font-weight-bold", "fw-bold", "font-bold":
			s |= styleBold
		case "btn", "button":
			s |= styleLink
		}
	}
	return s
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
