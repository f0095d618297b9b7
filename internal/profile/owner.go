package profile

import (
	"slices"
	"strings"
	"unicode"
)

const (
	maxNames = 120
	// maxCountedBytes is how much of the text is searched for repeats of a name.
	maxCountedBytes = 20 << 10
)

// name is a candidate for the owner's, with all its spellings that have the same first and last word.
type name struct {
	text     string
	words    []string
	mentions []span
	features features
}

func (n *name) given() string  { return n.words[0] }
func (n *name) family() string { return n.words[len(n.words)-1] }

// names finds and describes the candidates. Weak labels come from the URL, so for those pages it must be left out.
func (m *model) names(d *document, url string) []*name {
	var all []*name
	byKey := map[[2]string]*name{}
	mention := func(s span, text string, words []string, cut string) {
		key := [2]string{words[0], words[len(words)-1]}
		n := byKey[key]
		if len(words) > maxNameWords || len(key[1]) == 1 || n == nil && len(all) >= maxNames && s.place != inFoot {
			return
		}
		if n == nil {
			n = &name{text: text, words: words}
			all, byKey[key] = append(all, n), n
		}
		if spellingRank(text) > spellingRank(n.text) {
			n.text, n.words = text, words
		}
		n.mentions = append(n.mentions, s)
		n.features.describeMention(s, cut)
	}
	for _, s := range d.sentences {
		if turned, ok := familyFirst(s); ok {
			mention(span{s, 0, turned.to}, turned.String()+" "+span{s, 0, 1}.String(), append(nameWords(turned), s.tokens[0].folded), "")
		}
		for _, run := range nameRuns(s) {
			mention(run, run.String(), nameWords(run), "")
			// A name may run on into the words beside it.
			for i := run.from + 1; i < run.to && run.to-run.from <= 2*maxNameWords && (s.place != inBody || s.offset < 100); i++ {
				if !s.tokens[i].isProper() || !s.tokens[i-1].isProper() {
					continue
				}
				if left := (span{s, run.from, i}); i-run.from > 1 {
					mention(left, left.String(), nameWords(left), "end")
				}
				if right := (span{s, i, run.to}); run.to-i > 1 && s.tokens[i].shape != initial {
					mention(right, right.String(), nameWords(right), "start")
				}
			}
		}
	}
	return m.describeNames(d, all, url)
}

// familyFirst recognises a title or heading that starts "Lovelace, Ada", and returns the given names.
func familyFirst(s *sentence) (span, bool) {
	given := span{s, 2, 2}
	for t := s.at(given.to); t.isProper() && t.class == 0; t = s.at(given.to) {
		given.to++
	}
	prominent := s.place == inTitle || s.place == inDeclared || s.place == inH1
	return given, prominent && s.at(0).isProper() && s.at(0).class == 0 && s.at(1).gloss == "," && given.to > given.from
}

// spellingRank prefers a spelling with both cases, and then one with no word in capitals.
func spellingRank(name string) int {
	switch {
	case !strings.ContainsFunc(name, unicode.IsLower) || !strings.ContainsFunc(name, unicode.IsUpper):
		return 0
	case shapeOf(name[strings.LastIndexByte(name, ' ')+1:]) == acronym:
		return 1
	default:
		return 2
	}
}

func (f *features) describeMention(s span, cut string) {
	where := string(s.place)
	if cut != "" {
		if s.at(s.from).edge && s.at(s.to).edge {
			cut = "at elements"
		}
		f.add("cut", cut)
		f.add("cut in", where)
		return
	}
	f.add("uncut")
	f.add("in", where)
	before, after := s.at(s.from-1), s.at(s.to)
	if s.from == 0 {
		f.add("starts", where)
	}
	if s.from == 0 && s.to == len(s.tokens) && s.alone {
		f.add("is all of", where)
		f.addIf("is a line", s.line >= 0)
	}
	f.addIf("styled", s.styled && s.from <= 1)
	f.add("after", before.context())
	f.add("after two", s.at(s.from-2).context(), before.context())
	f.add("before", after.context())
	f.add("before two", after.context(), s.at(s.to+1).context())
	f.addIf("introduced", before.gloss == "am" || before.gloss == "name" || before.gloss == "is" && s.at(s.from-2).gloss == "name" || s.from <= 1 && after.gloss == "is")
	f.addIf("among others", stanceAt(s.sentence, s.from).class.has(othersCue))
	f.addIf("copyright", slices.ContainsFunc(s.tokens[max(0, s.from-6):s.from], func(t token) bool { return t.gloss == "copyright" }))
}

// usage holds the words that a page uses in each way.
type usage struct{ inProse, inAddress, asPerson map[string]bool }

