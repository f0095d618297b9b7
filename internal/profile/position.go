package profile

import (
	"slices"
	"strings"
)

// Unknown is the position of an owner whose page states none.
const Unknown = "unknown"

// Positions returns the values of Profile.Position.
func Positions() []string {
	return []string{"professor", "postdoc", "graduate", "researcher", "other", Unknown}
}

// title is the words for a position, as in "PhD student", whoever holds it.
type title struct {
	from, to         int
	folded, position string
}

// findTitles also gives the titles' words their class.
func findTitles(tokens []token) (found []title) {
	const pursuingReach = 6
	lexicon := theLexicon()
	for i := 0; i < len(tokens); i++ {
		var longest title
		joined := ""
		for j := i; j < len(tokens) && tokens[j].isWord(); j++ {
			joined += tokens[j].folded
			position, begins := lexicon.titles[joined]
			if !begins {
				break
			}
			if position != "" {
				longest = title{i, j + 1, joined, position}
			}
		}
		switch t := tokens[i]; {
		case longest.position != "":
		case strings.HasSuffix(strings.TrimSuffix(t.folded, "in"), "professor"): // German compounds, also feminine
			longest = title{i, i + 1, "professor", "professor"}
		case t.class.has(degreeWord) && slices.ContainsFunc(tokens[max(0, i-pursuingReach):i], func(t token) bool { return t.class.has(pursuingCue) }):
			longest = title{i, i + 1, "pursuing", "graduate"}
		default:
			continue
		}
		for j := longest.from; j < longest.to; j++ {
			tokens[j].class |= titleWord
		}
		found, i = append(found, longest), longest.to-1
	}
	return found
}

// post is a title on a page, as a candidate for the owner's present one.
type post struct {
	span
	position string
	features features
}

func (p post) described() features { return p.features }

func posts(d *document, owner *name) []post {
	const most = 100
	var all []post
	counts, plausible := map[string]int{}, 0
	for _, s := range d.sentences {
		if s.place == inMenu {
			continue
		}
		for nth, t := range s.titles[:min(len(s.titles), most-len(all))] {
			if nth > 0 && isOnTheSide(s, t) {
				continue
			}
			p := post{span: span{s, t.from, t.to}, position: t.position}
			f := &p.features
			f.describeContext(p.span, owner)
			f.addSteps("in sentence", nth, 1, 2)
			namesAnother := f.describeTitle(p.span, t, owner)
			if !namesAnother && !stanceAt(s, t.from).class.has(cues&^presentCue) && !s.section.has(headings&^aboutHeading) {
				f.addSteps("rank", plausible, 0, 1, 2, 4)
				plausible++
				counts[t.position]++
			}
			all = append(all, p)
		}
	}
	for i := range all {
		p := &all[i]
		p.features.addSteps("agreeing", counts[p.position], 1, 2, 3)
		// Professors and students call themselves scientists too.
		if p.to-p.from == 1 && p.position != "professor" && p.position != "postdoc" {
			p.features.addIf("vague, with rivals", plausible > counts[p.position])
		}
		for _, rival := range Positions() {
			if rival != p.position && counts[rival] > 0 {
				p.features.add("rival", p.position, rival)
			}
		}
	}
	return all
}

// isOnTheSide recognises the second title in "I am a researcher here and an adjunct professor there".
func isOnTheSide(s *sentence, t title) bool {
	return span{s, max(0, t.from-2), t.from}.classes().has(sideCue) && !stanceAt(s, s.titles[0].from).class.has(cues&^presentCue)
}

// describeTitle adds the words in and around a title, and reports whether it goes with somebody else's name.
func (f *features) describeTitle(s span, t title, owner *name) (namesAnother bool) {
	before, after := s.at(t.from-1), s.at(t.to)
	f.add("position", t.position)
	f.add("title", t.folded)
	f.add("after", before.context())
	f.add("before", after.context())
	f.add("after modifiers", beforeModifiers(s).context())
	f.addIf("capital", s.tokens[t.from].isProper())
	f.addIf("ends its phrase", !after.isWord())
	f.addIf("after the owner's name", owner.isCalled(before) || owner.isCalled(s.at(t.from-2)))
	listed := s.at(t.from - 2)
	f.addIf("after another name", before.gloss == "," && listed.isProper() && listed.class == 0 && !owner.isCalled(listed))

	addressed := after
	switch {
	case after.folded == "dr":
		addressed = s.at(t.to + 1)
	case isChineseName(before.folded):
		addressed = before
	}
	f.addIf("addresses the owner", owner.isCalled(addressed))
	if t.position != "professor" || !addressed.isProper() || addressed.class != 0 || owner.isCalled(addressed) {
		return false
	}
	f.add("addresses another")
	f.add("addresses another as", t.folded)
	return true
}

// beforeModifiers returns the token before "tenured Associate" in "a tenured Associate Professor".
func beforeModifiers(s span) token {
	const most = 5
	i := s.from - 1
	for ; i > s.from-most; i-- {
		if t := s.at(i); !t.isWord() && t.shape != number || t.class.has(cues|linkWord) || len(t.gloss) <= 2 || t.gloss == "with" {
			break
		}
	}
	return s.at(i)
}

// post returns nil if the page states no position.
func (m *model) post(d *document, owner *name) *post {
	const doubt = 0.5
	all := posts(d, owner)
	if best := m.posts.choose(featuresOf(all), doubt, func(i int) string { return all[i].position }); best >= 0 {
		return &all[best]
	}
	return nil
}
