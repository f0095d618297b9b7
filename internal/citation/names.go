package citation

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var (
	// andOthers matches the ways to say that a list leaves authors out.
	andOthers = regexp.MustCompile(`\b(?:[eE]t\.? ?al(?:ii)?\b|ET AL\b|u\. ?a\.|(?:and|&) (?:\w+ )?others\b|\d+ (?:more|other)(?: \w*authors?)?)\.?` +
		`|…|\. ?\. ?\.|и др\.?|(?:等|ほか|他|외)[. ]*$`)
	// remark matches a nickname, an affiliation, or a note such as "(co-first author)".
	remark = regexp.MustCompile(`[(\[（][^()\[\]（）]*[)\]）]`)

	// strayBlanks mends text from PDFs, which has spaces in odd places.
	strayBlanks = strings.NewReplacer(" .", ".", " -", "-", "- ", "-")

	conjunctions = strings.Fields("and And AND et und и with")
	// roles are honorifics, and the words that mark editors.
	roles = strings.Fields("Dr. Prof. Mr. Ms. Mrs. Dr Prof ed. eds eds. Eds Eds. editor editors Hrsg. dir. by")
)

// SplitNames parts a list of authors or editors into people, and reports whether it is cut short, as by "et al.".
// Footnote marks and remarks in brackets are dropped.
func SplitNames(list string) (names []Name, etAl bool) {
	if etAl = mayBeCutShort(list) && andOthers.MatchString(list); etAl {
		list = andOthers.ReplaceAllString(list, ";")
	}
	if strings.ContainsAny(list, "([（") {
		list = remark.ReplaceAllString(list, " ")
	}
	list = norm.NFC.String(list)
	groups := groupsOf(list)
	if isOneOrganisation(groups) {
		return []Name{{Family: strings.Join(strings.Fields(strings.Trim(list, " .,;")), " ")}}, etAl
	}
	reader := listReader{inverting: true, surnamesOnly: hasOnlySurnames(groups), semicolons: strings.Contains(strings.Trim(list, "; ."), ";")}
	for _, g := range groups {
		reader.read(g)
	}
	return reader.names, etAl
}

// mayBeCutShort spares most lists the regular expression, which would take as long as tagging them.
func mayBeCutShort(list string) bool {
	return strings.ContainsAny(list, "…д等か他외") || slices.ContainsFunc(
		[]string{" al", ".al", "etal", " AL", "u.", "other", "more", "..", ". ."}, func(cue string) bool { return strings.Contains(list, cue) })
}

// group is the pieces between two separators that never fall within a name: "and", a semicolon or a line break.
type group []piece

func groupsOf(list string) []group {
	groups := []group{nil}
	var current piece
	words := nameWords(list)
	markInitials(words)
	words = append(words, nameWord{text: ";"})
	for i, w := range words {
		if !isSeparator(w) {
			// A full stop after a whole word is the end of a name, or a slip for the comma before its initials.
			bare, stopped := strings.CutSuffix(w.text, ".")
			if !stopped || w.initials || isSuffix(w) || len(bare) <= 3 {
				current = append(current, w)
				continue
			}
			if current = append(current, nameWord{text: bare}); words[i+1].initials || isSeparator(words[i+1]) {
				continue
			}
			w.text = ";"
		}
		last := &groups[len(groups)-1]
		if *last = append(*last, current.separate()...); w.text == ";" && len(*last) > 0 {
			groups = append(groups, nil)
		}
		current = nil
	}
	return groups[:len(groups)-1]
}

