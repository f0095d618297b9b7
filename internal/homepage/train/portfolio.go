package train

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"

	"github.com/gleaner-project/gleaner/internal/page"
)

var (
	jobs = []string{"software engineer", "software developer", "web developer", "full stack developer", "front end developer",
		"product designer", "graphic designer", "game programmer", "freelance consultant", "product manager", "photographer", "data analyst"}
	trades = []string{"web development", "software engineering", "design", "frontend", "mobile apps", "coding", "product"}

	// industryWords lists what a portfolio might have in place of a researcher's words.
	industryWords = map[string][]string{
		"professor": jobs, "researcher": jobs, "lecturer": jobs, "postdoc": jobs, "fellow": jobs, "candidate": jobs, "student": jobs,
		"scientist": jobs, "mathematician": jobs, "faculty": jobs, "research": trades,
		"assistant": {"junior", "passionate", "creative"}, "associate": {"senior", "lead"}, "postdoctoral": {"freelance", "senior"},
		"phd": {"bachelor", "aspiring"}, "ph": {"B"}, "doctoral": {"junior"}, "dr": {"hi"}, "prof": {"client"},
		"department": {"team", "company"}, "institute": {"company", "studio"}, "lab": {"startup", "agency"},
		"publications": {"Projects", "Portfolio", "Work"}, "papers": {"projects", "apps"}, "paper": {"project", "app"}, "preprints": {"demos"},
		"teaching": {"Skills", "Experience"}, "students": {"clients", "users"}, "talks": {"Blog", "Certificates"},
		"cv": {"Resume"}, "vitae": {"resume"}, "scholar": {"LinkedIn", "Instagram"}, "thesis": {"internship"}, "advised": {"hired"},
	}

	academicPost = regexp.MustCompile(`(?i)professor|researcher|lecturer|postdoc|fellow|candidate|student|scientist`)
	academicLink = regexp.MustCompile(`(?i)scholar|orcid|dblp|arxiv|doi\.|researchgate|openreview|\.edu\b|\.ac\.|\.pdf`)
)

// asPortfolio turns a homepage into that of someone outside research. The two look alike but for such words, and
// labelled portfolios are few. It declines if the page states no academic post that it could replace.
func asPortfolio(p *page.Page, random *rand.Rand) bool {
	const opening = 900 // bytes; a list of papers would follow
	text := p.Text[:min(len(p.Text), opening)]
	if !academicPost.MatchString(text) {
		return false
	}
	glossary := map[string]string{}
	for _, academic := range slices.Sorted(maps.Keys(industryWords)) {
		glossary[academic] = industryWords[academic][random.IntN(len(industryWords[academic]))]
	}
	p.Text = text
	p.Links = slices.DeleteFunc(slices.Clone(p.Links), func(link page.Link) bool {
		return origin(link.URL) != origin(p.URL) && academicLink.MatchString(link.URL)
	})
	reword(p, glossary)
	return true
}
