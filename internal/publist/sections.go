package publist

import "strings"

// section is what the headings above a line say.
type section struct {
	// heading is the line of the innermost heading that is no year, counted from 1; 0 if there is none.
	heading int
	// topic is that of the innermost heading that has one, outer that of the others, and latest that of the last one read.
	topic, outer, latest topic
	year                 int
	level                int
	hasYears             bool // as subheadings
	framed               bool // in a menu, sidebar or footer, with which it ends
}

// takesYearAt reports whether a year's heading belongs in the section though it is no smaller than the section's own.
func (s section) takesYearAt(line int) bool {
	return s.year == 0 && (s.hasYears || s.heading == line || s.topic&otherLists == 0)
}

const (
	maxHeadingWords = 8
	maxHeadingBytes = 200
	// Lines that only look like headings rank below <h6>.
	levelStyled = 7
	levelYear   = 8
)

func (s *sheet) findSections() {
	open, latest := []section{{}}, topic(0)
	for i := range s.lines {
		l := &s.lines[i]
		for open[len(open)-1].framed && l.topics&topicFrame == 0 {
			open = open[:len(open)-1]
		}
		level, t, year := s.headingAt(i)
		if level == 0 {
			l.section = open[len(open)-1]
			l.section.latest = latest
			continue
		}
		for top := open[len(open)-1]; top.level >= level && (year == 0 || !top.takesYearAt(i)); top = open[len(open)-1] {
			open = open[:len(open)-1]
		}
		next := open[len(open)-1]
		open[len(open)-1].hasYears = next.hasYears || year != 0
		next.hasYears, next.framed = false, l.topics&topicFrame != 0
		if next.level = level; year != 0 {
			next.year = year
		} else {
			next.heading = i + 1
		}
		if t != 0 {
			next.topic, next.outer, latest = t, next.outer|next.topic, t
		}
		open, l.section = append(open, next), next
		if year == 0 && (t != 0 || level <= 2) {
			l.kind, l.roles = kindHeading, 0
		}
	}
}

// headingAt returns the level of a line that heads a section, with its topic or its year; or else zeros.
func (s *sheet) headingAt(i int) (level int, t topic, year int) {
	l, text := &s.lines[i], s.tree.Lines[i].Text
	if l.words > maxHeadingWords || l.words == 0 || len(text) > maxHeadingBytes {
		return 0, 0, 0
	}
	if l.words == 1 && l.phrases[0].hasYear && (l.link == nil || l.heading > 0) && s.leads(i) {
		if level = l.heading; level == 0 {
			level = levelYear
		}
		return level, 0, yearOf(l.phrases[0].first.text)
	}
	t = s.topicAt(i)
	if l.heading > 0 {
		// The title of a paper is often a heading too.
		if l.heading > 1 && (l.words > 4 && t == 0 || l.words > 3 && l.mostly()&styleLink != 0 && l.link != nil) {
			return 0, 0, 0
		}
		return l.heading, t, 0
	}
	class := strings.ToLower(l.class)
	standsOut := l.mostly()&styleBold != 0 || strings.HasSuffix(text, ":") || text == strings.ToUpper(text) ||
		strings.Contains(class, "head") || strings.Contains(class, "title") || l.gap.rule
	alone := l.words <= 3 && topics[l.phrases[len(l.phrases)-1].last.hash] != 0 && strings.HasSuffix(text, "s") && l.apart >= s.apart(i+1)
	if t&^topicAbstract == 0 || l.words > 5 || l.link != nil || l.topics&topicFrame != 0 || l.roles.has(roleDate) || !s.leads(i) || !standsOut && !alone {
		return 0, 0, 0
	}
	return levelStyled, t, 0
}

// topicAt returns what a line would say as a heading. A paper's title or venue may have such a word by chance,
// as "Software" or "Teaching", and taking it for a heading would lose the rest of its list.
func (s *sheet) topicAt(i int) topic {
	text := s.tree.Lines[i].Text
	t := topicOf(text)
	if t&topicCareer != 0 && !strings.Contains(strings.ToLower(text), "publications") {
		t &^= topicPublications // as in "Journal reviewing" and "Conference organization"
	}
	if t&topicPublications != 0 {
		return t & (topicPublications | topicTalks | topicTheses | topicPatents | topicReading | topicEvent | topicUnfinished)
	}
	var telling, other int
	for _, word := range s.lines[i].tokens {
		switch {
		case topics[word.hash] != 0:
			telling++
		case word.sense&(senseVenue|senseSubject) != 0, word.sense == 0 && len(word.text) > 2 && word.shape != shapeCaseless && word.shape != shapePunctuation:
			other++
		}
	}
	byline := i+1 < len(s.lines) && s.lines[i+1].kind == kindNames && (s.lines[i+1].named || s.lines[i+1].regular)
	if other > telling+1 || other > 0 && (byline || text[0] == '[') {
		return 0
	}
	return t
}

// leads reports whether a line goes with what follows it, and is not the end of an item.
func (s *sheet) leads(i int) bool {
	l := &s.lines[i]
	return l.heading > 0 || l.apart >= s.apart(i+1) || l.gap.opened != 0 && l.gap.depth <= s.lines[min(i+1, len(s.lines)-1)].gap.depth
}

// apart is the strength of the gap before a line. Nothing is stronger than the page's edges.
func (s *sheet) apart(i int) int {
	if i <= 0 || i >= len(s.lines) {
		return edgeStrength
	}
	return s.lines[i].apart
}
