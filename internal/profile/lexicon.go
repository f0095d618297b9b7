package profile

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/gleaner-project/gleaner/internal/textmatch"
)

//go:embed lexicon.txt
var lexiconText string

// class is a set of the classes in lexicon.txt.
type class uint32

const (
	degreeWord class = 1 << iota
	pursuingCue
	presentCue
	pastCue
	futureCue
	othersCue
	hiringCue
	sideCue
	universityWord
	instituteWord
	unitWord
	centreWord
	companyWord
	knownWord
	systemWord
	campusWord
	linkWord
	noOrganisation
	aboutHeading
	careerHeading
	peopleHeading
	newsHeading
	worksHeading
	dutiesHeading
	noName
	// titleWord is given to the words of a position's title where one is found.
	titleWord

	cues         = presentCue | pastCue | futureCue | othersCue | hiringCue
	organisation = universityWord | instituteWord | unitWord | companyWord | knownWord
	headings     = aboutHeading | careerHeading | peopleHeading | newsHeading | worksHeading | dutiesHeading
)

func (c class) has(some class) bool { return c&some != 0 }

type entry struct {
	class class
	// gloss is the English for a foreign word, or empty.
	gloss string
}

// lexicon has its words folded.
type lexicon struct {
	words map[string]entry
	// titles has the position for each title, whose words are run together, and "" for each beginning of one.
	titles map[string]string
}

var theLexicon = sync.OnceValue(func() *lexicon {
	classes := map[string]class{
		"degree": degreeWord, "pursuing": pursuingCue, "present": presentCue, "past": pastCue, "future": futureCue,
		"others": othersCue, "hiring": hiringCue, "university": universityWord, "institute": instituteWord, "unit": unitWord,
		"company": companyWord, "known": knownWord, "link": linkWord, "noorganisation": noOrganisation, "about": aboutHeading,
		"career": careerHeading, "people": peopleHeading, "news": newsHeading, "works": worksHeading, "duties": dutiesHeading,
		"noname": noName, "system": systemWord, "campus": campusWord, "side": sideCue, "centre": centreWord,
	}
	l := &lexicon{words: map[string]entry{}, titles: map[string]string{}}
	for line := range strings.Lines(lexiconText) {
		head, words, found := strings.Cut(line, ": ")
		if !found || strings.HasPrefix(line, "#") {
			continue
		}
		for word := range strings.FieldsSeq(words) {
			word = fold(word)
			e := l.words[word]
			if gloss, ok := strings.CutPrefix(head, "means "); ok {
				e.gloss = gloss
				e.class |= l.words[gloss].class & cues
			} else if e.class |= classes[head]; classes[head] == 0 {
				l.addTitle(word, head)
			}
			l.words[word] = e
		}
	}
	return l
})

func (l *lexicon) addTitle(title, position string) {
	for i := range title {
		if _, known := l.titles[title[:i]]; !known {
			l.titles[title[:i]] = ""
		}
	}
	l.titles[title] = position
}

// fold drops a word's case, accents and punctuation. A sign stays as it is.
func fold(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return r < 'A' || r > 'z' || r > 'Z' && r < 'a' }) {
		return strings.ToLower(word)
	}
	if folded := textmatch.Fold(word); folded != "" {
		return folded
	}
	return word
}
