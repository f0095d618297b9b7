// Package citation splits a reference string into its fields and its authors' names.
package citation

// The fields of a citation.
const (
	Author    = "author" // the whole list
	Title     = "title"
	Venue     = "venue" // a journal, a conference, or the book that holds a chapter
	Year      = "year"
	Volume    = "volume"
	Issue     = "issue"
	Pages     = "pages"
	Publisher = "publisher" // or institution
	Location  = "location"
	Editor    = "editor"
	DOI       = "doi"
	URL       = "url"
	Note      = "note" // status, series, edition, report number or other identifier
	ArXiv     = "arxiv"
)

// Citation is a parsed reference string.
type Citation struct {
	Text string `json:"text"`
	// Fields has each field that was found, as it stands in the text.
	Fields map[string]string `json:"fields"`
	// Authors has the Names as "Given Family".
	Authors []string `json:"authors"`
	Names   []Name   `json:"-"`
	// EtAl says that the list of authors is cut short, as by "et al.".
	EtAl bool `json:"-"`
	// With says that the list leaves out the page's owner, as in "joint with A and B".
	With bool `json:"-"`
	// Spans are in order, and do not overlap. A field may have several; Fields has the main one.
	Spans []Span `json:"-"`
}

// Span locates a field in a text, by byte offsets.
type Span struct {
	Start, End int
	Field      string
}

// Style is what markup does to a piece of text.
type Style uint8

// The styles, which can be combined.
const (
	Bold Style = 1 << iota
	Italic
	Link
)

// Mark gives a style to a text's bytes from Start up to End. Marks may overlap.
type Mark struct {
	Start, End int
	Style      Style
}
