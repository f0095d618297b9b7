package corpus

import (
	"math/rand/v2"
	"strings"

	"github.com/gleaner-project/gleaner/internal/citation"
)

// restyle makes as many citations as there are references, from their parts and mostly in the styles of homepages.
func restyle(references, entries []citation.Example, random *rand.Rand) []citation.Example {
	p := collectParts(references, entries, random)
	if len(p.titles) == 0 {
		return nil
	}
	examples := make([]citation.Example, len(references))
	for i := range examples {
		w := writer{parts: p, styled: p.chance(0.4), year: p.number(1995, 2029)}
		if w.chance(0.06) {
			w.cjkEntry()
		} else {
			w.entry()
		}
		examples[i] = w.example
	}
	return examples
}

// writer writes one citation, making each choice of style at random.
type writer struct {
	*parts
	example citation.Example
	styled  bool
	// breaks are the ways in which this citation parts authors, title and venue.
	breaks []string
	year   string // empty once it is written
}

// put adds text that belongs to no field, choosing among ways to write it.
func (w *writer) put(choices ...string) { w.example.Text += w.pick(choices...) }

// field adds a field, in one of the styles if the citation has markup.
func (w *writer) field(name, text string, styles ...citation.Style) {
	if text == "" { // the references have none of its kind
		return
	}
	start := len(w.example.Text)
	w.example.Text += text
	w.example.Spans = append(w.example.Spans, citation.Span{Start: start, End: start + len(text), Field: name})
	if len(styles) > 0 {
		w.mark(start, start+len(text), styles[w.IntN(len(styles))])
	}
}

func (w *writer) mark(start, end int, style citation.Style) {
	if w.styled && style != 0 {
		w.example.Marks = append(w.example.Marks, citation.Mark{Start: start, End: end, Style: style})
	}
}

// part ends a part of the citation.
func (w *writer) part() {
	separator := w.pick(w.breaks...)
	if strings.HasSuffix(w.example.Text, ".") || strings.HasSuffix(w.example.Text, "?") {
		separator = strings.TrimPrefix(separator, ".")
	}
	w.put(separator)
}

func (w *writer) entry() {
	w.breaks = [][]string{
		{"\n"}, {"\n"}, {"\n", ".\n", ",\n"}, {"\n", ". ", ", "}, {" "}, {" ", ". "}, {" ", "\n"}, {". "}, {". "}, {", "}, {". ", ", "}, {" - ", " — ", " | ", " · ", "; ", ". ", " // "},
	}[w.IntN(12)]
	tagged := w.opening()
	switch layout := w.Float64(); {
	case layout < 0.36:
		w.authors(true)
		if w.chance(0.35) {
			w.bracketedYear()
		}
		if w.chance(0.08) {
			w.put(": ")
		} else {
			w.part()
		}
		w.quotedTitle()
	case layout < 0.68:
		w.quotedTitle()
		if w.chance(0.08) {
			w.bracketedYear()
		}
		w.part()
		w.put("", "", "", "", "", "", "", "", "", "", "by ", "Authors: ")
		w.authors(false)
	case layout < 0.82:
		w.quotedTitle()
		w.coauthors()
	case layout < 0.93:
		w.quotedTitle()
		w.part()
		w.source()
		if w.chance(0.5) {
			w.coauthors()
		} else {
			w.part()
			w.authors(false)
		}
		return
	default:
		w.quotedTitle()
	}
	if w.chance(0.93) && (!tagged || w.chance(0.5)) {
		w.part()
		w.source()
	}
	w.closing()
}

// opening may write a list number, a year or a venue's tag, and reports whether it was the tag.
func (w *writer) opening() (tagged bool) {
	switch choice := w.Float64(); {
	case choice < 0.05:
		w.put("["+w.pick("", "C", "J")+w.number(1, 60)+"] ", w.number(1, 60)+". ")
	case choice < 0.08:
		w.dated()
		w.put(" ", "\n", ": ", ". ", " - ")
	case choice < 0.2:
		brackets := [][2]string{{"[", "] "}, {"[", "] "}, {"(", ") "}, {"", "\n"}, {"", " "}, {"", ": "}}[w.IntN(6)]
		w.put(brackets[0])
		year := w.year
		w.shortVenue()
		w.put(brackets[1])
		w.year = year
		return true
	}
	return false
}

