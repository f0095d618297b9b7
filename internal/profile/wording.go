package profile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// maxAddedWords keeps an affiliation a name, and not a sentence.
const maxAddedWords = 6

// wording returns an organisation's name in full. The ranker knows which organisation is meant more surely than where
// its name ends, or whether an institute or its university is the employer, and the longer wording has both.
func (d *document) wording(name span) string {
	name = aboveDepartment(name)
	name.to = campusEnd(name)
	most := wordCount(name) + maxAddedWords
	for _, widen := range []func(span) span{withStart, withEnd, withOtherName, withInstitute, withParent} {
		if wider := widen(name); wordCount(wider) <= most {
			name = wider
		}
	}
	return cmp.Or(d.inAddress(name, most), withoutLogo(name).String())
}

// aboveDepartment returns the organisation that a department is said to be in, or else the same name.
func aboveDepartment(name span) span {
	if after := name.at(name.to); after.shape == lower && after.class.has(unitWord) && kindOf(name) == "plain" {
		name.to++ // "the Physics department"
	}
	if parent := parentOf(withEnd(name)); kindOf(name) == "unit" && parent.from < parent.to {
		return parent
	}
	for i := nameBefore(name.sentence, name.from).from; i < name.from; i++ {
		if owner := nameBefore(name.sentence, i); name.at(i).isSign("'’") && name.at(i+2).class.has(unitWord) && owner.classes().has(universityWord) {
			return owner // "Example University's Department of Physics"
		}
	}
	return name
}

// withoutLogo drops that word from an image's description.
func withoutLogo(name span) span {
	if name.to-name.from > 1 && name.at(name.from).folded == "logo" {
		name.from++
	} else if name.to-name.from > 1 && name.at(name.to-1).folded == "logo" {
		name.to--
	}
	return name
}

// inAddress joins an institute's line to its university's, if the name is in such a pair of so many words at most.
func (d *document) inAddress(name span, most int) string {
	at := slices.Index(d.sentences, name.sentence)
	for i := max(1, at); i < min(at+2, len(d.sentences)) && name.from == 0; i++ {
		institute, university := nameAfter(d.sentences[i-1], 0), nameAfter(d.sentences[i], 0)
		isAddress := institute.to == len(institute.tokens) && institute.place == inBody && university.place == inBody
		if isAddress && mayEmploy(institute) && university.classes().has(universityWord) {
			if i == at {
				university = name
			}
			if wordCount(institute)+wordCount(university) <= most {
				return institute.String() + ", " + university.String()
			}
		}
	}
	return ""
}

// wordCount counts "Paris-Saclay" as two.
func wordCount(s span) int {
	return len(strings.FieldsFunc(s.String(), func(r rune) bool { return !isAlphanumeric(r) && !isUnspaced(r) }))
}

func (s span) classes() (all class) {
	for _, t := range s.words() {
		all |= t.class
	}
	return all
}

// campusEnd goes past the comma in "University of California, San Diego". After most names, a town is only the address.
func campusEnd(s span) int {
	const mostWords = 3
	end := s.to + 1
	for t := s.at(end); end <= s.to+mostWords && t.shape == capital && isOrganisationWord(t) && !t.class.has(organisation&^knownWord); t = s.at(end) {
		end++
	}
	town := s.at(s.to + 1)
	hasCampuses := s.at(s.from).class.has(systemWord) || s.at(s.to-1).class.has(systemWord) || town.class.has(campusWord)
	if s.at(s.to).gloss != "," || end == s.to+1 || !hasCampuses || town.folded == "united" || town.folded == "india" {
		return s.to
	}
	return end
}

// continuesName leaves out scripts without spaces, in which nothing shows where a name stops.
func continuesName(t token) bool { return isOrganisationWord(t) && t.shape != caseless }

// withStart adds the capitalised words just before a name, unless they are a department's or another element's.
func withStart(name span) span {
	wider := name
	for continuesName(wider.at(wider.from-1)) && !wider.at(wider.from).edge {
		wider.from--
	}
	added := span{name.sentence, wider.from, name.from}
	if added.classes().has(unitWord|noName|cues) || name.at(wider.from-1).gloss == "of" || name.at(name.from).class.has(universityWord) && name.at(name.from+1).gloss == "of" {
		return name
	}
	return wider
}

// withEnd adds what follows a name in the same phrase, up to another organisation, a department or a town.
func withEnd(name span) span {
	for range maxAddedWords {
		links := span{name.sentence, name.to, name.to}
		for links.to < links.from+maxLinks && isLink(name.sentence, links.to) {
			links.to++
		}
		next := nextWords(name.sentence, links.to)
		if next.to == next.from || !goesOn(name, links, next) {
			break
		}
		name.to = next.to
	}
	return name
}

// nextWords returns the capitalised words from a token on. Where they run into a department, or on and on as a menu
// does, they stop at the last that tells of an organisation.
func nextWords(s *sentence, from int) span {
	const mostPlain = 3
	next, telling := span{s, from, from}, from
	for ; continuesName(s.at(next.to)); next.to++ {
		switch t := s.at(next.to); {
		case t.class.has(unitWord) && !t.class.has(centreWord):
			if s.at(next.to+1).gloss != "of" {
				next.to = telling
			}
			return next
		case next.to-from == maxAddedWords, next.to-telling > mostPlain && !t.class.has(organisation):
			return span{s, from, telling}
		case t.class.has(organisation):
			telling = next.to + 1
		}
	}
	return next
}

