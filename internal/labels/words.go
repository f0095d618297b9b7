package labels

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// withdraw is the word that takes a page's label back.
const withdraw = "withdraw"

// parseKind reads a label as people write it: a kind's name, yes or no for whether the page is a homepage, or
// withdraw, which gives the empty kind. Letter case, spaces, hyphens, plurals and a last word "page" do not matter.
func parseKind(text string) (pagekind.Kind, error) {
	word := squeeze(text)
	switch word {
	case "yes", "y", "true", "t", "1", "1.0", "home", "personalhomepage":
		return pagekind.Homepage, nil
	case "no", "n", "false", "f", "0", "0.0", "nonhomepage", "notahomepage", "nohomepage":
		return pagekind.NotHomepage, nil
	case "publicationlist", "publicationslist":
		return pagekind.Publications, nil
	case "subpage":
		return pagekind.PersonalSubpage, nil
	case "directories":
		return pagekind.Directory, nil
	case withdraw, "withdrawn":
		return "", nil
	}
	var names []string
	for _, kind := range append(pagekind.All(), pagekind.NotHomepage) {
		if stem(word) == stem(squeeze(string(kind))) {
			return kind, nil
		}
		names = append(names, string(kind))
	}
	return "", fmt.Errorf("%.40q is not a kind of page: write one of %s, or yes, no or %s", text, strings.Join(names, ", "), withdraw)
}

// squeeze drops what may stand between words. A sign stays: -1 is not 1.
func squeeze(text string) string {
	if strings.ContainsAny(text, "0123456789") {
		return strings.TrimSpace(text)
	}
	return strings.Map(func(c rune) rune {
		if unicode.In(c, unicode.White_Space, unicode.Dash, unicode.Cf) || c == '_' {
			return -1
		}
		return unicode.ToLower(c)
	}, text)
}

func stem(word string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(word, "s"), "page"), "s")
}

// isBlank reports whether a cell leaves its page without a verdict.
func isBlank(cell string) bool {
	switch squeeze(cell) {
	case "", "?", "n/a", "#n/a", "na", "nan", "null", `\n`, "skip", "unsure", "unknown":
		return true
	default:
		return false
	}
}
