// Package token turns a page into the sequences that the network's branches read.
package token

import (
	"iter"

	"github.com/gleaner-project/gleaner/internal/page"
)

// Token is a word in lower case, or a mark in angle brackets.
type Token struct {
	// Text is valid until the next token is yielded.
	Text []byte
	// Capital often says that a word outside the vocabulary is a name.
	Capital bool
	// InTitle says that the page's title or first heading has the word too, with a capital.
	InTitle bool
}

// Input names a way to read a page. Model files store the name, so its tokens must never change:
// a better reading gets a new name.
type Input string

// The inputs of Gleaner's own network.
const (
	Address Input = "address/1"
	Outline Input = "outline/1"
	Text    Input = "text/1"
	Links   Input = "links/1"
)

// The inputs that the paper specifies.
const (
	PaperURL     Input = "paper-url/1"
	PaperContent Input = "paper-content/1"
)

// The inputs of model files of format 1.
const (
	URL     Input = "url/1"
	Content Input = "content/1"
)

func (in Input) reader() func(*emitter, *page.Page) {
	switch in {
	case Address:
		return (*emitter).address
	case Outline:
		return (*emitter).outline
	case Text:
		return (*emitter).body
	case Links:
		return (*emitter).links
	case PaperURL:
		return (*emitter).paperURL
	case PaperContent:
		return (*emitter).paperContent
	case URL:
		return (*emitter).format1URL
	case Content:
		return (*emitter).format1Content
	default:
		return nil
	}
}

// Known reports whether this build can read the input.
func (in Input) Known() bool { return in.reader() != nil }

// Tokens reads p lazily, so that a long page costs no more than the tokens taken from it.
func (in Input) Tokens(p *page.Page) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		in.reader()(&emitter{yield: yield, text: make([]byte, 0, 64)}, p)
	}
}

// emitter yields tokens from one buffer, and falls silent once the consumer has had enough.
type emitter struct {
	yield   func(Token) bool
	text    []byte
	capital bool
	names   names
	done    bool
}

// flush yields the token gathered so far, if there is one.
func (e *emitter) flush() {
	if len(e.text) > 0 && !e.done {
		e.done = !e.yield(Token{Text: e.text, Capital: e.capital, InTitle: e.capital && e.names.has(e.text)})
	}
	e.text, e.capital = e.text[:0], false
}

// mark ends the current word and yields a token of its own.
func (e *emitter) mark(text string) {
	e.flush()
	e.text = append(e.text, text...)
	e.flush()
}
