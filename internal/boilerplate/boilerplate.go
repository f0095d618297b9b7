// Package boilerplate tells a page's running English text from its menus, lists and footers, by Jan Pomikálek's
// jusText algorithm. Time and memory are linear in the size of the page.
package boilerplate

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/gleaner-project/gleaner/internal/stopword"
)

// jusText's defaults. Lengths and distances are in characters.
const (
	maxLinkDensity     = 0.2
	lengthLow          = 70
	lengthHigh         = 200
	stopWordsLow       = 0.30
	stopWordsHigh      = 0.32
	maxHeadingDistance = 200
)

// Class is a verdict on a paragraph.
type Class string

// The classes. Short and NearGood paragraphs are those that their neighbours decide.
const (
	Bad      Class = "bad"
	Short    Class = "short"
	NearGood Class = "near-good"
	Good     Class = "good"
)

// Paragraph is a block of a page's text, with single spaces between its words.
type Paragraph struct {
	Text string
	// Alone is its class without regard to its neighbours.
	Alone Class
	// Class is Good or Bad.
	Class Class
}

// Paragraphs cuts an HTML page into paragraphs, and classifies them. It accepts any bytes.
func Paragraphs(contentType string, body []byte) []Paragraph {
	encoding, _, _ := charset.DetermineEncoding(body, contentType)
	blocks := segment(encoding.NewDecoder().Reader(bytes.NewReader(body)))
	paragraphs := make([]Paragraph, len(blocks))
	classes := make([]Class, len(blocks))
	for i, b := range blocks {
		classes[i] = b.classAlone()
		paragraphs[i] = Paragraph{Text: b.text, Alone: classes[i]}
	}

	for _, i := range headingsOfGoodText(blocks, classes) {
		if classes[i] == Short {
			classes[i] = NearGood
		}
	}
	revise(classes)
	for _, i := range headingsOfGoodText(blocks, classes) {
		if paragraphs[i].Alone != Bad {
			classes[i] = Good
		}
	}

	for i, class := range classes {
		paragraphs[i].Class = class
	}
	return paragraphs
}

func (b block) classAlone() Class {
	switch {
	case b.inMenu, strings.Contains(b.text, "©"), float64(b.linked)/float64(b.length) > maxLinkDensity:
		return Bad
	case b.length < lengthLow && b.linked > 0:
		return Bad
	case b.length < lengthLow:
		return Short
	}
	switch density := stopWordDensity(b.text); {
	case density >= stopWordsHigh && b.length > lengthHigh:
		return Good
	case density >= stopWordsLow:
		return NearGood
	default:
		return Bad
	}
}

func stopWordDensity(text string) float64 {
	var words, stops float64
	for word := range strings.FieldsSeq(text) {
		words++
		if stopword.Is(word) {
			stops++
		}
	}
	return stops / words
}

// headingsOfGoodText returns the places of the headings that a good block follows closely.
func headingsOfGoodText(blocks []block, classes []Class) []int {
	var found []int
	distance := maxHeadingDistance + 1
	for i, b := range slices.Backward(blocks) {
		if b.heading && distance <= maxHeadingDistance {
			found = append(found, i)
		}
		if distance += b.length; classes[i] == Good {
			distance = 0
		}
	}
	return found
}

// revise settles each run of Short and NearGood blocks by the blocks around it. The page's edges count as Bad.
func revise(classes []Class) {
	start, before := 0, Bad
	for i, class := range classes {
		if class == Good || class == Bad {
			settle(classes[start:i], before, class)
			start, before = i+1, class
		}
	}
	settle(classes[start:], before, Bad)
}

// settle lets good text reach into a run as far as the NearGood block that is closest to the bad side.
func settle(run []Class, before, after Class) {
	if before == Bad && after == Good {
		slices.Reverse(run)
		settle(run, Good, Bad)
		slices.Reverse(run)
		return
	}
	verdict := after
	for i, class := range slices.Backward(run) {
		if class == NearGood {
			verdict = before
		}
		run[i] = verdict
	}
}
