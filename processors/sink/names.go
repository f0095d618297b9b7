package sink

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gleaner-project/gleaner/internal/personname"
	"github.com/gleaner-project/gleaner/internal/textmatch"
	"github.com/gleaner-project/gleaner/internal/warehouse"
	"github.com/gleaner-project/gleaner/schemas"
)

var (
	latin    = regexp.MustCompile(`[\p{Latin}\pM]+`)
	nickname = regexp.MustCompile(`[("“]([\pL-]+)[)"”]`)
	// secondFamily is the second half of a hyphenated name at the end.
	secondFamily = regexp.MustCompile(`\p{Pd}\pL+\s*$`)
	umlauts      = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "ø", "oe", "å", "aa")
)

// nameKeys spells out what personname.Match allows, for the views, which can only compare keys.
func nameKeys(name string) warehouse.NameKeys {
	key := personname.Key(name)
	given, family, _ := strings.Cut(key, " ")
	spellings := []string{key, personname.Key(umlauts.Replace(strings.ToLower(name))), personname.Key(latin.ReplaceAllString(name, ""))}
	if match := nickname.FindStringSubmatch(name); match != nil {
		spellings = append(spellings, personname.Key(match[1]+" "+family))
	}
	forms := append(slices.Clone(spellings), personname.Key(secondFamily.ReplaceAllString(name, "")))
	for _, form := range slices.Clone(forms) {
		if given, family, parted := strings.Cut(form, " "); parted && given != initial(given) {
			forms = append(forms, initial(given)+" "+family, family+" "+given)
		}
	}

	keys := warehouse.NameKeys{Spellings: distinct(spellings), Forms: distinct(forms)}
	words := textmatch.Words(nickname.ReplaceAllString(name, " "))
	if at := slices.Index(words, given); at >= 0 && at+2 < len(words) && words[at+2] == family && !personname.IsParticle(words[at+1]) {
		// "Wei Ming Li" is also "Weiming Li".
		keys.Middle, keys.Forms = initial(words[at+1]), append(keys.Forms, given+words[at+1]+" "+family)
	}
	return keys
}

func initial(word string) string {
	_, size := utf8.DecodeRuneInString(word)
	return word[:size]
}

// signatures are the authorKeys that can stand for a person, in whichever order the name is written.
func signatures(name string) (keys []string) {
	for _, spelling := range []string{name, umlauts.Replace(strings.ToLower(name))} {
		words := slices.DeleteFunc(textmatch.Words(spelling), personname.IsTitle)
		for i, family := range words {
			for j, given := range words {
				if i != j && len(family) > 1 {
					keys = append(keys, initial(given)+" "+family)
				}
			}
		}
		keys = append(keys, familyOf(personname.Key(spelling)))
	}
	return distinct(append(keys, familyOf(personname.Key(latin.ReplaceAllString(name, "")))))
}

func authorKeys(names []*schemas.PersonName) (keys []string) {
	for _, name := range names {
		given := initial(textmatch.Fold(name.GetGiven()))
		for _, family := range textmatch.Words(name.GetFamily()) {
			keys = append(keys, strings.TrimSpace(given+" "+family))
		}
	}
	return distinct(keys)
}

func familyOf(key string) string {
	return key[strings.LastIndexByte(key, ' ')+1:]
}

func distinct(words []string) []string {
	slices.Sort(words)
	return slices.DeleteFunc(slices.Compact(words), func(word string) bool { return word == "" })
}
