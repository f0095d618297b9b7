package publist

// role is a first guess, by rule, at what a phrase is. The taggers learn how far to trust it.
type role uint8

const (
	roleOther role = iota
	roleNames
	roleTitle
	roleVenue
	roleDate
	roleNumber
	roleLabel
	roleRemark
	roleProse
	roleAcronym
	roleAddress
	roleCount
)

// roles is a set of them.
type roles uint16

func (r role) set() roles       { return 1 << r }
func (s roles) has(r role) bool { return s&r.set() != 0 }

// coreRoles are what a reference is made of.
const coreRoles roles = 1<<roleNames | 1<<roleTitle | 1<<roleVenue | 1<<roleDate

// phrase is a stretch of a line that no entry starts or ends inside.
type phrase struct {
	tokens []token // with the punctuation around the words
	line   int
	words  int
	// first and last are its words at either end, or its punctuation if it has no words.
	first, last *token
	role        role
	sense       sense
	hasYear     bool
	bracket     string // that it stands in
}

func (p *phrase) span() Span {
	return Span{Position{p.line, p.tokens[0].start}, Position{p.line, p.tokens[len(p.tokens)-1].end()}}
}

const (
	openers = `([{“‘«„（【`
	closers = `)]}）】`
)

// appendPhrases cuts a line's tokens at punctuation and at changes of style.
func appendPhrases(phrases []phrase, line int, tokens []token) []phrase {
	start, last, bracket := 0, -1, ""
	add := func(end int) {
		p := phrase{tokens: tokens[start:end], line: line}
		bracket = p.read(bracket)
		phrases, start = append(phrases, p), end
	}
	for i, t := range tokens {
		if t.shape == shapePunctuation {
			continue
		}
		if last >= 0 && divides(tokens[last:i+1]) {
			add(last + 1 + trailing(tokens[last+1:i+1]))
		}
		last = i
	}
	add(len(tokens))
	return phrases
}

// divides reports whether two words, given with the punctuation between them, are of different phrases.
func divides(tokens []token) bool {
	before, after := tokens[0], tokens[len(tokens)-1]
	if before.link != after.link || before.style != after.style || before.class != after.class {
		return true
	}
	for i, t := range tokens[1 : len(tokens)-1] {
		spaceAfter := tokens[i+2].spaced
		switch {
		case t.isOneOf(`()[]{}“”"«»|·•;,，。；（）【】—`):
			return true
		case t.isOneOf(`.`) && spaceAfter && (before.shape != shapeInitial || after.sense != 0 && after.sense&(senseByline|senseParticle) == 0):
			return true
		case t.isOneOf(`:!?`) && spaceAfter, t.isOneOf(`-–/`) && t.spaced && spaceAfter, t.isOneOf(`*†`) && t.spaced:
			return true
		}
	}
	return false
}

// trailing counts the marks before a word that belong to the phrase before it.
func trailing(tokens []token) int {
	marks := tokens[:len(tokens)-1]
	for i, t := range marks {
		if t.isOneOf(openers) || t.spaced && !tokens[i+1].spaced && !t.isOneOf(closers+".,") {
			return i
		}
	}
	return len(marks)
}

// read fills in a phrase from its tokens. It takes the bracket that is open before it, and returns the one after.
func (p *phrase) read(bracket string) string {
	p.first, p.last = &p.tokens[0], &p.tokens[0]
	for i := range p.tokens {
		switch t := &p.tokens[i]; {
		case t.isOneOf("([{（【"):
			bracket = t.text
		case t.isOneOf(closers):
			bracket = ""
		case t.shape != shapePunctuation:
			if p.words++; p.words == 1 {
				p.first, p.bracket = t, bracket
			}
			p.last, p.sense, p.hasYear = t, p.sense|t.sense, p.hasYear || t.shape == shapeYear
		}
	}
	p.role = p.guessRole()
	return bracket
}

func (p *phrase) guessRole() role {
	var labels, remarks, numbers, dates, acronyms, prose, length int
	for _, t := range p.tokens {
		switch {
		case t.shape == shapeNumber, t.sense&senseLocator != 0:
			numbers++
		case t.shape == shapeYear, t.sense&senseMonth != 0:
			dates++
		case t.sense&senseLabel != 0:
			labels++
		case t.sense&senseRemark != 0:
			remarks++
		case t.sense&senseProse != 0, t.text == "I" && p.words > 3:
			prose++
		case t.shape == shapeAcronym, t.shape == shapeMixed:
			acronyms++
		case t.shape == shapeCaseless:
			length += len(t.text) / 6 // Two such characters say about as much as a word.
		}
	}
	length += p.words
	switch {
	case p.words == 0:
		return roleOther
	case p.words > 2 && (p.first.text == "http" || p.first.text == "https" || p.first.text == "www" || p.first.text == "10" && p.words > numbers):
		return roleAddress
	case dates > 0 && dates+numbers == p.words:
		return roleDate
	case numbers == p.words:
		return roleNumber
	case remarks > 0 && 3*remarks >= p.words-numbers-dates:
		return roleRemark
	case p.sense&(senseVenue|senseStatus) != 0 && p.words <= 2 && p.first.style&styleLink == 0 && p.bracket != "[":
		return roleVenue
	case labels > 0 && (labels == p.words || 2*labels >= p.words && p.first.style&styleLink != 0):
		return roleLabel
	case prose > 1, prose == 1 && p.last.shape == shapeLower && p.first.style&(styleBold|styleLink) == 0, p.words > 30:
		return roleProse
	case p.sense&(senseVenue|senseStatus) != 0, p.words <= 5 && acronyms > 0 && dates+numbers > 0, labels > 0 && numbers > 1:
		return roleVenue
	case p.readsAsNames():
		return roleNames
	case length >= 3:
		return roleTitle
	case acronyms > 0:
		return roleAcronym
	default:
		return roleOther
	}
}

// readsAsNames is true of "A. Name", "with Ada Name and Bo Name", and the "A." of "Name, A.".
func (p *phrase) readsAsNames() bool {
	var run, longest, initials int
	for i, t := range p.tokens {
		switch {
		case t.sense&senseByline != 0, t.isOneOf("&"), t.text == "et":
			run = 0
		case t.shape == shapePunctuation, t.sense&senseParticle != 0, t.shape == shapeNumber && i > 0 && !t.spaced:
		case t.shape == shapeInitial:
			initials++
		case i > 1 && p.tokens[i-1].text == "-" && !t.spaced && t.sense == 0:
		case t.sense&^(senseMonth|senseProse) != 0, hasSubjectEnding(t.text) && initials == 0:
			return false
		case t.shape == shapeCapital, t.shape == shapeAcronym && run > 0:
			run++
			longest = max(longest, run)
		default:
			return false
		}
	}
	return longest <= 3 && (longest >= 2 || initials > 0)
}

// declaresOtherWork reports whether an entry calls itself a thesis or a patent, in a phrase that says nothing else.
func declaresOtherWork(phrases []phrase, entry Span) bool {
	for _, p := range phrases {
		if p.sense&(senseThesis|sensePatent) == 0 || p.span().From.Compare(entry.To) >= 0 || p.first.link != nil {
			continue
		}
		var named, other bool
		for _, t := range p.tokens {
			named = named || topics[t.hash]&(topicTheses|topicPatents) != 0
			other = other || len(t.text) > 2 && (t.shape == shapeLower || t.shape == shapeCapital) && t.sense&(senseThesis|sensePatent) == 0
		}
		if named && !other {
			return true
		}
	}
	return false
}
