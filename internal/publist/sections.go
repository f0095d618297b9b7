package publist

import (
	"strings"
)

// section is what the headings above a line say.
type section struct {
	// heading is the line of the innermost heading that is no year, counted from 1; 0 if there is none.
	heading int
	// topic is that of the innermost heading that has one, outer that of the others, and latest that of the last one read.
	topic, outer, latest topic
	year                 int
	level                int
}

const (
	maxHeadingWords = 8
	// Lines that only look like headings rank below <h6>.
	levelStyled = 7
	levelYear   = 8
)

func (s *sheet) findSections() {
	open, latest := []section{{}}, topic(0)
	for i := range s.lines {
		l := &s.lines[i]
		level, t, year := s.headingAt(i)
		if level == 0 {
			l.section = open[len(open)-1]
			l.section.latest = latest
			continue
		}
		for open[len(open)-1].level >= level && (year == 0 || open[len(open)-1].year != 0) {
			open = open[:len(open)-1]
		}
		next := open[len(open)-1]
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
	if l.words > maxHeadingWords || l.words == 0 {
		return 0, 0, 0
	}
	if l.words == 1 && l.phrases[0].hasYear && l.link == nil && s.leads(i) {
		if level = l.heading; level == 0 {
			level = levelYear
		}
		return level, 0, yearOf(l.phrases[0].first.text)
	}
	t = topicOf(text)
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

const edgeStrength = 1 << 30
