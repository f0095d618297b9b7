package token

import (
	"strings"

	"github.com/gleaner-project/gleaner/internal/page"
)

// body yields the visible text. An institution's menu can be longer than all that the network reads,
// so after the opening it skips to the first heading, if that is still to come.
func (e *emitter) body(p *page.Page) {
	const opening = 1200 // bytes
	e.names = namesOf(p)
	e.mark("<body>")
	text := p.Text
	if heading := strings.Index(text, "\n"+p.Heading+"\n"); heading > opening {
		e.words(text[:opening])
		text = text[heading:]
	}
	e.words(text)
}

// outline yields what the page says about itself: its title, description and headings.
func (e *emitter) outline(p *page.Page) {
	const descriptionBytes = 160
	e.names = namesOf(p)
	e.mark("<title>")
	e.words(p.Title)
	e.mark("<h1>")
	e.words(p.Heading)
	e.mark("<description>")
	e.words(p.Description[:min(len(p.Description), descriptionBytes)])
	e.mark("<headings>")
	for _, heading := range p.Headings {
		e.words(heading)
		e.mark("<line>")
	}
}
