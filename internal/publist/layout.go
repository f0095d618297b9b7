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
	style   style
	link    *html.Node
	topic   topic       // of the innermost class or id that has one
	topics  topic       // of them all
	heading int         // 1 to 6 in a heading
	depth   int         // in blocks
	path    tagger.Hash // the blocks' tags, with the first class of the innermost
	tags    tagger.Hash // the blocks' tags alone
	class   string      // the innermost class attribute
}

// gap is the markup between two texts.
type gap struct {
	depth          int       // of the innermost block that holds both
	closed, opened atom.Atom // the outermost blocks that end and start there
	breaks         int
	rule, image    bool
}

// strength orders gaps: the entries of a list are further apart than the lines of an entry.
func (g gap) strength() int {
	const level = 16
	s := (maxDepth - g.depth) * level
	if g.closed != 0 || g.opened != 0 {
		s += 4
	}
	switch {
	case g.rule:
		s += 8
	case g.breaks > 1:
		s += 5
	case g.breaks == 1 && g.closed == 0 && g.opened == 0:
		s += 2
	}
	if leadsIn(g.opened) || g.closed == atom.Ul || g.closed == atom.Blockquote {
		s++
	}
	if leadsIn(g.closed) {
		s--
	}
	return s
}

// maxDepth is deeper than a page's tree can be.
const maxDepth = 1000

func leadsIn(a atom.Atom) bool { return a == atom.Dt || a == atom.Summary || headingLevel(a) > 0 }

func headingLevel(a atom.Atom) int {
	switch a {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return int(a.String()[1] - '0')
	default:
		return 0
	}
}

// piece is a run of text, or a link that has none, such as a thumbnail.
type piece struct {
	Span
	*setting
	// apart is the strength of the gap after the previous piece.
	apart int
}

// walker goes through a tree once, to give each line its gap and its pieces.
type walker struct {
	tree                  *page.Tree
	line, run             int // the next to be met
	sinceText, sincePiece gap
	pieces                []piece
	firstPiece            []int // of each line
	gaps                  []gap // before each line
}

func walk(t *page.Tree) *walker {
	w := &walker{tree: t, firstPiece: make([]int, len(t.Lines)), gaps: make([]gap, len(t.Lines))}
	w.children(t.Root, &setting{})
	return w
}

func (w *walker) children(parent *html.Node, s *setting) {
	for n := range parent.ChildNodes() {
		switch {
		case n.Type == html.TextNode:
			w.text(n, s)
		case n.DataAtom == atom.Br:
			w.note(func(g *gap) { g.breaks++ })
		case n.DataAtom == atom.Hr:
			w.note(func(g *gap) { g.rule = true })
		case n.DataAtom == atom.Img:
			w.note(func(g *gap) { g.image = true })
		case n.DataAtom != atom.Svg && n.DataAtom != atom.Template && n.DataAtom != atom.Noscript:
			w.element(n, s)
		}
	}
}

func (w *walker) note(change func(*gap)) {
	change(&w.sinceText)
	change(&w.sincePiece)
}

func (w *walker) element(n *html.Node, outer *setting) {
	s, before, block := outer.inside(n), len(w.pieces), page.IsBlock(n.DataAtom)
	if block {
		w.note(func(g *gap) {
			if outer.depth <= g.depth {
				g.opened = n.DataAtom
			}
		})
	}
	w.children(n, s)
	if s.link == n && len(w.pieces) == before {
		at := Position{Line: w.line}
		if w.run > 0 {
			at = w.pieces[before-1].To
		}
		w.add(Span{at, at}, s)
	}
	if block {
		w.note(func(g *gap) {
			if outer.depth < g.depth {
				g.depth, g.closed, g.opened, g.breaks, g.rule = outer.depth, n.DataAtom, 0, 0, false
			} else if n.DataAtom == atom.P {
				g.breaks += 2 // An empty paragraph is a blank line.
			}
		})
	}
}

func (w *walker) text(n *html.Node, s *setting) {
	if w.line == len(w.tree.Lines) || w.tree.Lines[w.line].Runs[w.run].Node != n {
		return
	}
	runs := w.tree.Lines[w.line].Runs
	if w.run == 0 {
		w.gaps[w.line], w.firstPiece[w.line] = w.sinceText, len(w.pieces)
	}
	w.add(Span{Position{w.line, runs[w.run].Start}, Position{w.line, runs[w.run].End}}, s)
	w.sinceText = gap{depth: s.depth}
	if w.run++; w.run == len(runs) {
		w.line, w.run = w.line+1, 0
	}
}

func (w *walker) add(span Span, s *setting) {
	w.pieces = append(w.pieces, piece{span, s, w.sincePiece.strength()})
	w.sincePiece = gap{depth: s.depth}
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
				s.link = n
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
	if n.DataAtom == atom.Nav || n.DataAtom == atom.Footer {
		s.topic, s.topics = topicFrame, s.topics|topicFrame
	}
	if level := headingLevel(n.DataAtom); level > 0 {
		s.heading = level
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
