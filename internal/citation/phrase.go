package citation

import "github.com/gleaner-project/gleaner/internal/tagger"

// phrase sums up a run of words between two separators, so that a word's features reach further than its neighbours.
type phrase struct {
	start, end int
	look       tagger.Hash // its length and its mix of words, roughly
	cue        wordClass   // its most telling class of word
	nameLike   bool        // two to four words, none of them small or a number
}

// phrasesOf returns the phrase of each word. A phrase ends where breaks says so of the next word.
func phrasesOf(words []word, breaks func(before, w *word) bool) []*phrase {
	of := make([]*phrase, len(words))
	for i := range of {
		of[i] = &blankPhrase
	}
	start := margin
	for end := margin + 1; end <= len(words)-margin; end++ {
		if end == len(words)-margin || breaks(&words[end-1], &words[end]) {
			p := summarise(words, start, end)
			for ; start < end; start++ {
				of[start] = p
			}
		}
	}
	return of
}

var blankPhrase phrase

// breaksClause is true at any separator, but for the full stop of an initial or of an abbreviation.
func breaksClause(before, w *word) bool {
	return w.gap&(comma|colon|semicolon|openBracket|closeBracket) != 0 || breaksSentence(before, w)
}

// breaksName is true wherever one name of a list could end.
func breaksName(before, w *word) bool {
	return breaksClause(before, w) || w.gap&(ampersand|footnote) != 0 || w.class == conjunction || before.class == conjunction
}

func breaksSentence(before, w *word) bool {
	abbreviated := before.shape == initial || before.shape == smallLetter || before.class == journalWord && w.class == journalWord
	return w.gap&(lineBreak|openQuote|closeQuote|question) != 0 || w.gap&stop != 0 && !abbreviated
}

func breaksQuotation(before, w *word) bool { return before.quoted != w.quoted }

func breaksLine(_, w *word) bool { return w.gap&lineBreak != 0 }

func breaksStyle(before, w *word) bool { return before.style != w.style || w.gap&lineBreak != 0 }

func summarise(words []word, start, end int) *phrase {
	p := &phrase{start: start, end: end}
	var lower, function, initialled, numbers, commas int
	for i, w := range words[start:end] {
		switch {
		case w.class == functionWord:
			function++
		case w.shape == lowerCase && w.class != conjunction && w.class != particle:
			lower++
		case w.shape == initial:
			initialled++
		case w.shape.isNumber():
			numbers++
		}
		if i > 0 && w.gap&(comma|semicolon) != 0 {
			commas++
		}
		if w.class >= journalWord && w.class <= statusWord && (p.cue == 0 || w.class < p.cue) {
			p.cue = w.class
		}
	}
	length := end - start
	p.nameLike = length >= 2 && length <= 4 && lower+function+numbers == 0 && p.cue == 0
	for _, part := range [...]int{
		bucket(length), min(function, 1), thirds(lower, length), min(initialled, 1), thirds(numbers, length), min(commas*5/length, 1),
	} {
		p.look = p.look.With(tagger.Hash(part + 1))
	}
	return p
}

// thirds is 0 for none, and then 1 to 3 as the share grows.
func thirds(part, whole int) int { return (3*part + whole - 1) / whole }

// bucket rounds a count: the larger it is, the more coarsely.
func bucket(count int) int {
	for i, limit := range [...]int{0, 1, 2, 3, 5, 8, 14} {
		if count <= limit {
			return i
		}
	}
	return 7
}
