package profile

import (
	"slices"
	"strings"
)

const maxEmployers = 300

// employer is a phrase on a page, as a candidate for the owner's main affiliation.
type employer struct {
	span
	// key is the same for spellings of the phrase.
	key      string
	features features
}

func (e employer) described() features { return e.features }

func employers(d *document, owner *name, held *post) []employer {
	var all []employer
	counts, ranks := map[string]int{}, map[string]int{}
	domains := d.domainWords()
	for i, s := range d.sentences {
		if len(s.titles) == 0 && isBelowDegree(d.sentences, i) {
			continue
		}
		below := -1
		if held != nil && (s == held.sentence || held.line >= 0 && s.line >= held.line) {
			below = s.line - held.line
		}
		above := owner.linesAbove(s)
		near := len(s.titles) > 0 || below >= 0 && below <= 2 || above >= 0 && above <= 2
		for _, phrase := range properPhrases(s) {
			if grantedDegree(phrase, owner) {
				continue
			}
			spans := employerSpans(phrase, near && s.place != inMenu && standsOut(phrase))
			for _, candidate := range spans[:min(len(spans), maxEmployers-len(all))] {
				e := employer{span: candidate, key: keyOf(candidate)}
				f := &e.features
				f.describeContext(candidate, owner)
				kind := f.describeEmployer(candidate, owner)
				f.describeRole(candidate, phrase)
				f.addIf("in a domain", inDomains(candidate, domains))
				if held != nil && s == held.sentence {
					f.add("with the post", kind)
					f.addIf("place of the post", candidate.from > held.to && wordBefore(s, candidate.from).gloss == "at" && firstAt(s, held.to) >= candidate.from-2)
					f.addSteps("after the post", candidate.from-held.to, 0, 3, 8, 16, 24)
					f.addIf("after another post", slices.ContainsFunc(s.titles, func(t title) bool { return t.from > held.to+2 && t.to <= candidate.from }))
				} else {
					f.addSteps("below the post", below, 0, 1, 2, 3, 5, 8)
				}
				if kind == "plain" || kind == "acronym" {
					f.describeBareName(candidate, held, below)
				}
				f.addSteps("rank of "+kind, ranks[kind], 0, 1, 2, 4)
				counts[e.key]++
				all = append(all, e)
			}
			if len(spans) > 0 && s.line >= 0 && !stanceAt(s, phrase.from).class.has(cues&^presentCue) {
				ranks[kindOf(phrase)]++
			}
		}
	}
	for i := range all {
		all[i].features.addSteps("mentions", counts[all[i].key], 2, 3, 5)
	}
	return all
}

// standsOut reports whether a phrase is in a short line or soon after a title, and is not part of a title or an address.
func standsOut(phrase span) bool {
	const reach = 14
	isState := phrase.at(phrase.from-1).gloss == "," && phrase.at(phrase.from-2).class == 0 && len(phrase.String()) == 2
	if isState || phrase.at(phrase.to).class.has(titleWord) || phrase.at(phrase.from-1).class.has(noOrganisation) {
		return false
	}
	return len(phrase.tokens) <= reach || span{phrase.sentence, max(0, phrase.from-reach), phrase.from}.classes().has(titleWord)
}

// firstAt returns where "at" first stands in the rest of a sentence, or a lesser number.
func firstAt(s *sentence, from int) int {
	return from + slices.IndexFunc(s.tokens[from:], func(t token) bool { return t.gloss == "at" })
}

func keyOf(s span) string {
	var key strings.Builder
	for _, t := range s.words() {
		if t.shape != sign && t.gloss != "the" && t.gloss != "at" && t.gloss != "and" {
			key.WriteString(t.folded)
		}
	}
	return key.String()
}

// kindOf goes by a phrase's most telling word.
func kindOf(s span) string {
	switch has := s.classes(); {
	case has.has(universityWord):
		return "university"
	case has.has(knownWord | companyWord), s.to-s.from > 1 && s.tokens[s.to-1].folded == "research" && !has.has(instituteWord|unitWord|linkWord):
		return "known"
	case has.has(instituteWord):
		return "institute"
	case has.has(centreWord) && !s.tokens[s.from].class.has(unitWord):
		return "centre"
	case has.has(unitWord):
		return "unit"
	case s.tokens[s.from].shape == acronym:
		return "acronym"
	default:
		return "plain"
	}
}

