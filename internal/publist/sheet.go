package publist

import (
	"net/url"
	"strings"

	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/tagger"
)

// sheet is a page as the taggers see it.
type sheet struct {
	tree   *page.Tree
	lines  []line
	pieces []piece
	// topic is what the page's title and address say.
	topic topic
}

// kind sums up a line.
type kind uint8

const (
	kindShort kind = iota
	kindLabels
	kindNumber
	kindDate
	kindTag
	kindRemark
	kindNames
	kindTitle
	kindVenue
	kindTitleVenue
	kindNamesVenue
	kindNamesTitle
	kindReference
	kindProse
	kindBibTeX
	kindHeading
	kindEdge // of the page
)

type line struct {
	*setting // of its first token
	tokens   []token
	phrases  []phrase
	gap      gap
	apart    int // the gap's strength
	words    int
	// wordsAs and wordsIn count its words by role and by style.
	wordsAs [roleCount]int
	wordsIn [styleCount]int
	roles   roles
	sense   sense
	kind    kind
	// named is whether it has a name from the page's title or host; regular whether it has the page's commonest name.
	named, regular bool
	keyed          bool
	section        section
	// look is the same for lines that have the same place in like markup.
	look tagger.Hash
}

// What follows this much text is not read, which bounds the memory that a page can take.
const (
	maxText  = 4 << 20
	maxLines = 200_000
)

// opening returns a page without the lines that are past the limits, and the length of what is left.
func opening(t *page.Tree) (_ *page.Tree, length int) {
	for i, l := range t.Lines {
		if i == maxLines || length+len(l.Text) > maxText {
			cut := *t
			cut.Lines = t.Lines[:i]
			return &cut, length
		}
		length += len(l.Text)
	}
	return t, length
}

func read(t *page.Tree) *sheet {
	t, length := opening(t)
	w := walk(t)
	s := &sheet{tree: t, lines: make([]line, len(t.Lines)), pieces: w.pieces, topic: topicOf(t.Title)}
	var host string
	if u, err := url.Parse(t.URL); err == nil {
		host, s.topic = u.Hostname(), s.topic|topicOf(u.Path)
	}
	tokens, phrases := make([]token, 0, length/4), make([]phrase, 0, length/14)
	for i := range s.lines {
		firstToken, firstPhrase := len(tokens), len(phrases)
		for _, p := range w.pieces[w.firstPiece[i]:] {
			if p.From.Line != i {
				break
			}
			tokens = appendTokens(tokens, t.Lines[i].Text, p)
		}
		phrases = appendPhrases(phrases, i, tokens[firstToken:])
		s.lines[i] = line{tokens: tokens[firstToken:], phrases: phrases[firstPhrase:], gap: w.gaps[i], apart: w.gaps[i].strength()}
		s.lines[i].sumUp()
		s.lines[i].keyed = s.lines[i].words > 3 && listKey.MatchString(t.Lines[i].Text)
	}
	s.findOwner(host)
	s.findSections()
	s.findLooks()
	return s
}

func (l *line) sumUp() {
	l.setting = l.tokens[0].setting
	for _, p := range l.phrases {
		l.words += p.words
		l.wordsAs[p.role] += p.words
		l.roles, l.sense = l.roles|p.role.set(), l.sense|p.sense
		if p.hasYear {
			l.roles |= roleDate.set()
		}
		for bit := range l.wordsIn {
			l.wordsIn[bit] += p.words * int(p.first.style>>bit&1)
		}
	}
	l.kind = l.guessKind()
}

// mostly returns the styles that most of the line's words have.
func (l *line) mostly() (s style) {
	for bit, words := range l.wordsIn {
		if 3*words > 2*l.words {
			s |= 1 << bit
		}
	}
	return s
}

func (l *line) guessKind() kind {
	as := l.wordsAs
	names, title, venue := as[roleNames] > 0 && 8*as[roleNames] >= as[roleTitle], as[roleTitle] > 0, l.roles.has(roleVenue) || l.roles.has(roleDate)
	switch {
	case len(l.tokens) > 2 && (l.tokens[0].text == "@" && l.tokens[2].text == "{" || l.tokens[1].text == "="):
		return kindBibTeX
	case 3*as[roleProse] > l.words && l.words > 8:
		return kindProse
	case as[roleNumber] == l.words:
		return kindNumber
	case as[roleLabel] > 0 && (2*as[roleLabel] >= l.words || l.mostly()&styleLink != 0 && as[roleTitle] <= 3):
		return kindLabels
	case l.mostly()&styleLink != 0 && l.words == len(l.phrases) && !l.roles.has(roleDate) && l.style&styleBadge == 0:
		return kindLabels
	case 2*as[roleRemark] >= l.words:
		return kindRemark
	case as[roleDate]+as[roleNumber] == l.words:
		return kindDate
	case names && title && venue:
		return kindReference
	case names && venue:
		return kindNamesVenue
	case names && as[roleNames] > 2*as[roleTitle]:
		return kindNames
	case names:
		return kindNamesTitle
	case title && venue:
		return kindTitleVenue
	case l.words <= 3 && (l.roles.has(roleVenue) || l.roles.has(roleAcronym)):
		return kindTag
	case venue:
		return kindVenue
	case title, as[roleProse] > 0:
		return kindTitle
	default:
		return kindShort
	}
}

func (s *sheet) findLooks() {
	place := 0 // among lines with single breaks between them
	for i := range s.lines {
		l := &s.lines[i]
		if place++; l.gap.opened != 0 || l.gap.closed != 0 || l.gap.breaks != 1 {
			place = 0
		}
		l.look = l.path.With(tagger.Hash(l.gap.opened)).With(tagger.Hash(l.gap.depth)).With(tagger.Hash(min(place, 5)))
		// Where all lines have the same markup, these are still not like the rest.
		if l.kind == kindLabels || l.kind == kindProse || l.kind == kindNames && l.apart <= s.apart(i-1) && l.apart == s.apart(i+1) {
			l.look = l.look.With(tagger.Hash(l.kind))
		}
	}
}

// findOwner marks the lines that name whoever the page is about. A list of other people's work seldom does.
func (s *sheet) findOwner(host string) {
	host, _, _ = strings.Cut(strings.TrimPrefix(host, "www."), ".")
	own := map[tagger.Hash]bool{}
	for word := range strings.FieldsFuncSeq(s.tree.Title+" "+s.tree.Heading, isSeparator) {
		own[tagger.HashLower(word)] = true
	}
	counts, commonest, bylines := map[tagger.Hash]int{}, tagger.Hash(0), 0
	for i := range s.lines {
		l := &s.lines[i]
		for t := range l.names {
			l.named = l.named || own[t.hash] || len(t.text) > 3 && strings.Contains(host, strings.ToLower(t.text))
			if counts[t.hash]++; counts[t.hash] > counts[commonest] {
				commonest = t.hash
			}
		}
		if l.wordsAs[roleNames] > 2 {
			bylines++
		}
	}
	if counts[commonest] < max(3, bylines/3) {
		return
	}
	for i := range s.lines {
		for t := range s.lines[i].names {
			s.lines[i].regular = s.lines[i].regular || t.hash == commonest
		}
	}
}

// names yields the words of a line that may be part of a person's name.
func (l *line) names(yield func(token) bool) {
	for _, p := range l.phrases {
		if p.role != roleNames && p.role != roleOther {
			continue
		}
		for _, t := range p.tokens {
			if t.shape == shapeCapital && t.sense == 0 && topics[t.hash] == 0 && !yield(t) {
				return
			}
		}
	}
}
