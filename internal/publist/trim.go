package publist

import (
	"strings"

	"github.com/gleaner-project/gleaner/internal/tagger"
)

// The labels of the phrases on an entry's lines. A second phraseFirst starts another entry on the same line.
const (
	phraseBefore = iota
	phraseFirst
	phraseInside
	phraseCut // the first after an entry, so that features can say where one ends
	phraseAfter
)

var phraseLabels = []string{"before", "first", "inside", "cut", "after"}

func forbiddenPhrases(from, to int) bool {
	switch to {
	case phraseBefore:
		return from != tagger.Edge && from != phraseBefore
	case phraseFirst:
		return false
	case phraseInside, phraseCut:
		return from != phraseFirst && from != phraseInside
	case phraseAfter:
		return from != phraseCut && from != phraseAfter
	default:
		return from == tagger.Edge || from == phraseBefore
	}
}

func (s *sheet) phrasesOf(r lineRange) (phrases []phrase) {
	for _, l := range s.lines[r.first : r.last+1] {
		phrases = append(phrases, l.phrases...)
	}
	return phrases
}

// trim returns the entries on some lines, without the numbers, links and remarks around them.
func trim(model *tagger.Model, phrases []phrase, q *tagger.Sequence) (spans []Span) {
	// Between lines, the other tagger knows better where an entry starts.
	oneLine := phrases[0].line == phrases[len(phrases)-1].line
	q.Reset()
	describePhrases(q, phrases)
	lattice := model.Lattice(q)
	for i := range phrases {
		if continuesBracket(phrases, i) {
			scores := lattice.Scores[i*lattice.Labels:]
			scores[phraseFirst], scores[phraseCut] = tagger.Never(), tagger.Never()
		}
	}
	for i, label := range lattice.Viterbi() {
		switch {
		case label == phraseFirst && (oneLine || len(spans) == 0):
			spans = append(spans, phrases[i].span())
		case (label == phraseFirst || label == phraseInside) && len(spans) > 0:
			spans[len(spans)-1].To = phrases[i].span().To
		}
	}
	return spans
}

// continuesBracket reports whether a phrase is in one bracket with the phrase before it, where no entry starts or ends.
func continuesBracket(phrases []phrase, i int) bool {
	p := &phrases[i]
	return i > 0 && p.bracket != "" && phrases[i-1].bracket != "" && !p.tokens[0].isOneOf(openers)
}

// labelPhrases returns the labels that give these spans, as nearly as phrases can.
func labelPhrases(phrases []phrase, spans []Span) []int {
	labels, started := make([]int, len(phrases)), -1
	for i, next := 0, 0; i < len(phrases); i++ {
		p := phrases[i]
		for next < len(spans) && spans[next].To.Compare(Position{p.line, p.first.start}) <= 0 {
			next++
		}
		switch inside := next < len(spans) && spans[next].From.Compare(Position{p.line, p.last.end()}) < 0; {
		case inside && started != next:
			labels[i], started = phraseFirst, next
		case inside:
			labels[i] = phraseInside
		case started >= 0 && labels[i-1] < phraseCut:
			labels[i] = phraseCut
		case started >= 0:
			labels[i] = phraseAfter
		}
	}
	return labels
}

// reach is how many phrases on either side tell what has been and what is to come.
const reach = 12

func describePhrases(q *tagger.Sequence, phrases []phrase) {
	roleAt := func(i int) int {
		if i < 0 || i >= len(phrases) {
			return int(roleCount)
		}
		return int(phrases[i].role)
	}
	for i, p := range phrases {
		q.Next()
		r, seen, coming := int(p.role), coreOf(phrases[max(0, i-reach):i]), coreOf(phrases[i+1:min(len(phrases), i+1+reach)])
		fromStart, toEnd := min(i, 2), min(len(phrases)-1-i, 2)
		bracket, link := tagger.HashOf(p.bracket), flag(p.first.style&styleLink != 0)
		// end is 1 near the start, 2 near the end and 0 between, where nearly all is inside.
		end := flag(seen == 0) + 2*flag(seen != 0 && coming&^roleDate.set() == 0)
		q.AddInt("role", r, end)
		q.AddInt("place", fromStart, toEnd)
		q.AddInt("role, start", r, fromStart, min(p.words, 3))
		q.AddInt("seen", int(seen), r)
		q.AddInt("adds", flag(coreRoles.has(p.role) && !seen.has(p.role)), flag(p.bracket != ""), link)
		q.AddInt("coming", int(coming))
		q.AddInt("previous role", roleAt(i-1), r)
		q.AddInt("next role", r, roleAt(i+1))
		q.AddInt("link", link, r, end)
		q.AddInt("link, seen", link, int(seen), r)
		q.AddInt("length", steps(p.words, 2, 3, 5, 9), link, end)
		q.AddHash("bracket", bracket, tagger.Hash(link), tagger.Hash(end))
		q.AddHash("bracket, role", bracket, tagger.Hash(r), tagger.Hash(end))
		q.AddHash("shapes", outline(p.tokens[0]), tagger.Hash(p.first.shape), tagger.Hash(p.last.shape), tagger.Hash(end))
		q.AddHash("first word", outline(*p.first), tagger.Hash(end))
		q.AddHash("last token", outline(p.tokens[len(p.tokens)-1]), tagger.Hash(end))
		q.AddInt("year", flag(p.hasYear), flag(seen.has(roleDate)), link)
		q.AddInt("line", flag(p.line == phrases[0].line), flag(p.line == phrases[len(phrases)-1].line), flag(i == 0 || phrases[i-1].line != p.line))
		q.AddIf("same bracket", continuesBracket(phrases, i))
		addEach(q, "style", p.first.style, end)
		addEach(q, "sense", p.sense, end)
		if i > 0 {
			previous := phrases[i-1]
			q.AddHash("after", outline(previous.tokens[len(previous.tokens)-1]), tagger.Hash(seen))
			q.AddIf("same link", p.first.link != nil && p.first.link == previous.last.link)
			q.AddInt("restyled", flag(p.first.style != previous.last.style), flag(p.first.class != previous.last.class), end)
		}
		if i == 0 {
			q.AddInt("key", flag(startsWithKey(p)))
		}
		if end != 0 {
			for _, t := range p.tokens[:min(len(p.tokens), 6)] {
				if t.shape != shapeNumber && t.shape != shapeYear {
					q.AddHash("word", t.hash, tagger.Hash(end))
				}
			}
		}
	}
}

func startsWithKey(p phrase) bool {
	var text strings.Builder
	for _, t := range p.tokens[:min(len(p.tokens), 8)] {
		text.WriteString(t.text)
	}
	return listKey.MatchString(text.String() + " ")
}

// coreOf returns the parts of a reference that some phrases have outside brackets and link labels.
func coreOf(phrases []phrase) (found roles) {
	for i := range phrases {
		if p := &phrases[i]; p.bracket != "[" && (p.first.link == nil || p.words > 3 || p.role == roleNames) {
			found |= p.role.set() | roleDate.set()*roles(flag(p.hasYear))
		}
	}
	return found & coreRoles
}