func (w *writer) closing() {
	if w.chance(0.12) {
		brackets := [][2]string{{" (", ")"}, {" (", ")"}, {" [", "]"}, {". ", ""}, {", ", ""}, {w.pick(w.breaks...), ""}}[w.IntN(6)]
		w.put(brackets[0])
		w.field(citation.Note, w.pick(distinctions...), 0, citation.Bold)
		w.put(brackets[1])
	}
	switch choice := w.Float64(); {
	case choice < 0.04:
		w.put(". doi:", ", doi: ", ". DOI: ", " DOI ")
		w.field(citation.DOI, w.doi(), 0, citation.Link)
	case choice < 0.06:
		w.put(". ")
		w.field(citation.URL, "https://doi.org/"+w.doi(), citation.Link)
	case choice < 0.09:
		w.put(". ", ", ", " ")
		w.field(citation.Note, "arXiv:"+w.arXivID(), 0, citation.Link)
	case choice < 0.12:
		w.put(" [pdf]", " [PDF] [code]", " (pdf)", " [paper] [slides] [bib]", ". PDF")
	}
	w.put("", ".")
}

func (w *writer) quotedTitle() {
	var quotes [2]string
	if w.chance(0.2) {
		quotes = [][2]string{{`"`, `"`}, {"“", "”"}, {"“", "”"}, {"‘", "’"}}[w.IntN(4)]
	}
	w.put(quotes[0])
	w.field(citation.Title, w.title(), 0, citation.Bold, citation.Bold, citation.Link, citation.Link, citation.Bold|citation.Link, citation.Italic)
	w.put(quotes[1])
}

func (w *writer) coauthors() {
	bracketed := w.chance(0.5)
	if bracketed {
		w.put(" (", " (", " (", "\n(", ", (", ". (", " [")
	} else {
		w.part()
	}
	closer := ")"
	if strings.HasSuffix(w.example.Text, "[") {
		closer = "]"
	}
	w.put("with ", "with ", "with ", "with ", "With ", "joint with ", "Joint with ", "joint work with ", "Joint work with ", "w/ ", "co-authored with ", "Coauthors: ")
	w.names(citation.Author, 1+w.IntN(3), w.IntN(fullNameForms+1))
	if bracketed {
		w.put(closer)
	}
}

// Ways to write a name. Those before fullNameForms spell out the given name.
const (
	fullNameForms = 5
	initialsFirst = iota + fullNameForms - 1
	initialsLast
	undotted
	invertedFull
	nameForms
)

func (w *writer) authors(leading bool) {
	form := w.IntN(nameForms)
	if !leading && w.chance(0.5) {
		form = 0
	}
	w.names(citation.Author, 1+w.IntN(3)+w.IntN(4), form)
}

func (w *writer) names(field string, count, form int) {
	separator, last := w.pick(", ", ", ", ", ", ", ", ", ", ", ", "; ", " , "), w.pick(", ", ", ", " and ", " and ", ", and ", " & ")
	footnotes, owner := field == citation.Author && w.chance(0.2), w.IntN(count)
	var list string
	for i := range count {
		if i == count-1 && i > 0 {
			list += last
		} else if i > 0 {
			list += separator
		}
		name, start := w.name(form), len(w.example.Text)+len(list)
		if i == owner && w.chance(0.7) {
			w.mark(start, start+len(name), citation.Bold)
		} else if w.chance(0.15) {
			w.mark(start, start+len(name), citation.Link)
		}
		if list += name; footnotes && w.chance(0.4) {
			list += w.pick("*", "*", "*", "†", "#", "∗", "*†", " (co-first)", "1")
		}
	}
	if last == ", " && w.chance(0.1) {
		list += w.pick(" et al.", ", et al.", ", and "+w.number(2, 9)+" more authors", " and others")
	}
	if start := len(w.example.Text); w.chance(0.1) {
		w.mark(start, start+len(list), citation.Italic)
	}
	w.field(field, list)
}

func (w *writer) name(form int) string {
	given, family := w.person()
	if w.chance(0.03) {
		family = w.pick("van ", "van der ", "von ", "de ", "de la ", "De ", "Van ", "da ") + family
	}
	middle := w.pick("", "", "", "", "", "", " "+w.letter()+".")
	switch form {
	case initialsFirst:
		return initialOf(given) + "." + middle + " " + family
	case initialsLast:
		return family + ", " + initialOf(given) + "." + middle
	case undotted:
		return family + " " + initialOf(given) + w.pick("", "", w.letter(), w.letter(), w.letter(), w.letter()+w.letter())
	case invertedFull:
		return family + ", " + given + middle
	}
	if w.chance(0.06) {
		second, _ := w.person()
		middle = w.pick(" ", " ", "-") + second
	}
	return given + middle + " " + family
}