func usageOf(d *document) usage {
	u := usage{map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, s := range d.sentences {
		for i, t := range s.tokens {
			before, after := s.at(i-1), s.at(i+1)
			switch {
			case t.shape == lower && (after.folded == "@" || after.folded == "." && s.at(i+3).folded == "@"):
				u.inAddress[t.folded] = true
			case t.shape == lower && before.shape == lower && after.shape == lower:
				u.inProse[t.folded] = true
			case t.isProper() && (s.at(i-2).gloss == "i" && before.gloss == "am" || after.gloss == "is" || s.at(i+2).gloss == "s"):
				u.asPerson[t.folded] = true
			}
		}
	}
	return u
}

// describeNames adds what the whole page says of each name, and returns those that can be a person's.
func (m *model) describeNames(d *document, names []*name, url string) (people []*name) {
	const leastOdds, likelyOdds = -4, -2
	text := d.tree.Text[:min(len(d.tree.Text), maxCountedBytes)]
	_, url, _ = strings.Cut(url, "//")
	url = fold(url)
	used, likely := usageOf(d), 0
	for _, n := range names {
		given, family := n.given(), n.family()
		odds := m.personOdds(n.words)
		// Some people's names are made of ordinary words.
		if odds < leastOdds && !n.isIntroduced() {
			continue
		}
		f := &n.features
		f.add("bias")
		f.addSteps("person", odds, -4, -3, -2, -1, 0, 1, 2, 4)
		f.addSteps("words", len(n.words), 3, 4)
		f.addIf("initial first", len(given) == 1)
		f.addIf("middle initial", len(n.words) > 2 && len(n.words[1]) == 1)
		f.addIf("part in capitals", spellingRank(n.text) == 1)
		f.addIf("common word", used.inProse[given] || used.inProse[family])
		f.addIf("called", used.asPerson[given] || used.asPerson[family])
		f.addIf("in e-mail", used.inAddress[given] || used.inAddress[family] || used.inAddress[given[:1]+family])
		givenInURL, familyInURL := len(given) > 2 && strings.Contains(url, given), strings.Contains(url, family)
		f.addIf("given in URL", givenInURL)
		f.addIf("family in URL", familyInURL && len(family) > 2)
		f.addIf("both in URL", familyInURL && (givenInURL || strings.Contains(url, given[:1]+family)))
		f.addSteps("mentions", len(n.mentions), 2, 3, 5)
		if i := slices.IndexFunc(n.mentions, func(s span) bool { return s.line >= 0 }); i >= 0 {
			f.addSteps("offset", n.mentions[i].offset+n.mentions[i].from, 0, 3, 10, 30, 100, 300)
		}
		if odds >= likelyOdds {
			f.addSteps("rank", likely, 0, 1, 2, 4, 8)
			f.addSteps("repeats", strings.Count(text, n.text[strings.LastIndexByte(n.text, ' ')+1:]), 2, 4, 8)
			likely++
		}
		slices.Sort(*f)
		*f, people = slices.Compact(*f), append(people, n)
	}
	return people
}

// isIntroduced reports whether the page says in so many words that a name is a person's.
func (n *name) isIntroduced() bool {
	return slices.ContainsFunc(n.mentions, func(s span) bool {
		before := s.at(s.from - 1)
		return before.gloss == "am" || before.folded == "dr" || before.folded == "prof" ||
			s.at(s.to+1).gloss == "s" && (s.at(s.to+2).gloss == "homepage" || s.at(s.to+2).gloss == "home")
	})
}

// owner returns nil if the page seems to be nobody's.
func (m *model) owner(d *document) *name {
	const doubt = 0.9 // A homepage without its name is a greater loss than another page with one.
	names := m.names(d, d.tree.URL)
	if best := m.owners.choose(featuresOf(names), doubt, func(i int) string { return names[i].text }); best >= 0 {
		return names[best]
	}
	return nil
}

func (n *name) described() features { return n.features }
func (n *name) statedIn() *sentence { return n.mentions[0].sentence }

// isCalled reports whether a token is the given or the family name. Nobody is called by a nil name.
func (n *name) isCalled(t token) bool {
	return n != nil && t.isProper() && (t.folded == n.given() || t.folded == n.family())
}

// linesAbove returns how far above a sentence the name last had a line to itself, or began one; or -1.
func (n *name) linesAbove(s *sentence) int {
	if n != nil {
		for _, m := range slices.Backward(n.mentions) {
			if m.line >= 0 && m.line <= s.line && m.from <= 3 && m.place != inFoot && !m.section.has(worksHeading) {
				return s.line - m.line
			}
		}
	}
	return -1
}
