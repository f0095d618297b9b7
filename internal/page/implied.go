package page

import "golang.org/x/net/html/atom"

// maxImpliedDepth is how far up a start tag looks for an element to end, which bounds what the tag costs.
const maxImpliedDepth = 24

// closeImplied ends the element whose end tag HTML lets an author leave out before this block:
// the previous item, cell, row or paragraph. Without it, the entries of a list would nest.
func (b *builder) closeImplied(block atom.Atom) {
	if block == atom.Br || block == atom.Button {
		return
	}
	levels, n := 0, b.current
	for up := 1; up <= min(b.depth, maxImpliedDepth); up, n = up+1, n.Parent {
		if ends(block, n.DataAtom) {
			levels = up
		} else if !reachesPast(block, n.DataAtom) {
			break
		}
	}
	for range levels {
		b.pop()
	}
}

// ends reports whether the start of a block is the end of an open element.
func ends(block, open atom.Atom) bool {
	switch open {
	case atom.P:
		return true
	case atom.Li:
		return block == atom.Li
	case atom.Dt, atom.Dd:
		return block == atom.Dt || block == atom.Dd
	case atom.Td, atom.Th:
		return block == atom.Td || block == atom.Th || block == atom.Tr
	case atom.Tr:
		return block == atom.Tr
	default:
		return false
	}
}

// reachesPast reports whether a block may end something outside an open element. Links and headings are
// never cut short, since a browser would carry them on into the block, which takes a clone.
func reachesPast(block, open atom.Atom) bool {
	switch {
	case isLandmark(open), isUnseen(open), open == atom.Table:
		return false
	case block == atom.Td, block == atom.Th, block == atom.Tr:
		return open != atom.Tr
	default:
		return !IsBlock(open)
	}
}
