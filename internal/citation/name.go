package citation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Name is a person's name in parts. An organisation, or a name that cannot be parted, has only Family.
type Name struct {
	Given    string // names or initials
	Particle string // such as "van der"
	Family   string
	Suffix   string // such as "Jr."
}

// String returns the name as "Given Family".
func (n Name) String() string {
	return strings.Join(strings.Fields(n.Given+" "+n.Particle+" "+n.Family+" "+n.Suffix), " ")
}

var (
	particles = strings.Fields(`van von de der den del della delle degli dei di da das dos du des la le ter ten te zu zur
		af av bin binti ibn al el dal do op 't`)
	// Where a particle has a capital, it is part of the family name. These few are common given names too.
	particlesOrNames = strings.Fields("Bin Di Da Do Le Al Du Te Ten")
	suffixes         = strings.Fields("Jr JR Jnr Sr II III IV 2nd 3rd 4th")
	// longInitials transliterate one letter, or abbreviate a name as French and German do.
	longInitials      = strings.Fields("Yu Ya Yo Zh Kh Ch Sh Ts Th Ph Chr Fr Wm")
	organisationWords = strings.Fields(`academy administration agency association board bureau center centre collaboration
		commission committee consortium corporation council department federation for foundation group inc institute institutes
		investigators laboratory ltd ministry nations network of office organisation organization project society team the
		union university`)
)

// piece is the words between two commas of a list: a name, or half of an inverted one.
type piece []nameWord

type nameWord struct {
	text string
	// initials is set for "G.", "J.-P." and, unless the list has names in capitals, for "GH".
	initials bool
}

func (p piece) String() string {
	texts := make([]string, len(p))
	for i, w := range p {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

func isInitials(w nameWord) bool { return w.initials }
func isFullWord(w nameWord) bool { return !w.initials && !isLowerParticle(w) }

func isLowerParticle(w nameWord) bool { return slices.Contains(particles, w.text) }

func isParticle(w nameWord) bool {
	return !w.initials && slices.Contains(particles, strings.ToLower(w.text))
}

func isSuffix(w nameWord) bool { return slices.Contains(suffixes, strings.TrimSuffix(w.text, ".")) }

func isIdeographic(w nameWord) bool {
	first, _ := utf8.DecodeRuneInString(w.text)
	return classify(first) == ideograph
}

func (p piece) hasInitials() bool  { return slices.ContainsFunc(p, isInitials) }
func (p piece) onlyInitials() bool { return p.hasInitials() && !slices.ContainsFunc(p, isFullWord) }

func (p piece) isOrganisation() bool {
	return len(p) > 1 && !p[len(p)-1].initials && slices.ContainsFunc(p, func(w nameWord) bool {
		return !w.initials && slices.Contains(organisationWords, strings.ToLower(strings.TrimSuffix(w.text, ".")))
	})
}

// isSurname reports whether the piece is one word, perhaps after particles.
func (p piece) isSurname() bool {
	return !p.hasInitials() && !slices.ContainsFunc(p[:len(p)-1], func(w nameWord) bool {
		return !isParticle(w) || slices.Contains(particlesOrNames, w.text)
	})
}

// withoutSuffix returns the piece without a "Jr." or the like at its end, and that.
func (p piece) withoutSuffix() (piece, string) {
	// "Smith JR" has initials, where "Smith AB JR" has a suffix.
	if last := len(p) - 1; last > 0 && isSuffix(p[last]) && (last > 1 || !p[last].initials) {
		return p[:last], p[last].text
	}
	return p, ""
}

// name reads a piece that is a whole name.
func (p piece) name() Name {
	p, suffix := p.withoutSuffix()
	last := len(p) - 1
	switch {
	case last == 0 || p.isOrganisation() || isIdeographic(p[0]):
		return Name{Family: p.String(), Suffix: suffix}
	case p[last].initials && !p[0].initials: // Hardy GH
		at := slices.IndexFunc(p, isInitials)
		return newName(p[at:].dotted(), p[:at], suffix)
	case isShouted(p[0]) && !p[last].initials && !isShouted(p[last]): // BOURDIEU Pierre
		at := slices.IndexFunc(p, func(w nameWord) bool { return !isShouted(w) })
		return newName(p[at:], p[:at], suffix)
	}
	at := last
	for at > 0 && (isLowerParticle(p[at-1]) || at > 1 && isParticle(p[at-1]) && !slices.Contains(particlesOrNames, p[at-1].text)) {
		at--
	}
	if p[0].initials && last > 2 { // G. García Márquez, but W. Bruce Croft, cannot be told apart without a particle
		if first := slices.IndexFunc(p, isLowerParticle); first > 0 {
			at = min(at, first)
		}
	}
	return newName(p[:at], p[at:], suffix)
}

// inverted reads the two halves of "Family, Given".
func inverted(family, given piece) Name {
	family, suffix := family.withoutSuffix()
	given, laterSuffix := given.withoutSuffix()
	end := len(given)
	for end > 1 && isLowerParticle(given[end-1]) { // Beethoven, L. van
		end--
	}
	return newName(given[:end].dotted(), slices.Concat(given[end:], family), strings.TrimSpace(suffix+" "+laterSuffix))
}

func newName(given, family piece, suffix string) Name {
	at := 0
	for at < len(family)-1 && isLowerParticle(family[at]) {
		at++
	}
	return Name{Given: given.String(), Particle: family[:at].String(), Family: family[at:].String(), Suffix: suffix}
}

// dotted writes "GH" as "G. H.", which reference managers would otherwise take for one name.
func (p piece) dotted() piece {
	p = slices.Clone(p)
	for i, w := range p {
		if !w.initials || w.text != strings.ToUpper(w.text) {
			continue
		}
		var text strings.Builder
		for _, r := range w.text {
			switch {
			case unicode.IsLetter(r):
				text.WriteString(string(r) + ". ")
			case r == '-':
				text.WriteRune(r)
			}
		}
		p[i].text = strings.TrimSpace(strings.ReplaceAll(text.String(), " -", "-"))
	}
	return p
}

func isShouted(w nameWord) bool {
	return !w.initials && w.text == strings.ToUpper(w.text) && w.text != strings.ToLower(w.text)
}
