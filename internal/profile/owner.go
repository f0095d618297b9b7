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
				if right := (span{s, i, run.to}); run.to-i > 1 {
					mention(right, right.String(), nameWords(right), "start")
				}
			}
		}
	}
	m.describeNames(d, all, url)
	return all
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

func (m *model) describeNames(d *document, names []*name, url string) {
	text := d.tree.Text[:min(len(d.tree.Text), maxCountedBytes)]
	_, url, _ = strings.Cut(url, "//")
	url = fold(url)
	common, addresses, called := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, s := range d.sentences {
		for i, t := range s.tokens {
			switch {
			case t.shape == lower && (s.at(i+1).folded == "@" || s.at(i+1).folded == "." && s.at(i+3).folded == "@"):
				addresses[t.folded] = true
			case t.shape == lower && s.at(i-1).shape == lower && s.at(i+1).shape == lower:
				common[t.folded] = true
			case t.isProper() && (s.at(i-2).gloss == "i" && s.at(i-1).gloss == "am" || s.at(i+1).gloss == "is" || s.at(i+2).gloss == "s"):
				called[t.folded] = true
			}
		}
	}
	likely := 0
	for _, n := range names {
		f := &n.features
		odds := m.personOdds(n.words)
		f.add("bias")
		f.addSteps("person", odds, -8, -6, -4, -3, -2, -1, 0, 1, 2, 4)
		f.addSteps("words", len(n.words), 3, 4)
		f.addIf("initial first", len(n.given()) == 1)
		f.addIf("middle initial", len(n.words) > 2 && len(n.words[1]) == 1)
		f.addIf("part in capitals", spellingRank(n.text) == 1)
		f.addIf("common word", common[n.given()] || common[n.family()])
		f.addIf("called", called[n.given()] || called[n.family()])
		f.addIf("in e-mail", addresses[n.given()] || addresses[n.family()] || addresses[n.given()[:1]+n.family()])
		given, family := len(n.given()) > 2 && strings.Contains(url, n.given()), strings.Contains(url, n.family())
		f.addIf("given in URL", given)
		f.addIf("family in URL", family && len(n.family()) > 2)
		f.addIf("both in URL", family && (given || strings.Contains(url, n.given()[:1]+n.family())))
		f.addSteps("mentions", len(n.mentions), 2, 3, 5)
		if i := slices.IndexFunc(n.mentions, func(s span) bool { return s.line >= 0 }); i >= 0 {
			f.addSteps("offset", n.mentions[i].offset+n.mentions[i].from, 0, 3, 10, 30, 100, 300)
		}
		if odds >= -2 {
			f.addSteps("rank", likely, 0, 1, 2, 4, 8)
			f.addSteps("repeats", strings.Count(text, n.text[strings.LastIndexByte(n.text, ' ')+1:]), 2, 4, 8)
			likely++
		}
		slices.Sort(*f)
		*f = slices.Compact(*f)
	}
}

// owner returns nil if the page seems to be nobody's.
func (m *model) owner(d *document) *name {
	names := m.names(d, d.tree.URL)
	if best := m.owners.choose(featuresOf(names), func(i int) string { return names[i].text }); best >= 0 {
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
