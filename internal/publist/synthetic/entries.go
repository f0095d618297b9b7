package synthetic

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/citation"
)

// frame is the markup of a list, and around each of its items.
type frame struct{ open, item, close string }

var frames = []frame{
	{"<ul>", "<li>%s</li>", "</ul>"},
	{"<ol>", "<li>%s", "</ol>"},
	{"<ul>", "<li><p>%s</p></li>", "</ul>"},
	{"", "<p>%s</p>", ""},
	{"<div>", `<div class="item">%s</div>`, "</div>"},
	{"<div>", "%s<br><br>", "</div>"},
	{"<table>", `<tr><td><a href="/x"><img src="x.png"></a></td><td>%s</td></tr>`, "</table>"},
	{"", `<div class="row"><div class="col"><img src="x.png"></div><div class="col">%s</div></div>`, ""},
}

// style is how one list is written.
type style struct {
	frame
	order                string // of Title, Authors and Venue; a / is a line break
	lines                string // the kind of markup that makes lines
	title, byline, venue string // markup around %s
	stop, key, tag       string
	lead, labels         string // before and after an entry, and no part of it
	labelsLead           string
	names                int
	labelsApart, remarks bool
	abstracts, bibTeX    bool
	blurbs               bool   // a summary stands inside the entry
	verbatim             bool   // the entries are references as their authors wrote them
	alone                bool   // the owner is mostly the only author
	strangers            bool   // the owner is never an author
	terse                string // a venue that is little more than an acronym
	venues               string // what to pick from in place of real ones
}

func (w *writer) newStyle() style {
	s := style{
		frame: one(w, frames),
		order: w.pick("T/A/V¦T/A/V¦T/A/V¦T/A/V¦A/T/V¦T/AV¦TA/V¦T/V/A¦AT/V¦A/TV¦TV/A¦T/A¦T/V¦ATV¦ATV¦ATV¦TAV¦TAV¦TVA¦TV¦TV¦TA¦A/TV¦TV/A¦V/T/A¦A/V/T"),
		lines: w.pick("br¦br¦br¦br¦div¦div¦p¦heading¦nested¦dl¦cells¦flat¦flat"),
		title: w.pick(`%s¦<b>%s</b>¦<a href="/paper">%s</a>¦<a href="/paper"><b>%s</b></a>¦<i>%s</i>¦“%s”¦"<a href="/paper">%s</a>"`),
		venue: w.pick("%s¦%s¦<i>%s</i>¦<i>%s</i>¦<b>%s</b>¦In <i>%s</i>¦In %s¦<a href=/v>%s</a>"),
		stop:  w.pick(".¦,¦."), names: w.IntN(5), byline: "%s",
		labelsApart: w.chance(0.55), remarks: w.chance(0.4), abstracts: w.chance(0.25), bibTeX: w.chance(0.1),
		blurbs: w.chance(0.06),
	}
	if s.order[0] == 'T' && w.chance(0.3) {
		s.byline = w.pick("with %s¦(with %s)¦joint work with %s¦by %s¦With %s")
	}
	if w.chance(0.12) { // as mathematicians and economists write
		s.order, s.byline, s.alone = w.pick("TAV¦TVA¦ATV¦TA/V¦T/A/V¦TV"), w.pick("(with %s)¦with %s¦(joint with %s)"), true
	}
	if w.chance(0.25) {
		s.terse = w.pick("$tag $year¦<i>$tag</i>, $year¦($tag'$n)¦($tag $year)¦<b>$tag</b> $year¦In $tag’$n¦$tag¦Preprint¦<a href=/v>bioRxiv</a>")
	}
	if w.chance(0.2) {
		s.key = w.pick("[%d] ¦%d. ¦[C%d] ¦[J.%d] ¦(%d) ¦%d) ¦J%d. ")
	}
	if w.chance(0.15) {
		s.tag = w.pick(`[$tag] ¦<b>[$tag'$n]</b> ¦<span class="badge">$tag $year</span> ¦<div><abbr class="badge">$tag</abbr></div>¦<b>$tag $year</b><br>¦[$tag-$n] ¦[arXiv’$n] `)
	}
	if s.key == "" && s.tag == "" && w.chance(0.12) {
		s.lead = w.pick(`<div>[$n]</div>¦<div>$n.</div>¦<div>[J$n]</div>¦[$tag$n] ¦<div><span class="tag">Keyword</span> <span class="tag">Second Topic</span></div>`)
	}
	if w.chance(0.75) {
		s.labels = w.pick(`[<a href="/f">%s</a>] ¦<a href="/f">[%s]</a> ¦<a href="/f">%s</a> / ¦<a class="btn" href="/f">%s</a> ¦(<a href="/f">%s</a>) ¦| <a href="/f">%s</a> `)
		s.labelsLead = w.pick("¦¦¦¦¦¦¦¦¦available at ¦Download: ¦Links: ")
	}
	if !strings.Contains(s.order, "/") {
		s.lines, s.verbatim = "br", w.chance(0.35)
		if w.chance(0.22) {
			s.frame, s.labelsApart, s.abstracts, s.bibTeX = frame{"<p>", w.pick("%s<br>¦%s "), "</p>"}, false, false, false
		}
		if s.item == "%s " {
			s.key, s.tag, s.lead = "[%d] ", "", ""
		}
	}
	switch s.lines {
	case "dl":
		s.frame = frame{"<dl>", "%s", "</dl>"}
	case "cells":
		s.frame, s.tag, s.lead, s.abstracts, s.bibTeX = frame{"<table>", "<tr>%s</tr>", "</table>"}, "", "", false, false
	case "flat":
		s.frame, s.lines = frame{"<div>", w.pick("%s¦%s¦%s<hr>"), "</div>"}, w.pick("heading¦nested¦p¦div¦br")
		if s.lines == "br" {
			s.item = "%s<br>"
		}
	}
	return s
}

