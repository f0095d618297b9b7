// Package corpus gathers what a citation parser learns from: labelled references, the titles of homepages'
// publications, and both of them written again in other styles.
package corpus

import (
	"math/rand/v2"
	"strings"

	"github.com/gleaner-project/gleaner/internal/citation"
)

// Folders name the labelled data. Training needs Citations.
type Folders struct {
	Citations, Web string
}

// Training returns the examples to fit a parser to, all made from the train splits.
func (f Folders) Training(seed uint64) ([]citation.Example, error) {
	references, err := citation.ReadLabelled(f.Citations, "train")
	if err != nil {
		return nil, err
	}
	for i, e := range references {
		references[i] = unpackVolume(e)
	}
	var entries []citation.Example
	if f.Web != "" {
		if entries, err = ReadEntries(f.Web, "train"); err != nil {
			return nil, err
		}
	}
	examples := append(restyle(references, entries, rand.New(rand.NewPCG(seed, 0))), references...)
	for _, e := range entries {
		examples = append(examples, e, Plain(e))
	}
	return examples, nil
}

// Set is examples that are scored together.
type Set struct {
	Name     string
	Examples []citation.Example
}

// Scoring returns a split of each folder that is named, with its labels as they are.
func (f Folders) Scoring(split string) (sets []Set, err error) {
	if f.Citations != "" {
		references, err := citation.ReadLabelled(f.Citations, split)
		if err != nil {
			return nil, err
		}
		sets = append(sets, Set{"references", references})
	}
	if f.Web == "" {
		return sets, nil
	}
	entries, err := ReadEntries(f.Web, split)
	if err != nil {
		return nil, err
	}
	plain := make([]citation.Example, len(entries))
	for i, e := range entries {
		plain[i] = Plain(e)
	}
	return append(sets, Set{"homepage titles", entries}, Set{"homepage titles as plain lines", plain}), nil
}

// Plain returns an example as it is when pasted on one line, without markup.
func Plain(e citation.Example) citation.Example {
	e.Text, e.Marks = strings.ReplaceAll(e.Text, "\n", " "), nil
	return e
}
