package publist

import (
	"cmp"
	"math/bits"
	"strings"

	"github.com/gleaner-project/gleaner/internal/tagger"
)

// steps returns how many of the thresholds n reaches.
func steps(n int, thresholds ...int) (count int) {
	for _, threshold := range thresholds {
		if n >= threshold {
			count++
		}
	}
	return count
}

func share(part, whole int) int { return (4*part + whole - 1) / max(whole, 1) }

func flag(b bool) int {
	if b {
		return 1
	}
	return 0
}

// addEach adds a feature for each member of a set.
func addEach[Set ~uint8 | ~uint16 | ~uint32](q *tagger.Sequence, template string, set Set, with int) {
	for rest := uint32(set); rest != 0; rest &= rest - 1 {
		q.AddInt(template, bits.TrailingZeros32(rest), with)
	}
}

func (s *sheet) kindAt(i int) int {
	if i < 0 || i >= len(s.lines) {
		return int(kindEdge)
	}
	return int(s.lines[i].kind)
}

// keyed is 1 if a line starts with a list number and goes on, and else 0.
func (s *sheet) keyed(i int) int {
	return flag(i < len(s.lines) && s.lines[i].keyed)
}

// crowd sums up the lines of one look in one section.
type crowd struct {
	lines, owned, full, words int
	kinds                     [kindEdge]int
}

type crowdKey struct {
	look  tagger.Hash
	topic topic
}

func (l *line) crowd() crowdKey { return crowdKey{l.look, l.section.topic} }

// describe returns the features of a page's lines.
func (s *sheet) describe() *tagger.Sequence {
	items, crowds := make([]unit, len(s.lines)), map[crowdKey]*crowd{}
	for i := range s.lines {
		l := &s.lines[i]
		c := crowds[l.crowd()]
		if c == nil {
			c = &crowd{}
			crowds[l.crowd()] = c
		}
		items[i] = s.itemOf(i)
		c.lines, c.words, c.owned = c.lines+1, c.words+l.words, c.owned+flag(items[i].owned)
		c.full += flag(bits.OnesCount16(uint16(items[i].roles)) >= 3)
		c.kinds[l.kind]++
	}
	q, echoes := &tagger.Sequence{}, s.echoes()
	for i := range s.lines {
		q.Next()
		s.lines[i].describeText(q)
		s.describeMarkup(q, i)
		s.describeNeighbours(q, i)
		q.AddInt("echo", echoes[i], echoes[i+1])
		s.describeItem(q, i, items[i])
		s.describeSection(q, i, items[i])
		crowds[s.lines[i].crowd()].describe(q)
	}
	return q
}

func (l *line) describeText(q *tagger.Sequence) {
	k, length := int(l.kind), steps(l.words, 1, 2, 3, 5, 8, 13, 20, 35, 60, 100)
	first, last := l.phrases[0], l.phrases[len(l.phrases)-1]
	q.AddInt("kind", k)
	q.AddInt("length", length)
	q.AddInt("kind, length", k, length)
	q.AddInt("core", int(l.roles&coreRoles))
	for r, words := range l.wordsAs {
		if words > 0 {
			q.AddInt("role share", r, share(words, l.words))
		}
	}
	addEach(q, "sense", l.sense, 0)
	addEach(q, "first sense", first.first.sense, 0)
	q.AddInt("first role", int(first.role), int(first.first.shape))
	q.AddInt("last role", int(last.role), int(last.last.shape))
	q.AddHash("opening", outline(l.tokens[0]), outline(l.tokens[min(1, len(l.tokens)-1)]))
	q.AddHash("first token", outline(l.tokens[0]))
	q.AddHash("last token", outline(l.tokens[len(l.tokens)-1]))
	var (
		order         tagger.Hash
		previous      = roleCount
		changes, keys int
	)
	for _, p := range l.phrases {
		keys += flag(p.role == roleNumber && p.bracket == "[")
		if coreRoles.has(p.role) && p.role != previous && changes < 4 {
			order, previous, changes = order.With(tagger.Hash(p.role)), p.role, changes+1
		}
	}
	q.AddHash("order", order)
	q.AddIf("numbered entries", keys > 1 && first.role == roleNumber)
	var known, capitals int
	for _, t := range l.tokens {
		capitals += flag(t.shape == shapeCapital || t.shape == shapeInitial)
		if known < 12 && (t.sense&^(senseFunction|senseSubject|senseMonth) != 0 || t.isOneOf(`“"=@!?:©`)) {
			q.AddHash("word", t.hash)
			known++
		}
	}
	q.AddInt("capitals", share(capitals, l.words), min(length, 4))
}

// outline is a token if it is punctuation or a listed word, and else its shape: other words differ from site to site.
func outline(t token) tagger.Hash {
	if t.shape == shapePunctuation || t.sense&^(senseSubject|senseMonth) != 0 {
		return t.hash
	}
	return tagger.Hash(t.shape)
}