// nameWords returns a list's words, with "," and ";" for its separators.
func nameWords(list string) (words []nameWord) {
	var spaced strings.Builder
	last := ' '
	for at, r := range list {
		next, _ := utf8.DecodeRuneInString(list[min(at+utf8.RuneLen(r), len(list)):])
		switch sign := plainSign(r); {
		case unicode.IsLetter(r) || unicode.IsMark(r):
			spaced.WriteRune(r)
		case unicode.IsDigit(r) && last == ' ' && unicode.IsLower(next): // 3rd
			spaced.WriteRune(r)
		case sign == ',':
			spaced.WriteString(" , ")
		case r == '・' || r == '·' && classify(last) == ideograph || strings.ContainsRune(";&/\n", sign) || sign == '-' && last == ' ' && next == ' ':
			spaced.WriteString(" ; ")
		case sign == '.' && next != '-':
			spaced.WriteString(". ")
		case sign == '.' || sign == '-' || sign == '\'':
			spaced.WriteRune(r)
		default:
			spaced.WriteByte(' ')
		}
		last = r
	}
	for text := range strings.FieldsSeq(strayBlanks.Replace(spaced.String())) {
		switch {
		case slices.Contains(conjunctions, text):
			words = append(words, nameWord{text: ";"})
		case text == "," || text == ";" || strings.ContainsFunc(text, unicode.IsLetter) && !slices.Contains(roles, text):
			words = append(words, nameWord{text: strings.Trim(strings.TrimLeft(text, "."), "-")})
		}
	}
	return words
}

// markInitials decides which words are initials. "LI" is a name beside "WANG" or "X.", but initials in "Smith LI, Jones K".
func markInitials(words []nameWord) {
	shouting, endsInName := false, false
	for i, w := range words {
		bare := strings.TrimSuffix(w.text, ".")
		letters := utf8.RuneCountInString(bare)
		shouting = shouting || letters > 3 && isShouted(w) && hasVowel(bare) && !strings.ContainsAny(bare, ".-")
		endsInName = endsInName || letters > 3 && (i+1 == len(words) || isSeparator(words[i+1])) && (i > 0 && !isSeparator(words[i-1]))
	}
	for i, w := range words {
		words[i].initials = surelyInitials(w.text) || maybeInitials(w.text) && (!shouting || !endsInName)
	}
	for start, end := 0, 0; start < len(words); start = end + 1 {
		for end = start; end < len(words) && !isSeparator(words[end]); {
			end++
		}
		// A piece of initials alone has a name among them, unless it follows a family name and a comma.
		afterFamily := start > 1 && words[start-1].text == "," && !words[start-2].initials && !isSeparator(words[start-2])
		if p := piece(words[start:end]); p.onlyInitials() && (len(p) > 1 || !afterFamily) {
			if at := slices.IndexFunc(p, func(w nameWord) bool { return !surelyInitials(w.text) }); at >= 0 {
				p[at].initials = false
			}
		}
	}
}

func isSeparator(w nameWord) bool { return w.text == "," || w.text == ";" }

func hasVowel(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune("AEIOUY", r) })
}

// surelyInitials is true of "G", "G.", "J.-P.", "Y.-j.", "Yu." and, having no vowel, "GH".
func surelyInitials(text string) bool {
	if bare, dotted := strings.CutSuffix(text, "."); dotted && slices.Contains(longInitials, bare) {
		return true
	}
	first, _ := utf8.DecodeRuneInString(text)
	parts := strings.FieldsFunc(text, func(r rune) bool { return r == '.' || plainSign(r) == '-' })
	single := !slices.ContainsFunc(parts, func(part string) bool { return utf8.RuneCountInString(part) > 1 })
	return unicode.IsUpper(first) && single || len(text) <= 5 && isShouted(nameWord{text: text}) && !hasVowel(text)
}

// maybeInitials is true of "JA", which could also be a name in capitals.
func maybeInitials(text string) bool {
	return utf8.RuneCountInString(strings.TrimSuffix(text, ".")) <= 3 && isShouted(nameWord{text: text})
}

// separate parts names that have no comma between them, and drops a name's repetition in another script.
func (p piece) separate() []piece {
	if len(p) == 0 {
		return nil
	}
	if slices.ContainsFunc(p, func(w nameWord) bool { return !isIdeographic(w) }) {
		p = slices.DeleteFunc(p, isIdeographic)
	} else if !slices.ContainsFunc(p, func(w nameWord) bool { return utf8.RuneCountInString(w.text) < 3 }) {
		return slices.Collect(slices.Chunk(p, 1))
	}
	// "Hardy G. Wright E." and "G. Hardy E. Wright" end unlike they begin; "Godfrey H. Hardy" does not.
	if p[0].initials == p[len(p)-1].initials || p.isOrganisation() {
		return []piece{p}
	}
	var pieces []piece
	start := 0
	for i := 1; i < len(p); i++ {
		if p[i].initials == p[0].initials && p[i-1].initials != p[0].initials && !isSuffix(p[i]) && !isLowerParticle(p[i-1]) {
			pieces, start = append(pieces, p[start:i]), i
		}
	}
	return append(pieces, p[start:])
}

