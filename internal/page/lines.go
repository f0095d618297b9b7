package page

import (
	"golang.org/x/net/html"

	"github.com/gleaner-project/gleaner/internal/weburl"
)

// Tree is a page with its elements, for readers that need to know where in the markup a text stands.
type Tree struct {
	*Page
	// Root has the elements, with all their attributes, and the texts. It has no comments, and nothing implied.
	Root *html.Node
	// Lines are the lines of Text, none of them empty.
	Lines []Line

	base weburl.Base
}

// Line is a line of visible text: a block, or the part of one between two breaks.
type Line struct {
	Text string
	// Block is the innermost block element around the line, or the root.
	Block *html.Node
	// Runs are in order, and cover all of Text but the spaces between them.
	Runs []Run
}

// Run is the part of a line that one text node gave.
type Run struct {
	Start, End int // bytes in the line's Text
	Node       *html.Node
}

// ParseTree is Parse, and keeps the elements.
func ParseTree(url, contentType string, body []byte) (*Tree, error) {
	doc, err := readDocument(url, contentType, body, true)
	if err != nil {
		return nil, err
	}
	w := textWriter{layout: &layout{}}
	w.children(doc.root, doc.root)
	text, base := string(w.out), *doc.base
	return &Tree{Page: pageOf(doc, url, text), Root: doc.root, Lines: w.layout.lines(text), base: base}, nil
}

// Resolve returns the absolute URL of a link on the page. A call costs the length of the link and of the page's base.
func (t *Tree) Resolve(href string) (string, error) {
	base := t.base // A base counts its work, and a tree may be read many times, and by many goroutines.
	return base.Resolve(href)
}

// layout notes where in a page's text each text node went.
type layout struct {
	runs   []Run // with offsets in the whole text
	blocks []*html.Node
}

// add notes that a node made the text grow from start to its present length, beginning with any gap that was owed.
func (l *layout) add(text []byte, start int, node, block *html.Node) {
	if start == len(text) {
		return
	}
	if text[start] == ' ' || text[start] == '\n' {
		start++
	}
	l.runs, l.blocks = append(l.runs, Run{start, len(text), node}), append(l.blocks, block)
}

func (l *layout) lines(text string) []Line {
	var lines []Line
	for first, next := 0, 1; first < len(l.runs); next++ {
		if next < len(l.runs) && text[l.runs[next].Start-1] != '\n' {
			continue
		}
		runs, start := l.runs[first:next:next], l.runs[first].Start
		lines = append(lines, Line{Text: text[start:l.runs[next-1].End], Block: l.blocks[first], Runs: runs})
		for i := range runs {
			runs[i].Start -= start
			runs[i].End -= start
		}
		first = next
	}
	return lines
}
