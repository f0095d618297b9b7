package citation

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Example is a labelled reference string.
type Example struct {
	Text   string
	Source string
	Spans  []Span
	Marks  []Mark
	// TitleOnly says that nothing but the title is labelled.
	TitleOnly bool
}

// Field returns the example's spans of a field, joined by spaces.
func (e Example) Field(field string) string {
	var parts []string
	for _, s := range e.Spans {
		if s.Field == field {
			parts = append(parts, e.Text[s.Start:s.End])
		}
	}
	return strings.Join(parts, " ")
}

// ReadLabelled returns one split of the file citations.jsonl.gz in a folder.
func ReadLabelled(dir, split string) ([]Example, error) {
	path := filepath.Join(dir, "citations.jsonl.gz")
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("read labelled citations: %w", err)
	}
	defer func() { _ = file.Close() }()
	examples, err := decodeLabelled(file, split)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return examples, nil
}

func decodeLabelled(zipped io.Reader, split string) ([]Example, error) {
	in, err := gzip.NewReader(zipped)
	if err != nil {
		return nil, fmt.Errorf("it must be JSON Lines compressed with gzip: %w", err)
	}
	var examples []Example
	for decoder, number := json.NewDecoder(in), 1; ; number++ {
		var row labelledRow
		if err := decoder.Decode(&row); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("row %d: %w", number, err)
		}
		if row.Split != split {
			continue
		}
		e, err := row.example()
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", number, err)
		}
		examples = append(examples, e)
	}
	if len(examples) == 0 {
		return nil, fmt.Errorf("no row has the split %q", split)
	}
	return examples, nil
}

type labelledRow struct {
	Text, Source, Split string
	Spans               [][3]json.RawMessage // start and end in code points, and field
}

func (row labelledRow) example() (Example, error) {
	var offsets []int
	for at := range row.Text {
		offsets = append(offsets, at)
	}
	offsets = append(offsets, len(row.Text))
	e := Example{Text: row.Text, Source: row.Source}
	for _, raw := range row.Spans {
		var s Span
		switch err := errors.Join(json.Unmarshal(raw[0], &s.Start), json.Unmarshal(raw[1], &s.End), json.Unmarshal(raw[2], &s.Field)); {
		case err != nil:
			return e, errors.New(`a span must be [start, end, "field"]`)
		case s.Start < 0 || s.End < s.Start || s.End >= len(offsets):
			return e, fmt.Errorf("the span from %d to %d is not within the text's %d characters", s.Start, s.End, len(offsets)-1)
		case !slices.Contains(taggedFields, s.Field):
			return e, fmt.Errorf("the field %q is not one of %s", s.Field, strings.Join(taggedFields, ", "))
		}
		e.Spans = append(e.Spans, Span{offsets[s.Start], offsets[s.End], s.Field})
	}
	slices.SortStableFunc(e.Spans, func(a, b Span) int { return a.Start - b.Start })
	for i := 1; i < len(e.Spans); i++ {
		if e.Spans[i].Start < e.Spans[i-1].End {
			return e, fmt.Errorf("the spans of %s and %s overlap", e.Spans[i-1].Field, e.Spans[i].Field)
		}
	}
	return e, nil
}
