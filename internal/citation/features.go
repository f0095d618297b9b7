package citation

import (
	"unicode/utf8"

	"github.com/gleaner-project/gleaner/internal/tagger"
)

// featureSet names what describe computes. Released models depend on every detail of it: a change needs a new name,
// and the old features kept for the old one.
const featureSet = "words-1"

// describe fills a sequence with the features of a string's words.
func describe(s *tagger.Sequence, words []word) {
	s.Reset()
	d := describer{
		Sequence: s, words: words,
		clauses: phrasesOf(words, breaksClause), sentences: phrasesOf(words, breaksSentence),
		lines: phrasesOf(words, breaksLine), runs: phrasesOf(words, breaksStyle),
		names: phrasesOf(words, breaksName), quotations: phrasesOf(words, breaksQuotation),
	}
	for i := margin; i < len(words)-margin; i++ {
		d.ahead.pass(words, i, 1)
	}
	d.whole = d.ahead
	for i := margin; i < len(words)-margin; i++ {
		s.Next()
		d.ahead.pass(words, i, -1)
		d.spelling(&words[i])
		d.neighbours(i)
		d.phrases(i)
		d.quotation(i)
		d.nameList(i)
		d.place(i)
		d.layout(i)
		d.behind.pass(words, i, 1)
	}
}

type describer struct {
	*tagger.Sequence
	words                                              []word
	clauses, sentences, lines, runs, names, quotations []*phrase
	behind, ahead, whole                               landmarks
}

// landmarks counts what a stretch of the string has, of the things that show which fields it holds.
type landmarks struct {
	years, numbers, ins, quotes, venues, editors, lower, sentences, lines, styled int
}

var hashOfIn = tagger.HashOf("in")

func (l *landmarks) pass(words []word, i, step int) {
	w := &words[i]
	count := func(counter *int, condition bool) {
		if condition {
			*counter += step
		}
	}
	count(&l.years, w.shape == yearLike)
	count(&l.numbers, w.shape > yearLike)
	count(&l.ins, w.lower == hashOfIn && w.gap&^(space|dash) != 0)
	count(&l.quotes, w.quoted)
	count(&l.venues, w.class == journalWord || w.class == meetingWord)
	count(&l.editors, w.class == editorWord)
	count(&l.lower, w.class == functionWord || w.shape == lowerCase && w.class == 0)
	count(&l.sentences, breaksSentence(w, &words[i+1]))
	count(&l.lines, words[i+1].gap&lineBreak != 0 && words[i+1].shape != edge)
	count(&l.styled, w.style != 0)
}

func (d *describer) spelling(w *word) {
	d.AddHash("word", w.lower)
	d.AddHash("kind", w.kind)
	if w.shape.isNumber() {
		return
	}
	d.AddHash("cased", w.lower, tagger.Hash(w.shape))
	if len(w.text) > 3 {
		d.AddHash("prefix3", tagger.HashLower(prefix(w.text, 3)))
		d.AddHash("suffix2", tagger.HashLower(suffix(w.text, 2)))
		d.AddHash("suffix3", tagger.HashLower(suffix(w.text, 3)))
	}
	if len(w.text) > 4 {
		d.AddHash("prefix4", tagger.HashLower(prefix(w.text, 4)))
		d.AddHash("suffix4", tagger.HashLower(suffix(w.text, 4)))
	}
	d.AddInt("length", min(len(w.text), 12), int(w.shape))
}

func (d *describer) neighbours(i int) {
	far, before, w, after, beyond := &d.words[i-2], &d.words[i-1], &d.words[i], &d.words[i+1], &d.words[i+2]
	form := func(w *word) tagger.Hash { return tagger.Hash(w.shape) }
	d.AddHash("gap", tagger.Hash(w.gap))
	d.AddHash("gap+1", tagger.Hash(after.gap))
	d.AddHash("word-1", before.lower)
	d.AddHash("word+1", after.lower)
	d.AddHash("word-2", far.lower)
	d.AddHash("word+2", beyond.lower)
	d.AddHash("words-1", before.lower, w.lower)
	d.AddHash("words+1", w.lower, after.lower)
	d.AddHash("word-1 signs", before.lower, w.signs)
	d.AddHash("signs word", w.signs, w.lower)
	d.AddHash("word signs", w.lower, after.signs)
	d.AddHash("kind-1 signs", before.kind, w.signs)
	d.AddHash("signs kind+1", after.signs, after.kind)
	d.AddHash("signs kind signs", w.signs, w.kind, after.signs)
	d.AddHash("kinds-1", before.kind, w.signs, w.kind)
	d.AddHash("kinds+1", w.kind, after.signs, after.kind)
	d.AddHash("kind-2", far.kind, before.signs)
	d.AddHash("kind+2", beyond.kind, beyond.signs)
	d.AddHash("shapes-2", form(far), before.signs, form(before), w.signs, form(w))
	d.AddHash("shapes", form(before), w.signs, form(w), after.signs, form(after))
	d.AddHash("shapes+2", w.signs, form(w), after.signs, form(after), beyond.signs, form(beyond))
	d.AddHash("signs ahead", w.signs, after.signs, beyond.signs, d.words[i+3].signs)
	if w.shape.isNumber() {
		d.AddInt("rises", flag(ascending(before, w)), flag(ascending(w, after)), int(w.gap&dash), int(after.gap&dash))
		d.AddInt("numbers", min(d.behind.numbers, 4), min(d.ahead.numbers, 4), flag(w.shape == yearLike))
		d.AddInt("other years", min(d.behind.years, 2), min(d.ahead.years, 2), int(w.shape))
	}
}

