package profile

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/personname"
)

var (
	orcidID     = regexp.MustCompile(`(?i)orcid(?:[^0-9]{0,40})(\d{4}-\d{4}-\d{4}-\d{3}[\dX])\b`)
	dblpHost    = regexp.MustCompile(`^(www\.)?(dblp\.(org|uni-trier\.de|dagstuhl\.de)|informatik\.uni-trier\.de)$`)
	dblpID      = regexp.MustCompile(`^/pid/(\w+/[\w-]+)(\.\w+)?/?$`)
	dblpName    = regexp.MustCompile(`^/(?:pers(?:/h[a-z])?|~ley/pers/h[a-z]|(?:~ley/)?db/indices/a-tree)/([a-z=]/([\w=]+):([\w=]+))(\.\w+)?$`)
	scholarHost = regexp.MustCompile(`^scholar\.google\.(com?\.)?[a-z]{2,3}$`)
	scholarID   = regexp.MustCompile(`^[\w-]{12}$`)
	// dblpAccent is how DBLP's older URLs write a letter such as ö: "=ouml=".
	dblpAccent = regexp.MustCompile(`=([a-zA-Z])(uml|acute|grave|circ|tilde|cedil|slash|ring)=`)
)

// A service keeps records of researchers.
type service int

const (
	orcid service = iota
	dblp
	scholar
	services
)

// record is a person's page at a service.
type record struct {
	service service
	url     string
	// name is the person's, if the URL has it.
	name string
}

func recordAt(href string) (record, bool) {
	if lower := strings.ToLower(href); !slices.ContainsFunc([]string{"orcid", "dblp", "trier", "scholar"}, func(word string) bool { return strings.Contains(lower, word) }) {
		return record{}, false
	}
	u, err := url.Parse(strings.TrimSpace(href))
	if err != nil {
		return record{}, false
	}
	switch host := strings.ToLower(u.Hostname()); {
	case host == "orcid.org" || host == "www.orcid.org":
		return orcidIn(href)
	case dblpHost.MatchString(host):
		if id := dblpID.FindStringSubmatch(u.Path); id != nil {
			return record{service: dblp, url: "https://dblp.org/pid/" + id[1]}, true
		}
		if id := dblpName.FindStringSubmatch(u.Path); id != nil {
			name := strings.NewReplacer("_", " ", "=", "-").Replace(dblpAccent.ReplaceAllString(id[3]+" "+id[2], "$1"))
			return record{dblp, "https://dblp.org/pers/hd/" + id[1], name}, true
		}
	case scholarHost.MatchString(host) && strings.HasPrefix(u.Path, "/citations"):
		// The page of one paper has the id of whichever author's list it was found in.
		if query := u.Query(); scholarID.MatchString(query.Get("user")) && !query.Has("citation_for_view") {
			return record{service: scholar, url: "https://scholar.google.com/citations?user=" + query.Get("user")}, true
		}
	}
	return record{}, false
}

// orcidIn finds an iD after the word ORCID, and checks its last character by ISO 7064 MOD 11-2.
func orcidIn(text string) (record, bool) {
	match := orcidID.FindStringSubmatch(text)
	if match == nil {
		return record{}, false
	}
	id, total := strings.ToUpper(match[1]), 0
	for _, digit := range strings.ReplaceAll(id[:len(id)-1], "-", "") {
		total = (total + int(digit-'0')) * 2
	}
	return record{service: orcid, url: "https://orcid.org/" + id}, id[len(id)-1] == "0123456789X"[(12-total%11)%11]
}

// records returns the owner's URL at each service: one that the page ties to the owner's name, or else the first that
// it ties to nobody else.
func (m *model) records(d *document, owner *name) (urls [services]string) {
	const mostRecords = 200
	var unnamed [services]string
	for _, href := range d.markup.person.sameAs {
		if r, ok := recordAt(href); ok && personname.Match(owner.text, d.markup.person.name) {
			urls[r.service] = r.url
		}
	}
	judged := 0
	for _, a := range d.markup.anchors {
		r, ok := recordAt(attribute(a.node, "href"))
		if !ok || urls[r.service] != "" {
			continue
		}
		if judged++; judged > mostRecords {
			break
		}
		switch label := labelOf(a.node); {
		case hasWord(attribute(a.node, "rel"), "me"), personname.Match(owner.text, cmp.Or(r.name, label)):
			urls[r.service] = r.url
		case r.name == "" && unnamed[r.service] == "" && !m.isAnothers(a, label, owner):
			unnamed[r.service] = r.url
		}
	}
	for _, s := range d.sentences {
		if s.tokens[0].folded == "orcid" && unnamed[orcid] == "" && !s.section.has(peopleHeading|worksHeading) {
			if r, ok := orcidIn(s.text); ok {
				unnamed[orcid] = r.url
			}
		}
	}
	for s := range services {
		urls[s] = cmp.Or(urls[s], unnamed[s])
	}
	return urls
}

// isAnothers reports whether a link is on another person's name, right after one, or under a heading of other people.
func (m *model) isAnothers(a anchor, label string, owner *name) bool {
	words := tokenize(label, nil)
	describesLink := slices.ContainsFunc(words, func(t token) bool {
		return t.class.has(worksHeading|aboutHeading) ||
			slices.Contains([]string{"orcid", "id", "dblp", "scholar", "googlescholar", "google", "citations", "link", "here", "list"}, t.folded)
	})
	if !describesLink && slices.ContainsFunc(words, func(t token) bool { return t.shape == capital }) {
		return len(words) > 1 || !owner.isCalled(words[0])
	}
	heading, before := labelOf(a.heading), a.before[max(0, len(a.before)-maxNoteBytes):]
	possessor, _, _ := strings.Cut(strings.ReplaceAll(label, "’", "'"), "'s ")
	return sectionOf(tokenize(heading, nil)).has(peopleHeading) ||
		slices.ContainsFunc([]string{heading, before, possessor}, func(text string) bool { return m.endsInAnother(text, owner) })
}

// endsInAnother reports whether the last words of a text are the name of a person who is not the owner.
func (m *model) endsInAnother(text string, owner *name) bool {
	s := &sentence{text: text, tokens: tokenize(text, nil), place: inBody}
	runs := nameRuns(s)
	if len(runs) == 0 {
		return false
	}
	last := runs[len(runs)-1]
	isOrganisation := func(t token) bool {
		return t.class.has(organisation) || t.shape == acronym || t.gloss == "of" || t.gloss == "at"
	}
	if slices.ContainsFunc(s.tokens[last.to:], token.isWord) || isOrganisation(s.at(last.from-1)) || isOrganisation(s.at(last.from)) {
		return false
	}
	return last.to-last.from > 1 && m.personOdds(nameWords(last)) >= 0 && !personname.Match(owner.text, last.String())
}
