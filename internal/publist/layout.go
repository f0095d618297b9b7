package publist

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/gleaner-project/gleaner/internal/page"
)

// gap is the markup between two texts.
type gap struct {
	depth          int       // of the innermost block that holds both
	closed, opened atom.Atom // the outermost blocks that end and start there
	breaks         int
	rule, image    bool
}

// strength orders gaps: the entries of a list are further apart than the lines of an entry.
func (g gap) strength() int {
	s := (maxDepth - g.depth) * levelStrength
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
	if leadsIn(g.closed) || g.closed == 0 && g.opened != 0 && g.breaks == 0 && !leadsIn(g.opened) {
		s--
	}
	return s
}

const (
	// maxDepth is deeper than a page's tree can be.
	maxDepth = 1000
	// levelStrength is what a level of blocks adds to a gap's strength, and more than all else does.
	levelStrength = 16
	edgeStrength  = 1 << 30
)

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
				g.depth, g.closed, g.opened = outer.depth, n.DataAtom, 0
				if g.breaks == 1 {
					g.breaks = 0 // One break at the end of a block shows nothing.
				}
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