// describeEmployer adds what tells an organisation's whole name from a part of it, or from other words.
func (f *features) describeEmployer(s span, owner *name) (kind string) {
	kind = kindOf(s)
	words := s.words()
	first, last, before, after := words[0], words[len(words)-1], s.at(s.from-1), s.at(s.to)
	f.add("kind", kind)
	f.add("first", first.folded)
	f.add("last", last.folded)
	f.add("after", wordBefore(s.sentence, s.from).context())
	f.add("kind after", kind, wordBefore(s.sentence, s.from).context())
	f.add("before", after.context())
	f.add("before two", after.context(), s.at(s.to+1).context())
	f.addSteps("words", len(words), 2, 3, 5, 7)
	f.addIf("starts at an element", first.edge)
	f.addIf("ends at an element", after.edge)
	f.addIf("is a phrase", !isOrganisationWord(before) && !isOrganisationWord(after) && (!isLink(s.sentence, s.to) || !isOrganisationWord(s.at(s.to+1))))
	f.addIf("is a line", s.from == 0 && s.to == len(s.tokens))
	f.addIf("has the owner's name", slices.ContainsFunc(words, owner.isCalled))
	pattern := ""
	for i, t := range words {
		part := "w"
		switch {
		case t.class.has(organisation):
			part = kindOf(span{s.sentence, s.from + i, s.from + i + 1})
			f.add("has", t.folded)
		case isLink(s.sentence, s.from+i):
			part = t.gloss
		}
		if part != "w" {
			f.add("part", kind, part)
		}
		if part != "w" || !strings.HasSuffix(pattern, " w") {
			pattern += " " + part
		}
	}
	f.add("pattern", pattern)
	ending := pattern[strings.LastIndexByte(pattern, ' '):]
	if isOrganisationWord(before) {
		f.add("cuts the start")
		f.add("cuts the start of", pattern)
		f.add("cuts off", before.folded)
	}
	if isOrganisationWord(after) {
		f.add("cuts the end")
		f.add("cuts the end of", ending)
		f.add("stops short of", after.folded)
	} else if isOrganisationWord(s.at(s.to + 1)) {
		f.add("goes on", ending, after.gloss)
		f.add("goes on from", last.folded, after.gloss)
	}
	return kind
}

// describeRole adds what the words before a phrase say of the owner's tie to it.
func (f *features) describeRole(s, phrase span) {
	const reach = 12
	lead := s.from - 1
	if s.at(lead).gloss == "the" {
		lead--
	}
	f.add("led by", s.at(lead-1).context(), s.at(lead).context())
	f.addIf("follows a title", s.at(lead-1).class.has(titleWord) || s.at(lead).class.has(titleWord))
	f.addIf("on the side", span{s.sentence, max(0, phrase.from-reach/2), phrase.from}.classes().has(sideCue))
	earlier := 0
	for i := max(0, s.from-2*reach); i < lead-1; i++ {
		if t := s.tokens[i]; t.class.has(cues) && t.shape == lower {
			earlier = 0
		} else if t.gloss == "at" && isOrganisationWord(s.at(i+1)) {
			earlier++
		}
		f.addIf("in an apposition", i >= s.from-reach && s.at(i-1).isProper() && s.at(i).gloss == "," && s.at(i+1).gloss == "a")
	}
	f.addIf("after another place", earlier > 0)
}

// describeBareName adds what alone can show a phrase with no telling word to be an organisation: its tie to the post.
func (f *features) describeBareName(s span, held *post, below int) {
	before := wordBefore(s.sentence, s.from)
	switch {
	case before.gloss == "at":
		f.add("bare after at", (stanceAt(s.sentence, s.from).class & cues).String())
	case s.at(s.from - 2).class.has(titleWord):
		f.add("bare after the post", before.context())
	case below == 1 && s.from == 0 && s.to == len(s.tokens) && held.to == len(held.tokens):
		f.add("bare below the post")
	default:
		f.add("bare and loose")
	}
}

// domainWords returns the words of the page's host and of its e-mail addresses' domains.
func (d *document) domainWords() map[string]bool {
	words := map[string]bool{}
	for _, s := range d.sentences {
		for i, t := range s.tokens {
			if next := s.at(i + 2); t.shape == lower && s.at(i+1).gloss == "." && next.shape == lower && next.start == t.end+1 {
				words[t.folded] = true
			}
		}
	}
	_, host, _ := strings.Cut(d.tree.URL, "//")
	host, _, _ = strings.Cut(host, "/")
	for label := range strings.SplitSeq(host, ".") {
		words[label] = true
	}
	return words
}

func inDomains(s span, domains map[string]bool) bool {
	initials := ""
	for _, t := range s.words() {
		if t.isProper() {
			if domains[t.folded] && len(t.folded) > 2 {
				return true
			}
			initials += t.folded[:1]
		}
	}
	return len(initials) > 1 && domains[initials]
}

// affiliation is empty if the page states none.
func (m *model) affiliation(d *document, owner *name, held *post) string {
	const doubt, littleDoubt = 0.85, 0.5
	// In "an Associate Professor", the article reads as the German for "at".
	all := slices.DeleteFunc(employers(d, owner, held), func(e employer) bool {
		return e.at(e.from-1).folded == "an" && !e.classes().has(organisation)
	})
	choose := func(doubt float64) int {
		return m.employers.choose(featuresOf(all), doubt, func(i int) string { return all[i].key })
	}
	best := choose(doubt)
	// A university that the owner names, outside lists of works, people and former posts, is seldom anybody else's.
	if best >= 0 && (!all[best].classes().has(universityWord|instituteWord|centreWord) || all[best].section.has(headings&^(aboutHeading|dutiesHeading))) {
		best = choose(littleDoubt)
	}
	if best < 0 {
		return ""
	}
	// A page may call "Example University" by its first word too.
	if long := slices.IndexFunc(all, func(e employer) bool { return e.key == all[best].key+"university" }); long >= 0 {
		best = long
	}
	return d.wording(all[best].span)
}
