package page

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// textOf returns the text that a reader sees in a node: a line for each block, and single spaces within lines.
// Text that a style hides is kept, since on homepages it is mostly a tab or an abstract one click away.
func textOf(n *html.Node) string {
	var w textWriter
	w.children(n, n)
	return string(w.out)
}

// labelOf returns a node's text on one line, cut to a length that suits a title or an anchor.
func labelOf(n *html.Node) string {
	if n == nil {
		return ""
	}
	return label(textOf(n))
}

func label(text string) string {
	text = strings.ToValidUTF8(text[:min(len(text), maxLabel)], "")
	return strings.Join(strings.Fields(text), " ")
}

type textWriter struct {
	out []byte
	gap byte // the space or line break owed before the next character

	layout *layout // nil if only the text is wanted
}

func (w *textWriter) children(parent, block *html.Node) {
	for n := range parent.ChildNodes() {
		switch {
		case n.Type == html.TextNode:
			start := len(w.out)
			if w.text(n.Data); w.layout != nil {
				w.layout.add(w.out, start, n, block)
			}
		case isUnseen(n.DataAtom):
		case IsBlock(n.DataAtom):
			w.gap = '\n'
			w.children(n, n)
			w.gap = '\n'
		default:
			w.children(n, block)
		}
	}
}

func (w *textWriter) text(s string) {
	const softHyphen, zeroWidthSpace, byteOrderMark = '\u00AD', '\u200B', '\uFEFF'
	for _, r := range s {
		switch {
		case r > ' ' && r <= '~' && w.gap == 0: // Most characters, spared the look-ups below.
			w.out = append(w.out, byte(r))
		case r == ' ', unicode.IsSpace(r):
			if w.gap == 0 {
				w.gap = ' '
			}
		case unicode.IsControl(r), r == softHyphen, r == zeroWidthSpace, r == byteOrderMark:
		default:
			if w.gap != 0 && len(w.out) > 0 {
				w.out = append(w.out, w.gap)
			}
			w.out, w.gap = utf8.AppendRune(w.out, r), 0
		}
	}
}

func isUnseen(a atom.Atom) bool {
	switch a {
	case atom.Script, atom.Style, atom.Title, atom.Template, atom.Noscript, atom.Noframes, atom.Noembed,
		atom.Iframe, atom.Svg, atom.Select:
		return true
	default:
		return false
	}
}

// IsBlock reports whether an element breaks the line.
func IsBlock(a atom.Atom) bool {
	switch a {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Br, atom.Button, atom.Caption, atom.Center,
		atom.Dd, atom.Details, atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer,
		atom.Form, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Header, atom.Hr, atom.Li, atom.Main,
		atom.Nav, atom.Ol, atom.P, atom.Pre, atom.Section, atom.Summary, atom.Table, atom.Td, atom.Th, atom.Tr, atom.Ul:
		return true
	default:
		return false
	}
}
