package train

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/page"
)

// The functions here turn a homepage into one of its look-alikes, of which few are labelled.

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

// asPortfolio turns a homepage into that of someone outside research.
// It declines if the page states no academic post that it could replace.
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

var labNames = []string{"%s Lab", "The %s Lab", "%s Group", "%s Research Group", "%s Laboratory", "Welcome to the %s Lab"}

// asLab turns a homepage into that of its owner's group, which names the same professor but speaks as "we".
func asLab(p *page.Page, random *rand.Rand) {
	words := strings.Fields(cmp.Or(p.Heading, p.Title, "Systems"))
	name := fmt.Sprintf(labNames[random.IntN(len(labNames))], words[min(1, len(words)-1)])
	reword(p, pluralWords)
	if p.Heading != "" {
		p.Text = strings.Replace(p.Text, p.Heading+"\n", "", 1)
	}
	p.Title, p.Heading, p.Text = name, name, name+"\nPeople\n"+p.Text
	p.Headings = append([]string{name}, p.Headings[min(1, len(p.Headings)):]...)
}

var pluralWords = map[string]string{
	"i": "we", "am": "are", "my": "our", "me": "us", "his": "our", "her": "our",
	"cv": "Members", "teaching": "Join us", "biography": "About the lab", "bio": "Team",
}

var placeholders = []string{
	"Lorem ipsum dolor sit amet, consectetur adipiscing elit.",
	"Lorem ipsum dolor sit amet, sed do eiusmod tempor incididunt ut labore et dolore magna aliqua.",
	"Your Name", "Your name here", "First Name Last Name", "Firstname Lastname", "John Doe", "Jane Doe",
	"Your title, Your University", "Your department and institution",
	"Write your biography here.", "Write a few words about yourself.", "Tell visitors about yourself and your research.",
	"Put your address here.", "Your description goes here.", "Replace this text with your own.",
	"Edit this file to add your own content.", "This is an example page of the template.", "This is placeholder text.",
}

// asTemplate returns a homepage's text as it might be in a site template that nobody has filled in.
func asTemplate(text string, random *rand.Rand) string {
	const opening = 16 // lines
	lines := strings.SplitN(text, "\n", opening)
	for range 2 + random.IntN(2) {
		lines = slices.Insert(lines, random.IntN(len(lines)), placeholders[random.IntN(len(placeholders))])
	}
	return strings.Join(lines, "\n")
}
