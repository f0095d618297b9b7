package profile

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"
	"golang.org/x/net/publicsuffix"

	"github.com/gleaner-project/gleaner/internal/weburl"
)

const languages = `english|chinese|japanese|korean|german|french|spanish|italian|portuguese|russian|dutch|deutsche?|fran[cç]aise?|` +
	`anglaise?|español|castellano|català|italiano|português|nederlands|svenska|norsk|dansk|suomi|suomeksi|polski|česky|čeština|` +
	`magyar|türkçe|ελληνικά|русский|українська|עברית|العربية|فارسی|(简体|繁體)?中文|英文|日本語|한국어|tiếng việt|bahasa indonesia`

var (
	// languageSwitch could also lead to a department of English, so it counts only within a site.
	languageSwitch = regexp.MustCompile(`^((in|auf|en|på) )?(` + languages + `|en|eng|de|fr|es|it|pt|nl|ru|pl|zh|cn|ja|jp|ko|kr)$`)
	// otherVersion says what it leads to, wherever that is.
	otherVersion = regexp.MustCompile(`^((` + languages + `) ?(version|home ?page|page|site|website|版|主页)|` +
		`(version|versión|versione|versão|(this |home ?)?page) ((in|en|em) )?(` + languages + `)|mirror( site| page| of this (page|site))?)$`)
)

// alternates returns the other addresses of a page, and those of its translations.
func alternates(d *document) (urls []string) {
	const most = 20
	seen := map[string]bool{weburl.Key(d.tree.URL): true}
	for _, a := range d.markup.anchors {
		rel, label := strings.ToLower(attribute(a.node, "rel")), ""
		if a.node.DataAtom == atom.A {
			label = switchLabel(a)
		}
		// On an ordinary link, hreflang only tells the language of what it leads to.
		hasLanguage := attribute(a.node, "hreflang") != ""
		declared := hasWord(rel, "canonical") || hasWord(rel, "alternate") && hasLanguage && attribute(a.node, "type") == ""
		anywhere := declared || label != "" && otherVersion.MatchString(label)
		if !anywhere && (label == "" || !languageSwitch.MatchString(label)) {
			continue
		}
		target, err := d.tree.Resolve(attribute(a.node, "href"))
		if err != nil || seen[weburl.Key(target)] || !isWebPage(target) || !anywhere && siteOf(target) != siteOf(d.tree.URL) {
			continue
		}
		if seen[weburl.Key(target)], urls = true, append(urls, target); len(urls) == most {
			break
		}
	}
	return urls
}

// switchLabel returns a link's text in lower case and without flags or brackets, if it is short enough for a switch.
func switchLabel(a anchor) string {
	const longest = 40
	label := labelOf(a.node)
	if len(label) > longest {
		return ""
	}
	return strings.ToLower(strings.TrimFunc(label, func(r rune) bool { return !isAlphanumeric(r) && !isUnspaced(r) }))
}

// isWebPage rules out a CV in another language, and the address on its author's computer that a site was built for.
func isWebPage(target string) bool {
	u, err := url.Parse(target)
	if err != nil {
		return false
	}
	isFile := slices.Contains([]string{".pdf", ".doc", ".docx", ".ps", ".zip", ".xml", ".bib"}, strings.ToLower(path.Ext(u.Path)))
	return !isFile && !slices.Contains([]string{"localhost", "127.0.0.1", "0.0.0.0"}, u.Hostname())
}

func siteOf(address string) string {
	host := weburl.Host(address)
	if site, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return site
	}
	return host
}
