package page

import (
	"io"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	// maxTokens bounds a tree's memory. What follows that many tags and texts is ignored.
	maxTokens = 1_000_000

	// maxDepth is where nesting is flattened, as browsers do: deeper elements become siblings.
	// Blocks and links are flattened earlier, which leaves room for the markup of their text.
	maxDepth      = 256
	maxLinkDepth  = maxDepth - 32
	maxBlockDepth = maxDepth - 64
)

// buildTree nests the tokens of a document. It stands in for html.Parse, which rejects a page with 512 unclosed
// <font> tags (old homepages have them), and which clones misnested formatting into every later paragraph, so
// that a small hostile page can fill the memory. Here a token makes at most one node.
// Elements other than landmarks keep their attributes only if asked.
func buildTree(r io.Reader, allAttributes bool) *document {
	doc := &document{root: &html.Node{Type: html.DocumentNode}}
	b := builder{doc: doc, current: doc.root, open: map[string]int{}}
	z := html.NewTokenizer(r)
	for range maxTokens {
		switch kind := z.Next(); kind {
		case html.ErrorToken:
			return doc
		case html.TextToken:
			if !isCode(b.current) {
				b.add(html.Node{Type: html.TextNode, Data: string(z.Text())})
			}
		case html.EndTagToken:
			name, _ := z.TagName()
			b.end(atom.String(name))
		case html.StartTagToken, html.SelfClosingTagToken:
			token := readTag(z, kind, allAttributes)
			b.start(token)
			// A crawler shows neither scripts nor frames, so the fallbacks for both are markup to it.
			if token.DataAtom == atom.Noscript || token.DataAtom == atom.Noframes || token.Type == html.SelfClosingTagToken {
				z.NextIsNotRawText()
			}
		default: // comments and the doctype
		}
	}
	return doc
}

// isCode tells the elements whose text nothing reads. A script may hold data about the page, which is read.
func isCode(n *html.Node) bool {
	return n.DataAtom == atom.Style || n.DataAtom == atom.Script && !strings.Contains(attribute(n, "type"), "ld+json")
}

// readTag is z.Token without the cost of attributes that nothing looks at.
func readTag(z *html.Tokenizer, kind html.TokenType, allAttributes bool) html.Token {
	name, more := z.TagName()
	token := html.Token{Type: kind, DataAtom: atom.Lookup(name), Data: atom.String(name)}
	if !more || !allAttributes && !isLandmark(token.DataAtom) {
		return token
	}
	token.Attr = make([]html.Attribute, 0, 3)
	for more {
		var key, value []byte
		key, value, more = z.TagAttr()
		token.Attr = append(token.Attr, html.Attribute{Key: atom.String(key), Val: string(value)})
	}
	return token
}

type builder struct {
	doc     *document
	current *html.Node
	depth   int
	open    map[string]int // so that a stray end tag costs no search
	spare   []html.Node
}

// add makes a child of the current element. Nodes are allocated many at a time, since they all die together.
func (b *builder) add(node html.Node) *html.Node {
	if len(b.spare) == 0 {
		b.spare = make([]html.Node, 128)
	}
	n := &b.spare[0]
	*n, b.spare = node, b.spare[1:]
	b.current.AppendChild(n)
	if isLandmark(n.DataAtom) {
		b.doc.landmarks = append(b.doc.landmarks, n)
	}
	return n
}

func (b *builder) start(token html.Token) {
	limit := maxDepth
	if token.DataAtom == atom.A {
		b.close("a")
		limit = maxLinkDepth
	} else if IsBlock(token.DataAtom) {
		b.closeImplied(token.DataAtom)
		limit = maxBlockDepth
	}
	if token.DataAtom == atom.Body {
		b.close("head") // and with it a <noscript> that was left open
	}
	for b.depth >= limit {
		b.pop()
	}
	n := b.add(html.Node{Type: html.ElementNode, DataAtom: token.DataAtom, Data: token.Data, Attr: token.Attr})
	// Browsers ignore the slash of <a href="x"/>, and so its text follows.
	if !isVoid(token.DataAtom) && (token.Type == html.StartTagToken || token.DataAtom == atom.A) {
		b.current = n
		b.depth++
		b.open[n.Data]++
	}
}

func (b *builder) end(name string) {
	if b.open[name] == 0 && (name == "p" || name == "br") {
		b.start(html.Token{DataAtom: atom.Br, Data: "br"}) // browsers break the line there
	}
	b.close(name)
}

// close ends the innermost open element of that name, if there is one, and all that was left open inside it.
func (b *builder) close(name string) {
	for open := b.open[name]; open > 0 && b.open[name] == open; {
		b.pop()
	}
}

func (b *builder) pop() {
	b.open[b.current.Data]--
	b.depth--
	b.current = b.current.Parent
}

func isVoid(a atom.Atom) bool {
	switch a {
	case atom.Area, atom.Base, atom.Basefont, atom.Br, atom.Col, atom.Embed, atom.Frame, atom.Hr, atom.Img,
		atom.Input, atom.Link, atom.Meta, atom.Param, atom.Source, atom.Track, atom.Wbr:
		return true
	default:
		return false
	}
}
