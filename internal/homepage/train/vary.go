package train

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// Variation makes a few hundred sites go a long way. Each field is the chance of one change to a page that is drawn.
type Variation struct {
	// Move puts a site that has a host of its own into a folder on an institution's server.
	Move float64 `json:"move"`
	// Reroot makes a page the root of a host, if its label does not depend on its place.
	Reroot float64 `json:"reroot"`
	// Crop cuts the text short.
	Crop float64 `json:"crop"`
	// Translate puts academic terms into another language, and makes most other words unknown.
	Translate float64 `json:"translate"`
	// Templates gives a homepage placeholders, which make it no homepage.
	Templates float64 `json:"templates"`
	// Forget is the chance that a word is read as if it were unknown, so that no single one decides.
	Forget float64 `json:"forget"`
}

// variable is an example with what its variations have in common.
type variable struct {
	dataset.Example
	carelesslyMoved *page.Page
}

type variant struct {
	page   *page.Page
	kind   pagekind.Kind
	forget float64
}

func (v Variation) apply(e *variable, random *rand.Rand) variant {
	chance := func(probability float64) bool { return random.Float64() < probability }
	p := *e.Page
	result := variant{&p, e.Kind, v.Forget}
	// A library's own pages are where they will be when it classifies them.
	rerooted := (e.Source == dataset.Web || e.Source == dataset.WebKB) && chance(v.Reroot) && reroot(&p, e.Example)
	if e.Source == dataset.Web && chance(v.Move) {
		if !rerooted && chance(0.5) {
			p = *e.movedCarelessly()
		}
		move(&p, e.SiteName(), random)
	}
	if chance(v.Crop) {
		p.Text = crop(p.Text, random)
	}
	switch {
	case e.Body == nil:
	case e.Homepage() && chance(v.Templates):
		p.Text, result.kind = asTemplate(p.Text, random), pagekind.Other
	case chance(v.Translate):
		translate(&p, random)
		result.forget = (1 + v.Forget) / 2
	}
	return result
}

// textAdded returns the words that variations bring in, which a vocabulary must have.
func (v Variation) textAdded() string {
	var text string
	if v.Templates > 0 {
		text = strings.Join(placeholders, " ")
	}
	if v.Translate > 0 {
		text += " " + glossaryFile
	}
	return text
}

// crop keeps a fifth or more of the text that the network reads, since a page shows its kind at its start.
func crop(text string, random *rand.Rand) string {
	const read = 3000 // bytes, or about 500 tokens
	length := min(len(text), read)
	return text[:length-random.IntN(length*4/5+1)]
}

var placeholders = []string{
	"Lorem ipsum dolor sit amet, consectetur adipiscing elit.",
	"Lorem ipsum dolor sit amet, sed do eiusmod tempor incididunt ut labore et dolore magna aliqua.",
	"Your Name", "Your name here", "First Name Last Name", "Firstname Lastname", "John Doe", "Jane Doe",
	"Your title, Your University", "Your department and institution",
	"Write your biography here.", "Write a few words about yourself.", "Tell visitors about yourself and your research.",
	"Put your address here.", "Your description goes here.", "Replace this text with your own.",
	"Edit this file to add your own content.", "This is an example page of the template.", "This is placeholder text.",
}

// asTemplate returns a homepage's text as it might be in a site template that nobody has filled in.
// Those look like the best of homepages but for their placeholders, and labelled ones are rare.
func asTemplate(text string, random *rand.Rand) string {
	const opening = 16 // lines
	lines := strings.SplitN(text, "\n", opening)
	for range 2 + random.IntN(2) {
		lines = slices.Insert(lines, random.IntN(len(lines)), placeholders[random.IntN(len(placeholders))])
	}
	return strings.Join(lines, "\n")
}