func goesOn(name, links, next span) bool {
	has := next.classes()
	if next.at(next.to).class.has(titleWord) {
		return false
	}
	if links.to == links.from {
		return !next.at(next.from).edge || has.has(organisation)
	}
	switch links.at(links.from).gloss {
	case "in":
		return false
	case "and", ",":
		listsSubjects := slices.ContainsFunc(name.words(), func(t token) bool { return t.gloss == "of" || t.gloss == "for" })
		return listsSubjects && !has.has(organisation) && next.at(next.from).shape == capital && links.at(links.to-1).folded != "the"
	case "at", "-", "–":
		return name.classes().has(universityWord|instituteWord|centreWord) && !has.has(noName)
	default:
		return true
	}
}

// withOtherName adds an abbreviation in brackets, what an abbreviation stands for, or a byname in quotes.
func withOtherName(name span) span {
	s := name.sentence
	if s.at(name.from-1).gloss == "(" && s.at(name.to).gloss == ")" {
		if before := nameBefore(s, name.from-1); before.from < before.to && (isAbbreviated(name) || isAbbreviated(before)) {
			return span{s, before.from, name.to + 1}
		}
	}
	if inside := nameAfter(s, name.to+1); inside.from < inside.to {
		opening, closing := s.at(name.to), s.at(inside.to)
		if opening.gloss == "(" && closing.gloss == ")" && (isAbbreviated(inside) || isAbbreviated(name)) || opening.isSign(`"“«`) && closing.isSign(`"”»`) {
			name.to = inside.to + 1
		}
	}
	return name
}

// isAbbreviated recognises "MIT", "UvA" and "TU Delft".
func isAbbreviated(s span) bool {
	first := []rune(span{s.sentence, s.from, s.from + 1}.String())
	return s.to-s.from <= 2 && slices.ContainsFunc(first[1:], unicode.IsUpper)
}

// withInstitute adds the institute in "the Tide Institute at Example University", or the university to its campus.
func withInstitute(name span) span {
	s, end := name.sentence, name.from
	if s.at(end-1).gloss == "the" {
		end--
	}
	if end--; !joinsLevels(s.at(end)) {
		return name
	}
	if s.at(end-1).gloss == ")" && s.at(end-3).gloss == "(" {
		end -= 3
	}
	before := nameBefore(s, end)
	isCampus := before.classes().has(universityWord) && !name.classes().has(organisation&^knownWord) && (s.at(end).gloss == "at" || campusEnd(before) > end)
	if before.from < before.to && (isCampus || mayEmploy(before)) {
		name.from = before.from
	}
	return name
}

// withParent adds the university to an institute.
func withParent(name span) span {
	if parent := parentOf(name); parent.from < parent.to {
		name.to = campusEnd(parent)
	}
	return name
}

// parentOf returns the larger organisation that is named next, which may be empty.
func parentOf(name span) span {
	start := name.to + 1
	if name.at(start).gloss == "the" {
		start++
	}
	parent := nameAfter(name.sentence, start)
	isOrganisation := parent.classes().has(universityWord|instituteWord|knownWord) || parent.to == start+1 && name.at(start).shape == acronym && len(parent.String()) > 2
	if !joinsLevels(name.at(name.to)) || name.classes().has(universityWord) || !isOrganisation {
		return span{name.sentence, 0, 0}
	}
	return parent
}

func joinsLevels(t token) bool { return t.gloss == "at" || t.gloss == "of" || t.isSign(",/-–") }

// mayEmploy tells an institute, which people give as their affiliation, from a department or a subject.
func mayEmploy(s span) bool {
	if first := s.at(s.from).folded; first == "school" || first == "college" || s.classes().has(universityWord) {
		return false
	}
	return s.classes().has(instituteWord|centreWord|knownWord) || isAbbreviated(s) && wordBefore(s.sentence, s.from).gloss == "at" && !s.classes().has(unitWord)
}

// staysInName reports whether a token can stand inside one organisation's name.
func staysInName(s *sentence, i int) bool {
	t := s.at(i)
	return continuesName(t) || isLink(s, i) && t.gloss != "at" && t.gloss != "in" && t.folded != "the"
}

// nameBefore returns the name that ends at a token, which may be empty.
func nameBefore(s *sentence, to int) span {
	name := span{s, to, to}
	for i := to - 1; i >= to-maxEmployerWords && staysInName(s, i); i-- {
		if !isLink(s, i) {
			name.from = i
		}
	}
	return name
}

// nameAfter returns the name that starts at a token, which may be empty.
func nameAfter(s *sentence, from int) span {
	from = min(from, len(s.tokens))
	name := span{s, from, from}
	for i := from; i < from+maxEmployerWords && staysInName(s, i); i++ {
		if s.at(i).gloss == "and" && s.at(i+1).class.has(organisation) {
			break
		}
		if !isLink(s, i) {
			name.to = i + 1
		}
	}
	return name
}
