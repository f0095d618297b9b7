// Package publist finds the publication strings on a page.
package publist

import (
	"cmp"

	"github.com/gleaner-project/gleaner/internal/page"
)

// Method finds the publication strings of a page, in order and without overlap.
type Method interface {
	Find(*page.Tree) []Span
}

// Position is a place in a tree's Lines. Offset counts bytes of that line's Text.
type Position struct{ Line, Offset int }

// Compare orders positions as they are read.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.Line, q.Line), cmp.Compare(p.Offset, q.Offset))
}

// Span is the text from From up to, but without, To. To is on the span's last line. The zero Span is empty.
type Span struct{ From, To Position }

// Empty reports whether the span holds no text.
func (s Span) Empty() bool { return s.From.Compare(s.To) >= 0 }

// on returns the offsets of the part of a line that is in the span.
func (s Span) on(t *page.Tree, line int) (start, end int) {
	end = len(t.Lines[line].Text)
	if line == s.From.Line {
		start = s.From.Offset
	}
	if line == s.To.Line {
		end = s.To.Offset
	}
	return start, end
}