func (d *describer) phrases(i int) {
	w, clause, sentence := &d.words[i], d.clauses[i], d.sentences[i]
	opens, opensSentence := tagger.Hash(flag(clause.start == i)), tagger.Hash(flag(sentence.start == i))
	next, previous := d.clauses[clause.end], d.clauses[clause.start-1]
	closer := &d.words[clause.end]
	d.AddHash("clause", opens, clause.look)
	d.AddHash("clause cue", opens, tagger.Hash(clause.cue), tagger.Hash(next.cue))
	d.AddHash("clause first", d.words[clause.start].lower)
	d.AddHash("clause last", d.words[clause.end-1].lower)
	d.AddHash("clause signs", opens, d.words[clause.start].signs, closer.signs)
	d.AddHash("clause closer", opens, closer.signs, closer.kind)
	d.AddHash("next clause", opens, next.look)
	d.AddHash("last clause", opens, previous.look)
	d.AddHash("sentence", opensSentence, sentence.look)
	d.AddHash("sentence cue", opensSentence, tagger.Hash(sentence.cue), tagger.Hash(d.sentences[sentence.end].cue))
	d.AddInt("enclosed", flag(w.quoted), flag(w.bracketed), flag(d.whole.quotes > 0), int(opens))
}

// quotation tells a title in quotation marks from a few quoted words within a title.
func (d *describer) quotation(i int) {
	q := d.quotations[i]
	if !d.words[i].quoted {
		q = d.quotations[q.start-1]
	}
	if first := &d.words[q.start]; first.quoted {
		setOff := q.start == margin || first.gap&(stop|comma|colon|closeBracket|lineBreak) != 0
		d.AddInt("quotation", flag(i == q.start), flag(i >= q.end), flag(i == q.end), bucket(q.end-q.start)/2, flag(setOff))
	}
}

// nameList helps to find where a list of names starts or ends, when nothing but a space parts it from the title.
func (d *describer) nameList(i int) {
	adjacent := func(p *phrase, step int) *phrase {
		at := p.end
		if step < 0 {
			at = p.start - 1
		}
		if d.words[at].class == conjunction {
			at += step
		}
		return d.names[at]
	}
	own := d.names[i]
	next, previous := adjacent(own, 1), adjacent(own, -1)
	left, passed := min(own.end-i, 5), min(i-own.start, 5)
	d.AddInt("names ahead", left, min(passed, 1), flag(next.nameLike), int(d.words[own.end].gap&(comma|stop|lineBreak|footnote)))
	d.AddInt("names behind", passed, flag(previous.nameLike), int(d.words[own.start].gap&(comma|stop|lineBreak)), flag(d.words[own.start-1].class == conjunction))
	d.AddInt("names around", min(passed, 1), flag(previous.nameLike), flag(own.nameLike), flag(next.nameLike))
	d.AddHash("name start", tagger.Hash(left), tagger.Hash(flag(next.nameLike)), d.words[i].kind)
}

func (d *describer) place(i int) {
	opens, count := flag(d.clauses[i].start == i), len(d.words)-2*margin
	b, a := d.behind, d.ahead
	d.AddInt("from start", bucket(i-margin))
	d.AddInt("to end", bucket(count+margin-1-i), flag(d.words[i].shape.isNumber()))
	d.AddInt("share", 8*(i-margin)/count, bucket(count/4))
	d.AddInt("behind", opens, min(b.years, 1), min(b.ins, 1), min(b.quotes, 1), min(b.venues, 1), min(b.editors, 1))
	d.AddInt("ahead", opens, min(a.years, 1), min(a.ins, 1), min(a.quotes, 1), min(a.venues, 1), min(a.editors, 1), min(a.numbers, 2))
	d.AddInt("prose", opens, bucket(b.lower), bucket(a.lower))
	d.AddInt("sentences", opens, min(b.sentences, 4), min(a.sentences, 4))
}

// layout describes line breaks and markup, if the string has any.
func (d *describer) layout(i int) {
	w := &d.words[i]
	if line := d.lines[i]; d.whole.lines > 0 {
		opens := flag(line.start == i)
		d.AddInt("line", opens, min(d.behind.lines, 3), min(d.ahead.lines, 3))
		d.AddHash("line look", tagger.Hash(opens), line.look)
		d.AddInt("line cue", opens, int(line.cue), min(d.behind.lines, 2))
		d.AddInt("within line", opens, int(w.gap))
	}
	if run := d.runs[i]; d.whole.styled > 0 {
		opens := flag(run.start == i)
		d.AddInt("style", opens, int(w.style), int(d.words[i-1].style))
		d.AddInt("style run", opens, int(w.style), bucket(run.end-run.start))
		d.AddHash("style look", tagger.Hash(opens), tagger.Hash(min(w.style, 1)), run.look)
	}
}

// ascending reports whether two numbers could be a range.
func ascending(a, b *word) bool {
	return a.shape.isNumber() && b.shape.isNumber() && (len(a.text) < len(b.text) || len(a.text) == len(b.text) && a.text < b.text)
}

func flag(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func prefix(text string, runes int) string {
	for at := range text {
		if runes--; runes < 0 {
			return text[:at]
		}
	}
	return text
}

func suffix(text string, runes int) string {
	at := len(text)
	for ; runes > 0 && at > 0; runes-- {
		_, size := utf8.DecodeLastRuneInString(text[:at])
		at -= size
	}
	return text[at:]
}
