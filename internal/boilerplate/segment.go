package boilerplate

import (
	"io"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// block is a paragraph with what is known of it before it has a class.
type block struct {
	text            string
	length, linked  int // characters in all, and inside links
	heading, inMenu bool
}

// segmenter cuts a stream of tokens into blocks. It keeps no tree, so nesting costs nothing.
type segmenter struct {
	blocks []block

	current   block
	text      strings.Builder
	owesSpace bool

	afterBreak, inHeading, inMenu bool
	// linkDepth is 0 outside a link, and else 1 more than the number of blocks that are open inside it.
	linkDepth int
}

func segment(r io.Reader) []block {
	var s segmenter
	z := html.NewTokenizer(r)
	unseen := false
	for {
		kind := z.Next()
		switch kind {
		case html.ErrorToken:
			s.cut()
			return s.blocks
		case html.TextToken:
			if !unseen {
				s.write(string(z.Text()))
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			token := z.Token()
			s.start(token)
			if kind == html.SelfClosingTagToken {
				z.NextIsNotRawText()
			} else if holdsUnseenText(token.DataAtom) {
				unseen = true
				continue
			}
		case html.EndTagToken:
			name, _ := z.TagName()
			s.end(atom.Lookup(name))
		default: // comments and the doctype
		}
		unseen = false
	}
}

func (s *segmenter) start(token html.Token) {
	switch tag := token.DataAtom; {
	case tag == atom.A:
		s.linkDepth = 0
		for _, attribute := range token.Attr {
			if attribute.Key == "href" {
				s.linkDepth = 1
			}
		}
	case tag == atom.Br:
		if s.afterBreak {
			s.cut()
		}
		s.afterBreak, s.owesSpace = true, true
	case tag == atom.Select:
		s.inMenu = true
	case isBlock(tag):
		s.cut()
		s.inHeading = s.inHeading || isHeading(tag)
		if s.linkDepth > 0 {
			s.linkDepth++
		}
	}
}

func (s *segmenter) end(tag atom.Atom) {
	switch {
	case tag == atom.A:
		s.linkDepth = 0
	case tag == atom.Select:
		s.cut()
		s.inMenu = false
	case isBlock(tag):
		s.cut()
		s.inHeading = s.inHeading && !isHeading(tag)
		s.linkDepth = max(0, s.linkDepth-1) // A link that is left open ends with the block around it.
	}
}

func (s *segmenter) write(text string) {
	for _, r := range text {
		if unicode.IsSpace(r) || unicode.IsControl(r) {
			s.owesSpace = true
			continue
		}
		if s.owesSpace && s.current.length > 0 {
			s.add(' ')
		}
		s.add(r)
	}
}

func (s *segmenter) add(r rune) {
	s.text.WriteRune(r)
	s.owesSpace, s.afterBreak = false, false
	s.current.length++
	if s.linkDepth > 0 {
		s.current.linked++
	}
	s.current.heading = s.current.heading || s.inHeading
	s.current.inMenu = s.current.inMenu || s.inMenu
}

func (s *segmenter) cut() {
	if s.current.length > 0 {
		s.current.text = s.text.String()
		s.blocks = append(s.blocks, s.current)
	}
	s.current = block{}
	s.text.Reset()
}

// holdsUnseenText lists elements whose content the tokenizer gives as one text, and which a reader does not see.
func holdsUnseenText(tag atom.Atom) bool {
	switch tag {
	case atom.Script, atom.Style, atom.Title, atom.Iframe, atom.Noscript, atom.Noframes, atom.Noembed:
		return true
	default:
		return false
	}
}

func isHeading(tag atom.Atom) bool {
	switch tag {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return true
	default:
		return false
	}
}

func isBlock(tag atom.Atom) bool {
	switch tag {
	case atom.Blockquote, atom.Body, atom.Caption, atom.Center, atom.Col, atom.Colgroup, atom.Dd, atom.Div, atom.Dl,
		atom.Dt, atom.Fieldset, atom.Form, atom.Legend, atom.Li, atom.Optgroup, atom.Option, atom.P, atom.Pre,
		atom.Table, atom.Td, atom.Textarea, atom.Tfoot, atom.Th, atom.Thead, atom.Tr, atom.Ul:
		return true
	default:
		return isHeading(tag)
	}
}
