package corpus

import (
	"strings"

	"github.com/gleaner-project/gleaner/internal/citation"
)

// source writes where and when the work appeared.
func (w *writer) source() {
	switch choice := w.Float64(); {
	case choice < 0.25:
		w.introduction()
		w.shortVenue()
	case choice < 0.5:
		w.introduction()
		w.meeting()
	case choice < 0.57:
		w.chapter()
	case choice < 0.85:
		w.journal()
	case choice < 0.93:
		w.field(citation.Note, w.pick(unpublished...), 0, citation.Italic)
		if w.chance(0.6) {
			w.finalYear()
		}
	default:
		w.preprint()
	}
}

func (w *writer) introduction() {
	switch choice := w.Float64(); {
	case choice < 0.3:
		w.put("In ", "In ", "in ", "In: ", "In the ")
	case choice < 0.4:
		w.status()
	}
}

func (w *writer) status() {
	if w.chance(0.3) {
		w.put("Published in ", "Published at ", "Presented at ", "Appeared in ", "published in ")
		return
	}
	phrase := w.pick("To appear in", "to appear in", "To appear at", "Accepted to", "Accepted at", "Accepted by", "accepted in",
		"Submitted to", "submitted to", "Accepted for publication in", "Forthcoming in", "Under review at", "Revise and resubmit at", "R&R at")
	at := strings.LastIndex(phrase, " ")
	w.field(citation.Note, phrase[:at])
	w.put(phrase[at:] + " ")
}

func (w *writer) venue(text string) {
	w.field(citation.Venue, text, 0, citation.Italic, citation.Italic, citation.Bold, citation.Link)
}

// dated writes the year, if it is not yet written.
func (w *writer) dated() {
	if w.year != "" {
		w.field(citation.Year, w.year)
		w.year = ""
	}
}

func (w *writer) bracketedYear() {
	if w.year == "" {
		return
	}
	brackets := [][2]string{{" (", ")"}, {" (", ")"}, {" (", ")"}, {". ", ""}, {", ", ""}, {" (" + w.date(), ")"}}[w.IntN(6)]
	w.put(brackets[0])
	w.dated()
	w.put(brackets[1])
}

func (w *writer) finalYear() {
	switch {
	case w.year == "" || w.chance(0.07):
	case w.chance(0.25):
		w.bracketedYear()
	default:
		w.put(", ", ", ", ", ", " ", ". ", ", "+w.date())
		w.dated()
	}
}

func (w *writer) shortVenue() {
	name := w.acronym()
	switch {
	case w.year != "" && w.chance(0.25):
		w.venue(name + w.pick("'", "’", " '") + w.year[2:])
		w.year = ""
	case w.year != "" && w.chance(0.85):
		w.venue(name)
		w.put(" ", " ", " ", ", ")
		w.dated()
	default:
		w.venue(name)
	}
}

func (w *writer) meeting() {
	name := w.pick(w.meetings...)
	if w.chance(0.4) {
		name = w.pick("", "", "Proceedings of the ", "Proc. of ", "The ") + w.pick("", "", w.number(4, 20)+"th ", w.number(2, 4)+"1st ") +
			w.pick("", "ACM ", "IEEE ", "IEEE/CVF ", "Annual ") + w.pick("International ", "European ", "") +
			w.pick("Conference", "Conference", "Symposium", "Workshop") + " on " + w.subject()
	}
	if w.chance(0.5) {
		year := w.number(2005, 2029)
		name += " (" + w.acronym() + w.pick("", "", "", " "+year, "'"+year[2:]) + ")"
	}
	w.venue(name)
	if w.chance(0.05) {
		w.put(", ", ". ")
		w.field(citation.Note, w.pick("LNCS", "LNAI", "LIPIcs", "Lecture Notes in Computer Science", "PMLR", "EPTCS"))
		w.put(" ", ", vol. ")
		w.field(citation.Volume, w.number(20, 15000))
	}
	if w.chance(0.2) {
		w.put(", ", ". ")
		w.field(citation.Location, w.pick(w.locations...))
	}
	if w.chance(0.25) {
		w.put(", pp. ", ", pages ", ", ", ". pp. ")
		w.field(citation.Pages, w.pages())
	}
	if w.chance(0.1) {
		w.put(", ", ". ")
		w.field(citation.Publisher, w.pick("ACM", "IEEE", "Springer", "PMLR", w.pick(w.publishers...)))
	}
	w.finalYear()
}

