package publist

import (
	"errors"

	"github.com/gleaner-project/gleaner/internal/page"
)

// Finder is a trained model. It is safe for concurrent use.
type Finder struct{}

// Open reads a model file, or the built-in model if path is empty.
func Open(path string) (*Finder, error) {
	if path != "" {
		return nil, errors.New("publication model files are not read yet")
	}
	return &Finder{}, nil
}

// Version names the model by its content.
func (f *Finder) Version() string { return "untrained" }

// Find returns the publication strings of a page. Until a model is trained, those are its long list items.
func (f *Finder) Find(t *page.Tree) (spans []Span) {
	for i, line := range t.Lines {
		if line.Block.Data == "li" && len(line.Text) > 100 {
			spans = append(spans, wholeLines(t, i, i))
		}
	}
	return spans
}

// Entry is a publication as a page lists it.
type Entry struct {
	// Text keeps the page's line breaks as \n, and has no list number or link labels.
	Text  string
	Marks []Mark
	// Links are those in the text, and in the entry's own link labels, thumbnail or row. Each URL is there once.
	Links []Link
	// Section is the heading above the entry, other than a year.
	Section string
	// Year is that of a heading or a column that dates the entry, or 0.
	Year int
}

// Mark is a styled run of an entry's Text, in bytes. Marks are in order and do not overlap.
type Mark struct {
	Start, End         int
	Bold, Italic, Link bool
}

// Link is a link that belongs to an entry.
type Link struct{ URL, Anchor string }

// Entries returns the publications that a page lists, in order.
func (f *Finder) Entries(t *page.Tree) (entries []Entry) {
	for _, s := range f.Find(t) {
		entries = append(entries, Entry{Text: Text(t, s)})
	}
	return entries
}
