package profile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/personname"
)

// Nothing here looks at what a name is like: it only serves to find where the page speaks of its owner.

const pronoun = `(she|her|hers|he|him|his|they|them|their|theirs|ze|zie|zir|hir|xe|xem|xyr|ey|em|fae|faer|sie|ihr|er|ihm|ihn|elle|il|lui|iel|ella|él)`

var statedPronouns = regexp.MustCompile(`(?i)(?:^|[^\pL/])(` + pronoun + `(?: ?/ ?` + pronoun + `){1,3})(?:$|[^\pL/])`)

// pronouns returns those that the page states for its owner, or else those that its biography of the owner uses.
func pronouns(d *document, owner *name) string {
	for i, s := range d.sentences {
		if stated := statedIn(s, owner, d.sentences[:i]); stated != "" {
			return stated
		}
	}
	used := ""
	for i := range d.sentences {
		next := usedInBiography(d.sentences[i:], owner)
		if used != "" && next != "" && next != used {
			return ""
		}
		if next != "" {
			used = next
		}
	}
	return used
}

// statedIn finds "she/her" right after the owner's name, as "my pronouns", or on a line of its own below the name.
func statedIn(s *sentence, owner *name, earlier []*sentence) string {
	slash := slices.IndexFunc(s.tokens, func(t token) bool { return t.gloss == "/" })
	if slash < 0 {
		return ""
	}
	start := s.tokens[0].start
	match := statedPronouns.FindStringSubmatchIndex(s.text[start:s.tokens[len(s.tokens)-1].end])
	if match == nil {
		return ""
	}
	stated := strings.ToLower(strings.ReplaceAll(s.text[start+match[2]:start+match[3]], " ", ""))
	var before []token
	labelled := false
	for _, t := range s.tokens {
		if t.start >= start+match[2] {
			break
		}
		if isLabel := strings.HasPrefix(t.folded, "pronoun") || t.folded == "pronomen"; isLabel {
			labelled = true
		} else if t.isWord() && t.shape != caseless && !personname.IsTitle(t.folded) && t.folded != "preferred" {
			before = append(before, t)
		}
	}
	labelled = labelled || strings.Contains(s.text[start+match[3]:s.tokens[len(s.tokens)-1].end], "pronouns")
	switch {
	case stated == "he/she" || stated == "she/he" || stated == "his/her" || stated == "her/his" || stated == "him/her":
		return "" // anybody
	case s.section.has(peopleHeading):
		return ""
	case len(before) > 0 && owner.isNamedBy(before):
	case labelled && slices.ContainsFunc(before, func(t token) bool { return t.gloss == "i" || t.gloss == "my" }):
	case len(before) == 0 && owner.heads(s, earlier):
	default:
		return ""
	}
	return stated
}

// isNamedBy reports whether some words end in the name, or in a part of it that is no part of another's.
func (n *name) isNamedBy(words []token) bool {
	last := len(words) - 1
	if !n.isCalled(words[last]) {
		return false
	}
	return last == 0 || words[last].folded != n.family() || !words[last-1].isProper() || slices.Contains(n.words, words[last-1].folded)
}

// heads reports whether the name is on one of the lines just above a sentence, with nothing like another between.
func (n *name) heads(s *sentence, earlier []*sentence) bool {
	const reach = 4
	above := n.linesAbove(s)
	if above < 0 || above > reach {
		return false
	}
	for _, between := range slices.Backward(earlier) {
		if between.line <= s.line-above {
			break
		}
		if runs := nameRuns(between); len(between.titles) == 0 && len(runs) == 1 && runs[0].to-runs[0].from == len(between.tokens) {
			return false
		}
	}
	return true
}

// usedInBiography returns the pronouns that start a sentence, after one that starts with the owner's name.
// Where a sentence between may have brought in somebody else, it gives up.
func usedInBiography(sentences []*sentence, owner *name) string {
	const reach = 4
	first, subject := sentences[0], 0
	for first.at(subject).isProper() || personname.IsParticle(first.at(subject).folded) && subject > 0 {
		subject++
	}
	if named := slices.DeleteFunc(slices.Clone(first.tokens[:subject]), isHonorific); len(named) == 0 || !owner.isNamedBy(named) {
		return ""
	}
	// "Ada and Charles" are not "they" in the singular.
	if !slices.ContainsFunc(first.tokens[subject:min(len(first.tokens), subject+8)], func(t token) bool { return t.class.has(presentCue | pastCue) }) ||
		first.at(subject).gloss == "and" {
		return ""
	}
	for i, s := range sentences[:min(len(sentences), reach)] {
		if s.line != first.line || s.place != first.place {
			break
		}
		if used := leadingPronoun(s); i > 0 && used != "" {
			return used
		}
		rest := s.tokens
		if i == 0 {
			rest = rest[subject:]
		}
		if bringsInAnother(rest) || i > 0 && len(nameRuns(s)) > 0 && nameRuns(s)[0].from == 0 {
			break
		}
	}
	return ""
}

func isHonorific(t token) bool { return personname.IsTitle(t.folded) }

// leadingPronoun looks at a sentence's first word, and at the one after its first comma, as in "Before that, she".
func leadingPronoun(s *sentence) string {
	comma := slices.IndexFunc(s.tokens, func(t token) bool { return t.gloss == "," })
	for _, i := range []int{0, comma + 1} {
		t, next := s.at(i), s.at(i+1)
		if next.shape != lower && !next.class.has(degreeWord) || i > 0 && (t.shape != lower || bringsInAnother(s.tokens[:i])) {
			continue // He Wang
		}
		switch t.folded {
		case "she", "her":
			return "she/her"
		case "he", "his":
			return "he/him"
		case "they":
			// Only what one person does, since "they" may be a group or its results.
			if slices.Contains([]string{"received", "earned", "completed", "obtained", "hold"}, next.folded) && s.at(i+3).class.has(degreeWord) {
				return "they/them"
			}
		}
	}
	return ""
}

func bringsInAnother(words []token) bool {
	for i, t := range words[:max(0, len(words)-1)] {
		if next := words[i+1]; next.isProper() && !next.class.has(organisation) && (t.gloss == "by" || t.gloss == "with" || t.gloss == "dr" || t.gloss == "prof" || t.gloss == "to") ||
			t.class.has(othersCue) {
			return true
		}
	}
	return false
}