func (s *sheet) describeMarkup(q *tagger.Sequence, i int) {
	l, k := &s.lines[i], s.kindAt(i)
	q.AddInt("owner", flag(l.named), flag(l.regular), flag(l.roles.has(roleNames)))
	q.Add("block", s.tree.Lines[i].Block.Data)
	q.AddInt("heading", min(l.heading, 3), k)
	addEach(q, "mostly", l.mostly(), -1)
	addEach(q, "mostly", l.mostly(), k)
	addEach(q, "starts as", l.style, 0)
	addEach(q, "class topic", l.topic, 0)
	addEach(q, "class topics", l.topics, 0)
	for _, hint := range []string{"title", "author", "venue", "journal", "date", "link", "meta"} {
		if strings.Contains(l.class, hint) {
			q.Add("class", hint)
		}
	}
	before := l.gap
	q.AddInt("gap before", int(before.opened), min(before.breaks, 2), flag(before.rule))
	q.AddIf("image before", before.image)
	if i+1 < len(s.lines) {
		after := s.lines[i+1].gap
		q.AddInt("gap after", int(after.closed), min(after.breaks, 2), flag(after.rule))
	}
}

func (s *sheet) describeNeighbours(q *tagger.Sequence, i int) {
	k, before, after := s.kindAt(i), s.apart(i), s.apart(i+1)
	slope := cmp.Compare(before, after)
	fromLast, toNext := cmp.Compare(s.apart(i-1), before), cmp.Compare(after, s.apart(i+2))
	q.AddInt("slope", slope, k)
	q.AddInt("keyed", s.keyed(i), s.keyed(i+1))
	q.AddInt("slopes", fromLast, slope, toNext)
	q.AddInt("previous kind", s.kindAt(i-1), fromLast)
	q.AddInt("next kind", s.kindAt(i+1), slope)
	q.AddInt("previous kinds", s.kindAt(i-1), k)
	q.AddInt("next kinds", k, s.kindAt(i+1))
	q.AddInt("second next kinds", s.kindAt(i+1), s.kindAt(i+2))
	q.AddInt("second previous kind", s.kindAt(i-2))
	if i > 0 {
		previous := &s.lines[i-1]
		q.AddHash("previous ending", outline(previous.tokens[len(previous.tokens)-1]))
		q.AddInt("like previous", flag(previous.look == s.lines[i].look), k)
	}
	if i+1 < len(s.lines) {
		q.AddHash("next opening", outline(s.lines[i+1].tokens[0]))
		q.AddInt("like next", flag(s.lines[i+1].look == s.lines[i].look), k)
	}
	opened, closed := s.around(i, before), s.around(i, after)
	q.AddInt("opens", int(opened.roles), min(opened.last-i, 2))
	q.AddInt("opens size", opened.size(), min(opened.bylines, 2), min(opened.titles, 2))
	q.AddInt("closes", int(closed.roles), min(i-closed.first, 2))
	q.AddInt("closes size", closed.size(), min(closed.bylines, 2), min(closed.titles, 2))
}

func (s *sheet) describeItem(q *tagger.Sequence, i int, item unit) {
	k, above, below := s.kindAt(i), s.unitOf(item.first, i-1), s.unitOf(i+1, item.last)
	q.AddInt("item", int(item.roles), flag(item.owned))
	q.AddInt("item size", item.size(), min(item.bylines, 2), min(item.titles, 2))
	q.AddInt("place", min(i-item.first, 4), min(item.last-i, 2))
	q.AddInt("above", int(above.roles))
	q.AddInt("below", int(below.roles))
	q.AddInt("above, kind", int(above.roles), k)
	q.AddInt("below, kind", int(below.roles), k)
	q.AddInt("above, below", flag(above.roles != 0), flag(below.roles != 0), k)
	q.AddInt("adds", int(s.lines[i].roles&coreRoles&^above.roles), flag(above.roles != 0))
	q.AddInt("to come", int(below.roles&^above.roles&^s.lines[i].roles))
	addEach(q, "item sense", item.sense&(senseVenue|senseStatus|senseLocator|senseThesis|senseTalk|sensePatent|senseCareer|senseCourse|senseProse), 0)
}

func (s *sheet) describeSection(q *tagger.Sequence, i int, item unit) {
	sec, parts := s.lines[i].section, bits.OnesCount16(uint16(item.roles))
	addEach(q, "topic", sec.topic, -1)
	q.AddInt("topics", int(sec.topic))
	q.AddIf("unlisted", sec.topic&(topicPublications|topicResearch) == 0 && sec.topic&otherLists != 0)
	q.AddIf("also listed", sec.topic&topicPublications != 0)
	q.AddInt("listing", flag(sec.topic&topicPublications != 0), flag(s.topic&topicPublications != 0), parts)
	q.AddInt("listing, kind", flag((sec.topic|s.topic)&topicPublications != 0), s.kindAt(i))
	if sec.topic == topicPublications {
		q.AddInt("listed", s.kindAt(i))
		q.AddInt("listed item", int(item.roles))
		q.AddInt("listed owner", flag(item.owned), flag(item.roles.has(roleNames)))
	}
	addEach(q, "outer topic", sec.outer, 0)
	addEach(q, "latest topic", sec.latest, 0)
	addEach(q, "page topic", s.topic, flag(sec.topic != 0))
	q.AddIf("under a year", sec.year != 0)
}

func (c *crowd) describe(q *tagger.Sequence) {
	q.AddInt("crowd", steps(c.lines, 2, 3, 6, 15))
	if c.lines < 3 {
		return
	}
	q.AddInt("crowd owned", share(c.owned, c.lines))
	q.AddInt("crowd full", share(c.full, c.lines))
	q.AddInt("crowd length", steps(c.words/c.lines, 2, 4, 7, 13, 20, 45))
	for k, lines := range c.kinds {
		if 4*lines > c.lines {
			q.AddInt("crowd kind", k, share(lines, c.lines))
		}
	}
}
