package profile

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/gleaner-project/gleaner/internal/page"
)

// People introduce themselves at the top of a page, so only that and its foot are read, and a long page costs no more.
const (
	maxTokens    = 900 // menus aside
	maxLines     = 2000
	maxMenuItems = 30
	maxLineBytes = 5000
	footLines    = 8
	maxFootBytes = 200
)

// place is where in a page a sentence stands.
type place string

const (
	inTitle       place = "title"
	inDeclared    place = "declared" // a name in structured data or in meta tags
	inSiteName    place = "site"
	inDescription place = "description"
	inImage       place = "image"
	inH1          place = "h1"
	inH2          place = "h2"
	inSubheading  place = "h3"
	inMenu        place = "menu"
	inBody        place = "body"
	inFoot        place = "foot"
)

func (p place) isHeading() bool { return p == inH1 || p == inH2 || p == inSubheading }

// sentence is a line, or the part of one up to a full stop.
type sentence struct {
	// text is the whole line's, since the tokens' offsets are in that.
	text   string
	tokens []token
	place  place
	// line counts the visible lines before it, menus aside, and offset their tokens. Outside the body, line is -1.
	line, offset int
	// alone means that the line has no other sentence.
	alone bool
	// section is the class of the heading above.
	section class
	// styled means that the markup sets the line off as a name: by a class, or in large or bold type.
	styled bool
	titles []title
}

// span is some tokens of a sentence.
type span struct {
	*sentence
	from, to int
}

func (s span) words() []token { return s.tokens[s.from:s.to] }

func (s span) statedIn() *sentence { return s.sentence }

func (s span) String() string { return s.text[s.tokens[s.from].start:s.tokens[s.to-1].end] }

// at returns a token, or a sign that stands for what is outside the sentence.
func (s *sentence) at(i int) token {
	if i < 0 || i >= len(s.tokens) {
		return token{gloss: "¶", edge: true}
	}
	return s.tokens[i]
}

// document is the part of a page that is read.
type document struct {
	tree      *page.Tree
	markup    markup
	sentences []*sentence

	lines, tokens, menuItems int
	section                  class
	// sectionLevel is the place of the heading that began the section. The lesser of two is the higher.
	sectionLevel place
}

func newDocument(tree *page.Tree) *document {
	d := &document{tree: tree, markup: readMarkup(tree)}
	d.addAside(inTitle, tree.Title)
	for _, note := range d.markup.notes {
		d.addAside(note.place, note.text)
	}
	lines := pastLongMenu(tree.Lines)
	for read := 0; len(lines) > 0 && read < maxLines && d.tokens < maxTokens; read++ {
		lines = d.addLine(lines)
	}
	for _, line := range lines[max(0, len(lines)-footLines):] {
		if len(line.Text) <= maxFootBytes {
			d.add(sentence{text: line.Text, place: inFoot, line: d.lines, offset: d.tokens}, tokenize(line.Text, nil))
		}
	}
	d.addAside(inDescription, tree.Description)
	return d
}

// pastLongMenu starts at the page's main content, if it marks that and much comes before it. A university's menu,
// with a sentence for each item, can be longer than all that is read.
func pastLongMenu(lines []page.Line) []page.Line {
	const longestSidebar = 4000 // bytes
	before := 0
	for i, line := range lines[:min(len(lines), maxLines)] {
		for n := range line.Runs[0].Node.Ancestors() {
			if n.DataAtom != atom.Main && attribute(n, "role") != "main" {
				continue
			}
			if before > longestSidebar {
				return lines[i:]
			}
			return lines
		}
		before += len(line.Text)
	}
	return lines
}

func (d *document) addAside(where place, text string) {
	d.add(sentence{text: text, place: where, line: -1}, tokenize(text, nil))
}

