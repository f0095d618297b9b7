package citation

import (
	"regexp"
	"strings"

	"github.com/gleaner-project/gleaner/internal/tagger"
)

// Identifiers have a syntax, so patterns find them and the model tags the rest around them.
// Each pattern starts with a literal, which makes a text without one quick to pass.
var (
	doiPattern  = regexp.MustCompile(`10\.\d{4,9}/[^\s"“”,]+`)
	urlPatterns = []*regexp.Regexp{
		regexp.MustCompile(`https?://[^\s"“”<>]+`), regexp.MustCompile(`ftp://[^\s"“”<>]+`), regexp.MustCompile(`www\.[^\s"“”<>]+`),
	}
	arXivPattern = regexp.MustCompile(`(?i)(?:arxiv(?:\.org/(?:abs|pdf)| preprint| e-prints?)?|corr,? abs)\W{0,3}(\d\d[01]\d\.\d{4,5}(?:v\d+)?)\b` +
		`|\b((?:[a-z]+-(?:ph|th|ex|lat|qc|mat)|math|cs|physics|nlin|q-bio)(?:\.[a-z]{2})?/\d\d[01]\d{4}(?:v\d+)?)\b`)
)

// pinIdentifiers allows the tokens of each DOI and URL no other field. A DOI's link counts as a URL.
func pinIdentifiers(text string, tokens []token, allowed []tagger.LabelSet) {
	pin := func(pattern *regexp.Regexp, field string) {
		i := 0
		for _, match := range pattern.FindAllStringIndex(text, -1) {
			for i < len(tokens) && tokens[i].end <= match[0] {
				i++
			}
			if i == len(tokens) || !allowed[i].Has(outside) || tokens[i].start >= match[1] || field == DOI && tokens[i].start < match[0] {
				continue
			}
			for label := opening(field); i < len(tokens) && tokens[i].start < match[1] && allowed[i].Has(outside); i++ {
				allowed[i], label = tagger.Only(label), continuing(field)
			}
			// One that ends in a sign may go on after a space, as it does where a PDF's line was broken.
			if i < len(tokens) && tokens[i-1].end == match[1] && allowed[i].Has(outside) {
				allowed[i] &^= tagger.Only(continuing(field))
			}
		}
	}
	for _, pattern := range urlPatterns {
		pin(pattern, URL)
	}
	pin(doiPattern, DOI)
}

// addIdentifiers sets the bare DOI and arXiv identifier, wherever they stand: they are often within a URL or a note.
func (c *Citation) addIdentifiers() {
	if !strings.HasPrefix(c.Fields[DOI], "10") {
		delete(c.Fields, DOI)
		if doi := doiPattern.FindString(c.Text); doi != "" {
			c.Fields[DOI] = trimIdentifier(doi)
		}
	}
	if strings.Contains(c.Text, "/") || strings.Contains(strings.ToLower(c.Text), "arxiv") {
		if match := arXivPattern.FindStringSubmatch(c.Text); match != nil {
			c.Fields[ArXiv] = match[1] + match[2]
		}
	}
}

// trimIdentifier takes off the punctuation of the sentence around an identifier.
func trimIdentifier(id string) string {
	id = strings.TrimRight(id, ".;:]>}'’")
	if strings.Count(id, ")") > strings.Count(id, "(") {
		id = strings.TrimRight(id, ").")
	}
	return id
}
