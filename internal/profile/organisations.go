package profile

import (
	"slices"
	"strings"
)

const (
	maxEmployerWords = 12
	// maxLinks is how many small words may stand together in a name, as in "et des" or "de l'".
	maxLinks = 3
)

func isOrganisationWord(t token) bool {
	if t.shape == caseless {
		return t.gloss == t.folded && !t.class.has(titleWord|noName)
	}
	return !t.class.has(titleWord|degreeWord|noOrganisation) && (t.isProper() || t.class.has(universityWord))
}

func isLink(s *sentence, i int) bool {
	t := s.at(i)
	return t.class.has(linkWord) || t.gloss == "on" && s.at(i-1).class.has(instituteWord|unitWord) && s.at(i-1).isProper() ||
		t.isSign("-–'’") || t.folded == "s" && s.at(i-1).shape == sign || isListComma(s, i)
}

// isListComma recognises the commas in "Institute of Science, Technology, and Medicine".
func isListComma(s *sentence, i int) bool {
	const reach = 4
	if s.at(i).gloss != "," || !slices.ContainsFunc(s.tokens[max(0, i-2*reach):i], func(t token) bool { return t.gloss == "of" || t.gloss == "for" }) {
		return false
	}
	isSubject := func(t token) bool { return t.shape == capital && isOrganisationWord(t) && !t.class.has(organisation) }
	end := i + 1
	for end < i+reach && (isSubject(s.at(end)) || s.at(end).gloss == ",") {
		end++
	}
	follows := end > i+1 || s.at(i-2).gloss == ","
	return follows && s.at(end).gloss == "and" && isSubject(s.at(end+1)) && !s.at(end+2).class.has(organisation|titleWord)
}

// properPhrases returns the longest stretches of capitalised words and the small words between them.
func properPhrases(s *sentence) (phrases []span) {
	for i := 0; i < len(s.tokens); i++ {
		if !isOrganisationWord(s.tokens[i]) {
			continue
		}
		phrase := span{s, i, i + 1}
		for j := phrase.to; j < len(s.tokens) && j-phrase.to <= maxLinks; j++ {
			if last := s.tokens[phrase.to-1]; last.shape == caseless && last.class.has(universityWord|instituteWord) {
				break // In Chinese and Japanese, that word ends the name.
			}
			if isOrganisationWord(s.tokens[j]) {
				phrase.to = j + 1
			} else if !isLink(s, j) {
				break
			}
		}
		phrases, i = append(phrases, phrase), phrase.to-1
	}
	return phrases
}

// employerSpans returns the parts of a phrase that may name an organisation.
func employerSpans(phrase span, nearPost bool) (spans []span) {
	s := phrase.sentence
	for from := phrase.from; from < phrase.to; from++ {
		if isLink(s, from) && (from > phrase.from || s.tokens[from].gloss != "the") {
			continue
		}
		opens := from == phrase.from || isLink(s, from-1)
		introduced := slices.Contains([]string{"at", "joined"}, wordBefore(s, from).gloss) || from == phrase.from && s.at(from-2).class.has(presentCue) && s.at(from-1).shape == lower
		// Without a telling word, what follows "in" is a subject or a town, and what follows "by" a person.
		nearPost := nearPost && !slices.Contains([]string{"in", "on", "by", "prof", "dr"}, wordBefore(s, from).gloss)
		// In "Department of Media and Design", the last word is a subject.
		nearPost = nearPost && (s.at(from-1).gloss != "and" || !nameBefore(s, from).classes().has(organisation))
		var has class
		for to := from + 1; to <= min(phrase.to, from+maxEmployerWords); to++ {
			last := s.tokens[to-1]
			if has |= last.class & organisation; isLink(s, to-1) || to == from+1 && last.class.has(organisation&^knownWord) && !strings.Contains(span{s, from, to}.String(), "-") {
				continue
			}
			closes := to == phrase.to || isLink(s, to) || s.at(to).class.has(unitWord) && has.has(knownWord) && to-from <= 2
			switch {
			case has.has(universityWord | instituteWord):
			case has.has(knownWord) && closes:
			case opens && closes && (has != 0 || introduced || nearPost):
			case nearPost && last.shape == acronym && to == from+1:
			default:
				continue
			}
			spans = append(spans, span{s, from, to})
		}
	}
	return spans
}

// wordBefore passes over an article.
func wordBefore(s *sentence, i int) token {
	if s.at(i-1).gloss == "the" {
		i--
	}
	return s.at(i - 1)
}

// isBelowDegree recognises the second line of an entry under "Education", unless the degree is still to come.
func isBelowDegree(sentences []*sentence, i int) bool {
	if i == 0 || !sentences[i].section.has(careerHeading) || sentences[i-1].tokens[0].class&(degreeWord|titleWord) != degreeWord {
		return false
	}
	return !slices.ContainsFunc(sentences[i-1:min(len(sentences), i+2)], func(s *sentence) bool { return datesIn(s.tokens) == "open" })
}

// grantedDegree recognises where a degree is from, as in "PhD in Physics, Example University", but not in
// "Ada Lovelace, PhD, Example University".
func grantedDegree(phrase span, owner *name) bool {
	const reach = 14
	for i := phrase.from - 1; i >= max(0, phrase.from-reach); i-- {
		switch t := phrase.tokens[i]; {
		case t.class.has(titleWord | presentCue), t.gloss == "i":
			return false
		case t.class.has(degreeWord):
			isOver := !stanceAt(phrase.sentence, i).class.has(presentCue) && datesIn(phrase.tokens[max(0, i-reach):min(len(phrase.tokens), phrase.to+reach)]) != "open"
			return isOver && !owner.isCalled(phrase.at(i-1)) && !owner.isCalled(phrase.at(i-2))
		}
	}
	return false
}
