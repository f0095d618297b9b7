package citation

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/gleaner-project/gleaner/internal/textmatch"
)

// Report prints evaluations of one model on one split, as tables or as JSON Lines.
type Report struct {
	Out          io.Writer
	JSON         bool
	Model, Split string
	// Errors is how many of the worst mistakes to list for each set.
	Errors int
}

type score struct {
	textmatch.Counts
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

func scoreOf(c textmatch.Counts) score { return score{c, c.Precision(), c.Recall(), c.F1()} }

func scoresOf(counts map[string]textmatch.Counts) map[string]score {
	scores := map[string]score{}
	for key, c := range counts {
		scores[key] = scoreOf(c)
	}
	return scores
}

// Print adds the evaluation of a set to the report.
func (r Report) Print(set string, ev Evaluation) error {
	mistakes := append([]Mistake{}, ev.Mistakes[:min(r.Errors, len(ev.Mistakes))]...)
	if r.JSON {
		encoder := json.NewEncoder(r.Out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(map[string]any{
			"set": set, "split": r.Split, "model": r.Model, "strings": ev.Strings, "wholly_right": ev.Whole,
			"overall": scoreOf(ev.Overall), "fields": scoresOf(ev.Fields), "sources": scoresOf(ev.Sources), "errors": mistakes,
		})
	}
	text := fmt.Sprintf("%s, %s, by %s: %d of %d strings wholly right (%.3f)\n",
		set, r.Split, r.Model, ev.Whole, ev.Strings, float64(ev.Whole)/float64(max(ev.Strings, 1)))
	if len(ev.Fields) > 1 {
		text += "\n" + ev.table()
	}
	for _, m := range mistakes {
		text += fmt.Sprintf("\n  %q (%s)\n", m.Text, m.Source)
		for _, f := range m.Fields {
			text += fmt.Sprintf("    %s: %q, labelled %q\n", f.Field, f.Parsed, f.Labelled)
		}
	}
	_, err := fmt.Fprintln(r.Out, text)
	return err
}

func (ev Evaluation) table() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	line := func(name string, c textmatch.Counts) {
		_, _ = fmt.Fprintf(table, "%s\t%d\t%.3f\t%.3f\t%.3f\n", name, c.Gold, c.Precision(), c.Recall(), c.F1())
	}
	_, _ = fmt.Fprintln(table, "\tlabelled\tprecision\trecall\tF1")
	line("overall", ev.Overall)
	for _, field := range taggedFields {
		if slices.Contains(scoredFields, field) {
			line("  "+field, ev.Fields[field])
		} else {
			line(field+" (not in overall)", ev.Fields[field])
		}
	}
	for _, source := range slices.Sorted(maps.Keys(ev.Sources)) {
		line("source "+source, ev.Sources[source])
	}
	_ = table.Flush() // into memory
	return text.String()
}
