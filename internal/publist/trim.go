package publist

import (
	"github.com/gleaner-project/gleaner/internal/tagger"
)

// The labels of the phrases on an entry's lines. A second phraseFirst starts another entry on the same line.
const (
	phraseBefore = iota
	phraseFirst
	phraseInside
	phraseAfter
)

var phraseLabels = []string{"before", "first", "inside", "after"}

func forbiddenPhrases(from, to int) bool {
	switch to {
	case phraseBefore:
		return from != tagger.Edge && from != phraseBefore
	case phraseFirst:
		return false
	case phraseInside:
		return from != phraseFirst && from != phraseInside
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
	q.Reset()
	describePhrases(q, phrases)
	for i, label := range model.Tag(q) {
		switch {
		case label == phraseFirst:
			spans = append(spans, phrases[i].span())
		case label == phraseInside && len(spans) > 0:
			spans[len(spans)-1].To = phrases[i].span().To
		}
	}
	return spans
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
		q.AddInt("coming", int(coming))
		q.AddInt("previous role", roleAt(i-1), r)
		q.AddInt("next role", r, roleAt(i+1))
		q.AddInt("link", link, r, end)
		q.AddInt("length", steps(p.words, 2, 3, 5, 9), link, end)
		q.AddHash("bracket", bracket, tagger.Hash(link), tagger.Hash(end))
		q.AddHash("bracket, role", bracket, tagger.Hash(r), tagger.Hash(end))
		q.AddHash("shapes", outline(p.tokens[0]), tagger.Hash(p.first.shape), tagger.Hash(p.last.shape), tagger.Hash(end))
		q.AddHash("first word", outline(*p.first), tagger.Hash(end))
		q.AddHash("last token", outline(p.tokens[len(p.tokens)-1]), tagger.Hash(end))
		q.AddInt("year", flag(p.hasYear), flag(seen.has(roleDate)), link)
		q.AddInt("line", flag(p.line == phrases[0].line), flag(p.line == phrases[len(phrases)-1].line), flag(i == 0 || phrases[i-1].line != p.line))
		addEach(q, "style", p.first.style, end)
		addEach(q, "sense", p.sense, end)
		if i > 0 {
			previous := phrases[i-1]
			q.AddHash("after", outline(previous.tokens[len(previous.tokens)-1]), tagger.Hash(seen))
			q.AddInt("same bracket", flag(p.bracket != "" && previous.bracket != "" && !p.tokens[0].isOneOf(openers)), roleAt(i-1))
		}
		if i == 0 {
			q.AddInt("key", flag(listKey.MatchString(keyText(p))))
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

func keyText(p phrase) (text string) {
	for _, t := range p.tokens[:min(len(p.tokens), 8)] {
		text += t.text
	}
	return text + " "
}

// coreOf returns the parts of a reference that some phrases have outside brackets and link labels.
func coreOf(phrases []phrase) (found roles) {
	for i := range phrases {
		if p := &phrases[i]; p.bracket != "[" {
			found |= p.role.set() | roleDate.set()*roles(flag(p.hasYear))
		}
	}
	return found & coreRoles
}
