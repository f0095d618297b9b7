package token

import "github.com/gleaner-project/gleaner/internal/page"

// body yields the visible text.
func (e *emitter) body(p *page.Page) {
	e.names = namesOf(p)
	e.mark("<body>")
	e.words(p.Text)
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
