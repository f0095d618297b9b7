// Package wordnet says whether a word is English, by the word lists of Princeton's WordNet.
package wordnet

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// DefaultDir is where Debian's wordnet-base puts the database.
const DefaultDir = "/usr/share/wordnet"

// Dictionary is WordNet's words. It is safe for concurrent use.
type Dictionary struct{ parts []partOfSpeech }

type partOfSpeech struct {
	name string
	// endings are the rules of detachment in morphy(7WN).
	endings   []ending
	lemmas    map[string]bool
	irregular map[string][]string
}

type ending struct{ inflected, base string }

// Open reads a folder with WordNet's index.noun, noun.exc and their like.
func Open(dir string) (*Dictionary, error) {
	d := &Dictionary{parts: []partOfSpeech{
		{name: "noun", endings: []ending{
			{"s", ""}, {"ses", "s"}, {"xes", "x"}, {"zes", "z"}, {"ches", "ch"}, {"shes", "sh"}, {"men", "man"}, {"ies", "y"},
		}},
		{name: "verb", endings: []ending{
			{"s", ""}, {"ies", "y"}, {"es", "e"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""},
		}},
		{name: "adj", endings: []ending{{"er", ""}, {"est", ""}, {"er", "e"}, {"est", "e"}}},
		{name: "adv"},
	}}
	for i := range d.parts {
		if err := d.parts[i].read(dir); err != nil {
			return nil, fmt.Errorf("cannot read WordNet: %w; run deploy/wordnet/install.sh "+
				"(or install Debian's wordnet-base), or name its dict folder with --wordnet", err)
		}
	}
	return d, nil
}

func (p *partOfSpeech) read(dir string) error {
	indexPath := filepath.Join(dir, "index."+p.name)
	index, err := os.ReadFile(indexPath)
	if err != nil {
		return err
	}
	p.lemmas = map[string]bool{}
	for line := range strings.Lines(string(index)) {
		// The lines of the licence begin with a space.
		if lemma, _, found := strings.Cut(line, " "); found && lemma != "" {
			p.lemmas[strings.Clone(lemma)] = true
		}
	}
	if len(p.lemmas) == 0 {
		return fmt.Errorf("%s has no words", indexPath)
	}

	exceptions, err := os.ReadFile(filepath.Join(dir, p.name+".exc"))
	if err != nil {
		return err
	}
	p.irregular = map[string][]string{}
	for line := range strings.Lines(string(exceptions)) {
		if forms := strings.Fields(line); len(forms) > 1 {
			p.irregular[forms[0]] = append(p.irregular[forms[0]], forms[1:]...)
		}
	}
	return nil
}

// Has reports whether a word, in any case, is a lemma or an inflected form of one.
// WordNet has no pronouns, articles, prepositions or conjunctions. It joins the words of a phrase with "_".
func (d *Dictionary) Has(word string) bool {
	word = strings.ToLower(word)
	return slices.ContainsFunc(d.parts, func(p partOfSpeech) bool { return p.lemmas[word] || p.inflects(word) })
}

func (p partOfSpeech) inflects(word string) bool {
	if bases, ok := p.irregular[word]; ok {
		return slices.ContainsFunc(bases, func(base string) bool { return p.lemmas[base] })
	}
	tail := ""
	if p.name == "noun" {
		if stem, ok := strings.CutSuffix(word, "ful"); ok {
			word, tail = stem, "ful" // The plural of boxful is boxesful.
		} else if len(word) <= 2 || strings.HasSuffix(word, "ss") {
			return false
		}
	}
	return slices.ContainsFunc(p.endings, func(e ending) bool {
		stem, ok := strings.CutSuffix(word, e.inflected)
		return ok && p.lemmas[stem+e.base+tail]
	})
}