// isOneOrganisation is true of "Centers for Disease Control and Prevention", whose "and" parts nothing.
func isOneOrganisation(groups []group) bool {
	return len(groups) == 2 && len(groups[0]) == 1 && len(groups[1]) == 1 && !groups[1][0].hasInitials() && !groups[1][0].isOrganisation() &&
		slices.ContainsFunc(groups[0][0], func(w nameWord) bool { return w.text == "of" || w.text == "for" })
}

// hasOnlySurnames is true of "Aho, Sethi and Ullman", and false of "Aho, Alfred and Sethi, Ravi".
func hasOnlySurnames(groups []group) bool {
	odd := false
	for _, g := range groups {
		if odd = odd || len(g)%2 == 1; slices.ContainsFunc(g, func(p piece) bool { return !p.isSurname() || isSuffix(p[0]) }) {
			return false
		}
	}
	return odd
}

type listReader struct {
	names                    []Name
	surnamesOnly, semicolons bool
	// inverting is set at the start and after an inverted name, where another is likely.
	inverting bool
}

func (r *listReader) read(g group) {
	for whole := len(g) == 2; len(g) > 0; {
		p := g[0]
		switch {
		case len(p) == 1 && isSuffix(p[0]) && len(r.names) > 0:
			r.names[len(r.names)-1].Suffix, g = p[0].text, g[1:]
		case len(g) > 2 && len(g[1]) == 1 && isSuffix(g[1][0]) && !g[1][0].initials && r.areHalves(p, g[2], false): // King, Jr., M. L.
			r.names, r.inverting, g = append(r.names, inverted(slices.Concat(p, g[1]), g[2])), true, g[3:]
		case len(g) > 2 && p.isSurname() && g[1][0].initials && !g[1].onlyInitials() && g[2].onlyInitials(): // Hardy, G. Wright, E.
			at := slices.IndexFunc(g[1], func(w nameWord) bool { return !w.initials })
			r.names, r.inverting = append(r.names, inverted(p, g[1][:at])), true
			g[1], g = g[1][at:], g[1:]
		case len(g) > 1 && r.areHalves(p, g[1], whole):
			r.names, r.inverting, g = append(r.names, inverted(p, g[1])), true, g[2:]
		case p.onlyInitials() && len(r.names) > 0 && r.inverting: // Hardy, G., H.
			last := &r.names[len(r.names)-1]
			if len(last.Given) < longestInitials {
				last.Given += " " + p.dotted().String()
			}
			g = g[1:]
		default:
			r.names, r.inverting, g = append(r.names, p.name()), false, g[1:]
		}
	}
}

// longestInitials bounds, in bytes, what stray initials can make of a given name.
const longestInitials = 32

// areHalves reports whether two pieces are "Family, Given". Whole says that their group has nothing else.
func (r *listReader) areHalves(family, given piece, whole bool) bool {
	family, _ = family.withoutSuffix()
	switch {
	case r.surnamesOnly || family.hasInitials() || isIdeographic(family[0]) || len(given) == 1 && isSuffix(given[0]) && !given[0].initials:
		return false
	case given.onlyInitials():
		return true
	case family.isOrganisation() || given.isOrganisation():
		return false
	case family.isSurname():
		return r.inverting || whole && len(given) == 1
	case whole && r.semicolons:
		return true
	}
	// García Márquez, Gabriel; Pinto Coelho, Maria A.
	return r.inverting && (len(given) == 1 && (whole || len(r.names) > 0) || whole && given[len(given)-1].initials)
}
