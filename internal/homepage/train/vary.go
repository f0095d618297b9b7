package train

import (
	"math/rand/v2"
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
	// Bury gives a homepage the path of an inner page, which makes it one: a sidebar can hold a whole biography.
	Bury float64 `json:"bury"`
	// Crop cuts the text short.
	Crop float64 `json:"crop"`
	// Translate puts academic terms into another language, and makes more words unknown.
	Translate float64 `json:"translate"`
	// Templates gives a homepage placeholders, which make it no homepage.
	Templates float64 `json:"templates"`
	// Portfolios gives a homepage the words of a job in industry, which make it a portfolio.
	Portfolios float64 `json:"portfolios"`
	// Labs gives a homepage the name and the voice of a group, which make it a lab's.
	Labs float64 `json:"labs"`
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

func (v Variation) apply(e *variable, innerPaths []string, random *rand.Rand) variant {
	chance := func(probability float64) bool { return random.Float64() < probability }
	p := *e.Page
	result := variant{&p, e.Kind, v.Forget}
	// A library's own pages stay where they are, since that is where it will meet their like.
	if e.Source == dataset.WebKB && chance(v.Reroot) {
		rerootFolder(&p, e.Kind)
	}
	if e.Source == dataset.Web {
		moved := chance(v.Move)
		switch {
		case e.Homepage() && len(innerPaths) > 0 && chance(v.Bury):
			p.URL, result.kind = origin(p.URL)+innerPaths[random.IntN(len(innerPaths))], pagekind.PersonalSubpage
		case !e.Homepage() && !dependsOnPlace(e.Kind) && chance(v.Reroot):
			p.URL = origin(p.URL) + "/"
		case moved && chance(0.5):
			p = *e.movedCarelessly()
		}
		if moved {
			move(&p, e.SiteName(), random)
		}
	}
	if chance(v.Crop) {
		p.Text = crop(p.Text, random)
	}
	switch homepage := result.kind == pagekind.Homepage; {
	case e.Body == nil:
	case homepage && chance(v.Templates):
		p.Text, result.kind = asTemplate(p.Text, random), pagekind.Other
	case homepage && e.Source == dataset.Web && chance(v.Portfolios) && asPortfolio(&p, random):
		result.kind = pagekind.Portfolio
	case homepage && e.Source == dataset.Web && chance(v.Labs):
		asLab(&p, random)
		result.kind = pagekind.Lab
	case chance(v.Translate):
		translate(&p, random)
		result.forget = 2 * v.Forget
	}
	return result
}

// textAdded returns the words that variations bring in, which a vocabulary must have.
func (v Variation) textAdded() string {
	var text string
	if v.Templates > 0 {
		text = strings.Join(placeholders, " ")
	}
	if v.Portfolios > 0 {
		for _, choices := range industryWords {
			text += " " + strings.Join(choices, " ")
		}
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
