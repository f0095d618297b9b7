package reading

import (
	"cmp"
	"regexp"

	"github.com/gleaner-project/gleaner/internal/citation"
	"github.com/gleaner-project/gleaner/internal/publist"
	"github.com/gleaner-project/gleaner/schemas"
)

var arxivVersion = regexp.MustCompile(`v\d+$`)

func publicationOf(pageURL string, entry publist.Entry, parsed citation.Citation) *schemas.Publication {
	field := parsed.Fields
	editors, _ := citation.SplitNames(field[citation.Editor])
	year := cmp.Or(parsed.YearNumber(), entry.Year)
	p := &schemas.Publication{
		Text: entry.Text, Section: entry.Section, Title: field[citation.Title],
		Authors: namesOf(parsed.Names), CoauthorsOnly: parsed.With, MoreAuthors: parsed.EtAl,
		Venue: field[citation.Venue], Year: uint32(year), Volume: field[citation.Volume], Issue: field[citation.Issue],
		Pages: field[citation.Pages], Publisher: field[citation.Publisher], Location: field[citation.Location],
		Editors: namesOf(editors), Note: field[citation.Note],
		Doi:     cmp.Or(field[citation.DOI], linkedDOI(entry.Links)),
		ArxivId: cmp.Or(arxivVersion.ReplaceAllString(field[citation.ArXiv], ""), linkedArxivID(entry.Links)),
	}
	p.PdfUrl, p.PaperUrls = paperLinks(pageURL, entry.Links, p.GetTitle())
	return p
}

func namesOf(names []citation.Name) (messages []*schemas.PersonName) {
	for _, name := range names {
		messages = append(messages, &schemas.PersonName{Given: name.Given, Particle: name.Particle, Family: name.Family, Suffix: name.Suffix})
	}
	return messages
}

func marksOf(entry publist.Entry) []citation.Mark {
	marks := make([]citation.Mark, len(entry.Marks))
	for i, mark := range entry.Marks {
		marks[i] = citation.Mark{Start: mark.Start, End: mark.End}
		if mark.Bold {
			marks[i].Style |= citation.Bold
		}
		if mark.Italic {
			marks[i].Style |= citation.Italic
		}
		if mark.Link {
			marks[i].Style |= citation.Link
		}
	}
	return marks
}