var tags = regexp.MustCompile(`<[^>]*>`)

func (w *writer) list(s style, count int, published bool) {
	w.out.WriteString(s.open)
	for number := range count {
		s, published := s, published
		if published && !s.verbatim && strings.Contains(s.order, "V") && w.chance(0.04) {
			s.venues, s.alone, published = theses, true, false
		}
		lines := w.entry(s)
		lines[0] = w.fill(s.tag) + lines[0]
		if published {
			w.publications = append(w.publications, html.UnescapeString(tags.ReplaceAllString(strings.Join(lines, " "), " ")))
		}
		if s.key != "" && !strings.HasPrefix(s.tag, "<div") {
			lines[0] = fmt.Sprintf(s.key, number+1) + lines[0]
		}
		lines[0] = w.fill(s.lead) + lines[0]
		fmt.Fprintf(&w.out, s.item, joinLines(s.lines, w.withExtras(s, lines)))
	}
	w.out.WriteString(s.close)
}

func (w *writer) entry(s style) (lines []string) {
	if s.verbatim {
		return []string{html.EscapeString(one(w, w.references))}
	}
	venue := fmt.Sprintf(s.venue, w.fill("$venue")) + w.fill(w.pick(details))
	if s.terse != "" {
		venue = w.fill(s.terse)
	}
	switch {
	case s.venues != "":
		venue = w.fill(w.pick(s.venues))
	case w.chance(0.12):
		venue = w.fill(w.pick(statuses))
	case s.alone && w.chance(0.1):
		venue = ""
	}
	parts := map[rune]string{'T': fmt.Sprintf(s.title, w.fill("$title")), 'A': w.byline(s), 'V': venue}
	for line := range strings.SplitSeq(s.order, "/") {
		var found []string
		for _, part := range line {
			if parts[part] != "" {
				found = append(found, parts[part])
			}
		}
		if len(found) > 0 {
			lines = append(lines, strings.Join(found, s.stop+" ")+w.pick(strings.Trim(s.stop, ",")+"¦"))
		}
	}
	if s.blurbs && len(lines) > 1 {
		lines = slices.Insert(lines, len(lines)-1, w.prose())
	}
	return lines
}

func (w *writer) byline(s style) string {
	var names []string
	if !s.alone || w.chance(0.4) {
		for range w.IntN(3) + w.IntN(4) {
			names = append(names, nameIn(s.names, one(w, w.names)))
		}
	}
	if s.strangers {
		names = append(names, nameIn(s.names, one(w, w.names)))
	} else if !strings.Contains(strings.ToLower(s.byline), "with") {
		names = append(names, fmt.Sprintf(cmp.Or(map[int]string{0: "<b>%s</b>", 3: "<u>%s</u>"}[s.names], "%s"), nameIn(s.names, w.owner)))
	}
	if len(names) == 0 {
		return ""
	}
	w.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	last := len(names) - 1
	if last > 0 {
		names[last] = strings.Join(names[:last], ", ") + w.pick(", ¦ and ¦, and ") + names[last]
	}
	return fmt.Sprintf(s.byline, names[last])
}

func nameIn(form int, n citation.Name) string {
	name, initial := n.String(), string([]rune(n.Given)[0])+"."
	switch form {
	case 3:
		name = initial + " " + n.Family
	case 4:
		name = n.Family + ", " + initial
	}
	return html.EscapeString(name)
}

// withExtras adds what follows an entry and is no part of it.
func (w *writer) withExtras(s style, lines []string) []string {
	add := func(text string, apart bool) {
		if apart {
			lines = append(lines, text)
		} else {
			lines[len(lines)-1] += " " + text
		}
	}
	if s.remarks && w.chance(0.3) {
		add(fmt.Sprintf(w.pick(`(%s)¦<b>(%s)</b>¦<font color="red">%s</font>¦<b>%s</b>¦[%s]`), w.fill(w.pick(remarks))), s.labelsApart && w.chance(0.5))
	}
	if s.labels != "" && w.chance(0.85) {
		var labels string
		for range 1 + w.IntN(3) {
			labels += fmt.Sprintf(s.labels, w.fill(w.pick(linkLabels)))
		}
		labels = s.labelsLead + labels
		add(strings.TrimSuffix(labels, " / "), s.labelsApart)
	}
	if s.abstracts {
		add(fmt.Sprintf(w.pick(`%s¦%s¦<b>Abstract:</b> %s¦Note: %s¦<span style="display:none">%s</span>`), w.prose()), true)
	}
	if s.bibTeX {
		add(w.fill("<pre>@article{key$year, title={$title}, author={$name and $owner}, journal={$venue}, year={$year}}</pre>"), true)
	}
	return lines
}

func joinLines(markup string, lines []string) string {
	each := func(tag string, lines []string) (joined string) {
		for _, line := range lines {
			joined += "<" + tag + ">" + line + "</" + tag + ">"
		}
		return joined
	}
	switch markup {
	case "div", "p":
		return each(markup, lines)
	case "cells":
		return each("td", lines)
	case "heading":
		return each("h5", lines[:1]) + each("p", lines[1:])
	case "nested":
		return each("p", lines[:1]) + "<ul>" + each("li", lines[1:]) + "</ul>"
	case "dl":
		return each("dt", lines[:1]) + "<dd>" + strings.Join(lines[1:], "<br>") + "</dd>"
	default:
		return strings.Join(lines, "<br>")
	}
}