func (w *writer) chapter() {
	count, form := 1+w.IntN(3), w.IntN(nameForms)
	if w.chance(0.5) {
		w.put("In ", "in ", "In: ")
		w.names(citation.Editor, count, form)
		w.put(" (Eds.), ", " (eds) ", ", editors, ", " (Ed.). ")
		w.venue(w.subject())
	} else {
		w.put("In ", "in ", "")
		w.venue(w.subject())
		around := [][2]string{{", edited by ", ""}, {" (", ", eds.)"}, {", eds. ", ""}, {", (", " Eds)"}}[w.IntN(4)]
		w.put(around[0])
		w.names(citation.Editor, count, form)
		w.put(around[1])
	}
	w.put(", ", ". ")
	w.field(citation.Publisher, w.pick(w.publishers...))
	if w.chance(0.7) {
		w.put(", pp. ", ", pp ", ", ")
		w.field(citation.Pages, w.pages())
	}
	w.finalYear()
}

// subject is a few words from a title, as a meeting or a journal might be named.
func (w *writer) subject() string {
	var words []string
	for _, word := range strings.Fields(w.title()) {
		if len(word) > 5 && len(words) < 3 && !strings.ContainsAny(word, ",.:;()?\"“”") {
			words = append(words, capitalise(word))
		}
	}
	if len(words) == 3 && w.chance(0.5) {
		words[0] += " and"
	}
	return strings.Join(append(words, w.pick("Systems", "Science", "Research", "Computing", "Theory", "Studies", "Applications")), " ")
}

func (w *writer) journal() {
	if w.chance(0.1) {
		w.status()
	}
	name := w.pick(w.journals...)
	if w.chance(0.2) {
		name = w.pick("Journal of ", "IEEE Transactions on ", "ACM Transactions on ", "Advances in ", "") + w.subject()
	}
	w.venue(name + w.pick("", "", "", "", "", "", " ("+w.letter()+w.letter()+w.letter()+")"))
	if w.chance(0.35) {
		w.finalYear()
		return
	}
	// What comes before the volume, before and after the issue, and before the pages.
	style := [][4]string{
		{", ", "(", ")", ", "}, {" ", "(", ")", ":"}, {" ", " (", ")", ": "}, {", vol. ", ", no. ", "", ", pp. "},
		{", Volume ", ", Issue ", "", ", Pages "}, {" ", ", no. ", "", ", "}, {". ", ".", "", ": "},
	}[w.IntN(7)]
	if w.chance(0.06) {
		style = [][4]string{{". Т. ", ", № ", "", ". С. "}, {", Bd. ", ", Heft ", "", ", S. "}, {", vol. ", ", n° ", "", ", p. "}, {", v. ", ", n. ", "", ", p. "}}[w.IntN(4)]
	}
	w.put(style[0])
	w.field(citation.Volume, w.number(1, 150), 0, 0, citation.Bold)
	if w.chance(0.2) {
		w.bracketedYear()
	}
	if w.chance(0.65) {
		w.put(style[1])
		w.field(citation.Issue, w.number(1, 12))
		w.put(style[2])
	}
	if w.chance(0.8) {
		w.put(style[3])
		w.field(citation.Pages, w.pick(w.pages(), w.pages(), w.pages(), w.pages(), w.pick("", "e")+w.number(1000, 120000)))
	}
	w.finalYear()
}

func (w *writer) preprint() {
	switch w.IntN(4) {
	case 0:
		w.venue(w.pick("arXiv", "arXiv", "bioRxiv", "arXiv preprint", "Cryptology ePrint Archive", "SSRN"))
	case 1:
		w.venue("CoRR")
		w.put(" ", ", ")
		w.field(citation.Note, "abs/"+w.arXivID())
	default:
		w.field(citation.Note, w.pick("arXiv preprint arXiv:", "arXiv:", "arXiv: ", "Preprint, arXiv:")+w.arXivID(), 0, citation.Link, citation.Italic)
	}
	w.finalYear()
}
