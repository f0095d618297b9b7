// Package synthetic writes pages that list real references in made-up markup, among things that only look like them.
// Labelled pages come from few sites, and these show a model the layouts that those lack.
package synthetic

import (
	"fmt"
	"html"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/citation"
)

// Page is a made-up page, with the text of each publication on it.
type Page struct {
	URL          string
	HTML         string
	Publications []string
}

// Pages returns count pages, which are the same for the same references and seed.
// It returns none if the references do not have the titles, venues and full names to make them from.
func Pages(references []citation.Example, count int, seed uint64) []Page {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 0))}
	for _, r := range references {
		title := r.Field(citation.Title)
		if words := len(strings.Fields(title)); words < 2 || words > 20 || len(r.Text) > 400 {
			continue
		}
		w.titles = append(w.titles, title)
		if venue := r.Field(citation.Venue); venue != "" {
			w.venues = append(w.venues, venue)
		}
		names, _ := citation.SplitNames(r.Field(citation.Author))
		if len(names) > 0 && r.Field(citation.Year) != "" {
			w.references = append(w.references, r.Text)
		}
		w.names = append(w.names, slices.DeleteFunc(names, func(n citation.Name) bool {
			return len(n.Given) < 3 || strings.ToUpper(n.Given) == n.Given || strings.ToUpper(n.Family) == n.Family
		})...)
	}
	if len(w.venues) == 0 || len(w.names) == 0 || len(w.references) == 0 {
		return nil
	}
	pages := make([]Page, count)
	for i := range pages {
		pages[i] = w.page(i)
	}
	return pages
}

type writer struct {
	*rand.Rand
	titles, venues, references []string
	names                      []citation.Name

	// These are of the page in hand.
	owner        citation.Name
	heading      string // markup around %s
	out          strings.Builder
	publications []string
}

func (w *writer) chance(p float64) bool { return w.Float64() < p }

// pick returns one of the choices, which ¦ separates.
func (w *writer) pick(choices string) string { return one(w, strings.Split(choices, "¦")) }

func one[T any](w *writer, from []T) T { return from[w.IntN(len(from))] }

func (w *writer) year() int { return 1995 + w.IntN(32) }

func (w *writer) page(number int) Page {
	w.out.Reset()
	w.owner, w.publications = one(w, w.names), nil
	w.heading = w.pick(`<h2>%s</h2>¦<h2>%s</h2>¦<h3>%s</h3>¦<h1>%s</h1>¦<h4>%s</h4>¦<p><b>%s</b></p>¦<div class="heading">%s</div>`)
	path, title, owner := "", "", html.EscapeString(w.owner.String())
	sections := []func(){w.publicationSection}
	if w.chance(0.5) {
		path, title = w.pick("publications.html¦papers/¦research.html¦pub.html"), w.pick("Publications - ¦Research | ¦")
	}
	for range w.IntN(4) {
		sections = append(sections, w.otherSection)
	}
	if w.chance(0.3) {
		sections = append(sections, w.publicationSection)
	}
	if w.chance(0.08) {
		path, title, owner = w.pick("course/¦cs101/¦¦blog/post.html"), "", w.fill(w.pick("$tag $n: $title¦$title, Fall $year¦$title"))
		sections = []func(){w.readingSection}
	}
	w.Shuffle(len(sections), func(i, j int) { sections[i], sections[j] = sections[j], sections[i] })

	fmt.Fprintf(&w.out, `<title>%s%s</title><body><div><a href="/">Home</a> <a href="/p">Publications</a> <a href="/t">Talks</a></div>`, title, w.pick(owner+"¦"+owner+"¦Home"))
	if path == "" {
		fmt.Fprintf(&w.out, "<h1>%s</h1><p>%s</p>", owner, w.prose())
	}
	around := w.pick("¦¦section¦div")
	for _, section := range sections {
		if around != "" {
			w.out.WriteString("<" + around + ">")
		}
		if section(); around != "" {
			w.out.WriteString("</" + around + ">")
		}
	}
	fmt.Fprintf(&w.out, w.pick("<p>Last updated in May %d by %s</p>¦<footer>© %d %s</footer>"), w.year(), owner)
	return Page{fmt.Sprintf("https://site%d.example.org/%s", number, path), w.out.String(), w.publications}
}

func (w *writer) publicationSection() {
	if w.chance(0.93) {
		fmt.Fprintf(&w.out, w.heading, w.pick(publicationHeadings))
	}
	if w.chance(0.25) {
		w.out.WriteString("<p>" + w.pick(listNotes) + "</p>")
	}
	style, subheading, year := w.newStyle(), w.pick("<h5>%v</h5>¦<p><b>%v</b></p>¦<h4>%v</h4>"), w.year()
	byYear, parts := w.chance(0.6), 1
	if w.chance(0.35) {
		parts += 1 + w.IntN(2)
	}
	for part := range parts {
		if parts > 1 && byYear {
			fmt.Fprintf(&w.out, subheading, year-part)
		} else if parts > 1 {
			fmt.Fprintf(&w.out, subheading, w.pick(subheadings))
		}
		w.list(style, 1+w.IntN(8/parts+1), true)
	}
}

// otherSection lists what is not a publication, half of the time in the very style of one.
func (w *writer) otherSection() {
	other := one(w, otherSections)
	fmt.Fprintf(&w.out, w.heading, w.pick(other.headings))
	if other.venues != "" && w.chance(0.6) {
		style := w.newStyle()
		if w.chance(0.65) { // Otherwise nothing but the heading tells.
			style.venues, style.verbatim, style.alone = other.venues, false, w.chance(0.7)
		}
		w.list(style, 1+w.IntN(5), false)
		return
	}
	frame := one(w, frames)
	w.out.WriteString(frame.open)
	for range 1 + w.IntN(5) {
		fmt.Fprintf(&w.out, frame.item, w.fill(w.pick(other.items)))
	}
	w.out.WriteString(frame.close)
}

// readingSection lists other people's work, as a course or an essay does.
func (w *writer) readingSection() {
	fmt.Fprintf(&w.out, w.heading, w.pick(readingHeadings))
	style := w.newStyle()
	style.strangers, style.byline = true, "%s"
	w.list(style, 2+w.IntN(6), false)
}

// fill replaces the $-words of a template.
func (w *writer) fill(template string) string {
	values := []string{
		"$title", one(w, w.titles), "$venue", w.venue(), "$name", one(w, w.names).String(), "$owner", w.owner.String(),
		"$year", fmt.Sprint(w.year()), "$month", w.pick(months), "$place", w.pick(places), "$n", fmt.Sprint(1 + w.IntN(40)),
		"$tag", w.acronym(),
	}
	for i := 1; i < len(values); i += 2 {
		values[i] = html.EscapeString(values[i])
	}
	return strings.NewReplacer(values...).Replace(template)
}

func (w *writer) acronym() string {
	letters := make([]byte, 3+w.IntN(3))
	for i := range letters {
		letters[i] = byte('A' + w.IntN(26))
	}
	return string(letters)
}

func (w *writer) venue() string {
	switch w.IntN(6) {
	case 0:
		return w.acronym()
	case 1:
		return one(w, w.venues) + " (" + w.acronym() + ")"
	default:
		return one(w, w.venues)
	}
}

func (w *writer) prose() string {
	var sentences []string
	for range 1 + w.IntN(4) {
		sentences = append(sentences, strings.ReplaceAll(w.pick(proseSentences), "$subject", html.EscapeString(strings.ToLower(one(w, w.titles)))))
	}
	return strings.Join(sentences, " ")
}
