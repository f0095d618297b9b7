package citation

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/datafolder"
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
	var examples []Example
	err := datafolder.Rows(path, func(row labelledRow) error {
		if row.Split != split {
			return nil
		}
		e, err := row.example()
		examples = append(examples, e)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("read labelled citations: %w", err)
	}
	if len(examples) == 0 {
		return nil, fmt.Errorf("%s: no row has the split %q", path, split)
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