// addLine reads the first line, and returns those that are left.
func (d *document) addLine(lines []page.Line) []page.Line {
	line, rest := lines[0], lines[1:]
	s := sentence{text: clip(line.Text, maxLineBytes), line: d.lines, offset: d.tokens}
	s.place, s.styled = placeOf(line)
	if s.place == inMenu {
		if d.menuItems++; d.menuItems > maxMenuItems {
			return rest
		}
	}
	if len(rest) > 0 && rest[0].Block == line.Block && breaksName(s, rest[0].Text) {
		s.text, rest = s.text+" "+clip(rest[0].Text, maxFootBytes), rest[1:]
	}
	var edges []int
	for _, run := range line.Runs {
		if run.Start < len(s.text) {
			edges = append(edges, run.Start)
		}
	}
	tokens := tokenize(s.text, edges)
	if s.place != inMenu {
		d.lines, d.tokens = d.lines+1, d.tokens+len(tokens)
		switch kind := sectionOf(tokens); {
		case s.place.isHeading() && (kind != 0 || s.place <= d.sectionLevel):
			d.section, d.sectionLevel = kind, s.place
		case s.styled && kind != 0:
			d.section, d.sectionLevel = kind, inSubheading
		}
	}
	s.section = d.section
	d.add(s, tokens)
	return rest
}

// breaksName reports whether a line stops within a name: a heading after the given name, or any after "University of".
func breaksName(line sentence, next string) bool {
	if line.place.isHeading() && !strings.Contains(next, " ") && strings.Count(line.text, " ") < 2 {
		return true
	}
	last := line.text[strings.LastIndexByte(line.text, ' ')+1:]
	first, _, _ := strings.Cut(next, " ")
	return len(next) <= maxFootBytes && (slices.Contains([]string{"of", "for", "at", "de"}, last) || first == "of" || first == "for")
}

// add cuts a line into sentences.
func (d *document) add(line sentence, tokens []token) {
	for from, i := 0, 0; i < len(tokens); i++ {
		t := tokens[i]
		stops := t.isSign(".!?。")
		if i == len(tokens)-1 || stops && (tokens[i+1].start > t.end || t.folded == "。") {
			s := line
			s.tokens, s.offset, s.alone = tokens[from:i+1], line.offset+from, i+1-from == len(tokens)
			s.titles = findTitles(s.tokens)
			d.sentences, from = append(d.sentences, &s), i+1
		}
	}
}

// sectionOf returns what a heading announces, or 0.
func sectionOf(heading []token) class {
	const longest = 5
	if len(heading) > longest || len(findTitles(slices.Clone(heading))) > 0 {
		return 0
	}
	for _, t := range slices.Backward(heading) {
		if t.class.has(headings) {
			return t.class & headings
		}
	}
	return 0
}

func placeOf(line page.Line) (where place, styled bool) {
	const levels, longestItem = 6, 40
	where = inBody
	var linked, listed bool
	n := line.Runs[0].Node.Parent
	for level := 0; n != nil && level < levels; n, level = n.Parent, level+1 {
		switch n.DataAtom {
		case atom.H1:
			return inH1, false
		case atom.H2:
			return inH2, false
		case atom.H3, atom.H4, atom.H5, atom.H6:
			return inSubheading, false
		case atom.A, atom.Button:
			linked = true
		case atom.Li, atom.Nav:
			listed = true
		case atom.B, atom.Strong, atom.Big:
			styled = true
		default:
		}
		hint := attribute(n, "class") + attribute(n, "id")
		listed = listed || level < 3 && strings.Contains(hint, "menu")
		styled = styled || level < 2 && (n.Data == "name" || strings.Contains(hint, "name") || strings.Contains(hint, "title"))
	}
	if linked && listed && len(line.Text) <= longestItem {
		where = inMenu
	}
	return where, styled
}

// attribute returns no more of a value than a URL may have, since a parent's is read for each of its lines.
func attribute(n *html.Node, name string) string {
	const mostAttributes, longest = 32, 2048
	for _, a := range n.Attr[:min(len(n.Attr), mostAttributes)] {
		if a.Key == name {
			return a.Val[:min(len(a.Val), longest)]
		}
	}
	return ""
}

func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "")
}
