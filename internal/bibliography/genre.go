package bibliography

import (
	"regexp"

	"github.com/gleaner-project/gleaner/internal/warehouse"
)

// genre is a kind of publication: its type in each format, and BibTeX's fields for its venue and its publisher.
type genre struct{ csl, bibtex, venueField, publisherField string }

var (
	journalArticle  = genre{"article-journal", "article", "journal", "publisher"}
	conferencePaper = genre{"paper-conference", "inproceedings", "booktitle", "publisher"}
	chapter         = genre{"chapter", "incollection", "booktitle", "publisher"}
	book            = genre{"book", "book", "series", "publisher"}
	report          = genre{"report", "techreport", "series", "institution"}
	// CSL's "article" is a preprint, a working paper or the like.
	unpublished = genre{"article", "misc", "howpublished", "publisher"}
)

var (
	saysPreprint = regexp.MustCompile(`(?i)rxiv|^corr\b|\b(preprint|ssrn|eprint|submitted|under review|working paper|manuscript)`)
	saysReport   = regexp.MustCompile(`(?i)\b(tech(nical|\.)?|research) ?rep(ort)?s?\b`)
	saysMeeting  = regexp.MustCompile(`(?i)\b(conf(erence|érence)?|workshop|symp(osium)?|congress|meeting|colloquium|lncs|lipics)s?\b`)
	saysJournal  = regexp.MustCompile(`(?i)\b(journal|j|trans(actions)?|lett(ers)?|rev(iew|ue)?|ann(als)?|magazine|bulletin|zeitschrift)s?\b`)
	saysProc     = regexp.MustCompile(`(?i)\b(proc|proceedings|advances in neural)\b`)
	saysChapter  = regexp.MustCompile(`(?i)\b(chapters?|handbook|encyclopedia)\b`)
	saysBook     = regexp.MustCompile(`(?i)\b(books?|monographs?)\b`)
	// acronym is how a conference is mostly given: ICML, NeurIPS 2020, SODA'19.
	acronym = regexp.MustCompile(`^\p{Lu}\S*\p{Lu}\S*( ['’]?\d+)?$`)
)

// genreOf goes by the venue's own words first, then by the heading, then by which fields there are.
func genreOf(r warehouse.Reference) genre {
	underMeetings, underJournals := saysMeeting.MatchString(r.Section), saysJournal.MatchString(r.Section)
	switch {
	case saysPreprint.MatchString(r.Venue):
		return unpublished
	case saysReport.MatchString(r.Venue + " " + r.Note):
		return report
	case r.Venue == "" && r.ArxivID == "" && (r.Publisher != "" || saysBook.MatchString(r.Section)):
		return book
	case r.Venue == "":
		return unpublished
	case saysMeeting.MatchString(r.Venue):
		return conferencePaper
	case saysJournal.MatchString(r.Venue), r.Volume != "" && r.Issue != "":
		return journalArticle
	case underMeetings && !underJournals:
		return conferencePaper
	case underJournals && !underMeetings:
		return journalArticle
	case saysProc.MatchString(r.Venue):
		return conferencePaper
	case len(r.Editors) > 0, saysChapter.MatchString(r.Venue + " " + r.Section):
		return chapter
	case r.Volume == "" && acronym.MatchString(r.Venue):
		return conferencePaper
	default:
		return journalArticle
	}
}
