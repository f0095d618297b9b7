package publist

import (
	_ "embed" // for the built-in model
	"fmt"
	"os"
	"slices"

	"github.com/gleaner-project/gleaner/internal/modelfile"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/tagger"
)

const (
	task = "publications"
	// format names the features as well as the payload, which is the tagger of lines and then that of phrases.
	format = 1
)

//go:embed shipped.model
var shipped []byte

// header says where a model came from.
type header struct {
	Seed           uint64 `json:"seed"`
	Pages          int    `json:"pages"`
	SyntheticPages int    `json:"synthetic_pages"`
}

// Finder is a trained model. One tagger picks the lines of each entry, and another trims them.
// It is safe for concurrent use.
type Finder struct {
	lines, phrases *tagger.Model
	version        string
}

// Open reads a model file, or the built-in model if path is empty.
func Open(path string) (*Finder, error) {
	if path == "" {
		return Load(shipped)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	f, err := Load(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// Load returns the model in a file's content.
func Load(file []byte) (*Finder, error) {
	_, payload, err := modelfile.Open(file, task, format, &header{})
	if err != nil {
		return nil, err
	}
	f := &Finder{version: modelfile.Version(task, file)}
	if f.lines, payload, err = tagger.Decode(payload); err != nil {
		return nil, err
	}
	if f.phrases, _, err = tagger.Decode(payload); err != nil {
		return nil, err
	}
	if !slices.Equal(f.lines.Labels(), lineLabels) || !slices.Equal(f.phrases.Labels(), phraseLabels) {
		return nil, modelfile.ErrDamaged
	}
	return f, nil
}

// Version names the model by its content.
func (f *Finder) Version() string { return f.version }

// Find returns the publication strings of a page.
func (f *Finder) Find(t *page.Tree) []Span { return f.find(read(t)) }

func (f *Finder) find(s *sheet) (spans []Span) {
	q := s.describe()
	for _, r := range s.findLines(f.lines, q) {
		phrases := s.phrasesOf(r)
		// Among publications in the same markup, the taggers would take a thesis or a patent for one more.
		if found := trim(f.phrases, phrases, q); len(found) != 1 || !declaresOtherWork(phrases, found[0]) {
			spans = append(spans, found...)
		}
	}
	return spans
}
