// Package baseline has the published homepage classifiers that are no neural networks, to compare models with.
package baseline

import (
	"html"
	"iter"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gleaner-project/gleaner/internal/boilerplate"
	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/stopword"
)

const maxContentWords = 1000

// Dictionary says whether a word is in WordNet.
type Dictionary func(word string) bool

// URLWords describes each part of a URL's path: as itself if it is an English word, and else by its shape.
// A prefix keeps these apart from the words of a text.
func URLWords(address string, dictionary Dictionary) []string {
	const prefix = "urlparam"
	u, err := url.Parse(address)
	if err != nil {
		return nil
	}
	var words []string
	for part := range strings.SplitSeq(strings.ToLower(u.Path), "/") {
		part, tilde := strings.CutPrefix(part, "~")
		if tilde {
			words = append(words, prefix+"tilde")
		}
		switch {
		case part == "":
			continue
		case strings.TrimFunc(part, unicode.IsDigit) == "":
			part = "numeric"
		case strings.Contains(strings.Trim(part, "-"), "-"):
			part = "hyphenatedword"
		case !dictionary(part) && !stopword.Is(part): // WordNet has no function words.
			part = "nodict"
		}
		words = append(words, prefix+part)
	}
	return words
}

// ContentWords returns the first 1,000 words of a page's title and text, less stop words and numbers.
func ContentWords(p *page.Page) []string {
	var words []string
	seen := 0
	for word := range wordsOf(p.Title + "\n" + p.Text) {
		if seen++; seen > maxContentWords {
			break
		}
		if !stopword.Is(word) && strings.ContainsFunc(word, unicode.IsLetter) {
			words = append(words, word)
		}
	}
	return words
}

// goodWords returns the words of the paragraphs that are no boilerplate.
func goodWords(e dataset.Example) []string {
	contentType, body := e.ContentType, e.Body
	if body == nil {
		contentType = "text/html; charset=utf-8"
		body = []byte(strings.ReplaceAll(html.EscapeString(e.Page.Text), "\n", "<p>"))
	}
	var words []string
	for _, p := range boilerplate.Paragraphs(contentType, body) {
		if p.Class == boilerplate.Good {
			for word := range wordsOf(p.Text) {
				words = append(words, word)
			}
		}
	}
	return words
}

// wordsOf cuts a text as scikit-learn does: into lower-case runs of two or more letters, digits and underscores.
func wordsOf(text string) iter.Seq[string] {
	parts := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' }
	return func(yield func(string) bool) {
		for word := range strings.FieldsFuncSeq(strings.ToLower(text), parts) {
			if utf8.RuneCountInString(word) > 1 && !yield(word) {
				return
			}
		}
	}
}
