package profile

import (
	"slices"
	"strconv"
)

// stanceAt returns the nearest word before a token that says when, or of whom, the sentence speaks.
func stanceAt(s *sentence, i int) token {
	const reach = 40
	for j := i - 1; j >= max(0, i-reach); j-- {
		if t := s.tokens[j]; t.class.has(cues) && (t.shape == lower || j == 0 || t.shape == caseless || t.class.has(othersCue)) {
			return t
		}
	}
	return token{}
}

func (c class) String() string { return strconv.Itoa(int(c)) }

// describeContext adds what tells the owner's present position or affiliation from any other.
func (f *features) describeContext(s span, owner *name) {
	const reach = 20
	stance := stanceAt(s.sentence, s.from)
	before, after := s.tokens[max(0, s.from-reach):s.from], s.tokens[s.to:min(len(s.tokens), s.to+reach)]
	f.add("bias")
	f.add("stance", (stance.class & cues).String())
	f.add("stance word", stance.gloss)
	f.add("in", string(s.place))
	f.add("section", s.section.String())
	var earlier class
	for _, t := range before {
		earlier |= t.class & cues
	}
	f.addIf("past before", earlier.has(pastCue))
	f.addIf("others before", earlier.has(othersCue))
	f.addIf("hiring before", earlier.has(hiringCue))
	speaks := slices.ContainsFunc(before, func(t token) bool {
		return t.gloss == "i" || t.gloss == "he" || t.gloss == "she" || owner.isCalled(t)
	})
	f.addIf("of the owner", speaks)
	f.addIf("of the owner now", speaks && stance.class.has(presentCue))
	f.addIf("after a degree", slices.ContainsFunc(before, func(t token) bool { return t.class.has(degreeWord) && !t.class.has(titleWord) }))
	f.add("dates", datesIn(slices.Concat(before, after)))
	if s.alone {
		f.addSteps("line length", len(s.tokens), 0, 6, 12, 24)
	}
	if s.line >= 0 {
		f.addSteps("offset", s.offset+s.from, 20, 50, 100, 200, 400)
		f.addSteps("below the name", owner.linesAbove(s.sentence), 0, 1, 2, 3, 5, 8, 16)
	}
}

// datesIn says whether some words date what they name as going on, as over, or just to a year.
func datesIn(words []token) string {
	dates := "none"
	for i, t := range words {
		if t.shape != year {
			continue
		}
		if rest := words[i+1:]; len(rest) > 0 && rest[0].isSign("-–—") && !slices.ContainsFunc(rest[:min(len(rest), 5)], func(t token) bool { return t.shape == year || t.shape == number }) && dates == "none" && rest[0].start == t.end {
			return "open" // "2021–"
		}
		for _, near := range words[max(0, i-3):min(len(words), i+5)] {
			if near.gloss == "since" || near.gloss == "present" || near.gloss == "now" || near.gloss == "current" {
				return "open"
			}
		}
		if dates == "none" {
			dates = "year"
		} else {
			dates = "closed"
		}
	}
	return dates
}
