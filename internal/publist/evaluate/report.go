package evaluate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/gleaner-project/gleaner/internal/publist"
)

// PrintJSON writes a line for each outcome, with its worst pages.
func PrintJSON(w io.Writer, outcomes []Outcome, errors int) error {
	for _, o := range outcomes {
		err := json.NewEncoder(w).Encode(struct {
			Outcome
			ExactF1 float64              `json:"exact_f1"`
			NearF1  float64              `json:"near_f1"`
			Errors  []publist.PageErrors `json:"errors,omitempty"`
		}{o, o.All.Exact.F1(), o.All.Near.F1(), o.worst(errors)})
		if err != nil {
			return err
		}
	}
	return nil
}

// Print writes a table of outcomes on the same pages, and the worst pages of each.
func Print(w io.Writer, outcomes []Outcome, errors int) error {
	var out strings.Builder
	first := outcomes[0]
	fmt.Fprintf(&out, "%d pages with %d strings, %d of them multi-line. Scores are F1: exact / at 85%% match.\n\n",
		first.Pages, first.All.Exact.Gold, first.MultiLine.Exact.Gold)
	rows := "model\tall\tsingle-line\tmulti-line\tmulti-line pages\tpages with no list\tpages/CPU-s\n"
	for _, o := range outcomes {
		rows += fmt.Sprintf("%s\t%s\t%s\t%s\t%s\t%d false on %d of %d\t%.0f\n", o.Model,
			scores(o.All), scores(o.SingleLine), scores(o.MultiLine), scores(o.MultiLinePages),
			o.FalseEntries, o.FalsePages, o.ListlessPages, float64(o.Pages)/o.CPUSeconds)
	}
	table := tabwriter.NewWriter(&out, 0, 0, 3, ' ', 0)
	_, _ = io.WriteString(table, rows) // Writing to a strings.Builder cannot fail.
	_ = table.Flush()
	for _, o := range outcomes {
		for _, e := range o.worst(errors) {
			fmt.Fprintf(&out, "\n%s on %s: %d missed, %d extra\n", o.Model, e.URL, len(e.Missed), len(e.Extra))
			for _, text := range e.Missed[:min(len(e.Missed), shownStrings)] {
				fmt.Fprintf(&out, "  missed %.300q\n", text)
			}
			for _, text := range e.Extra[:min(len(e.Extra), shownStrings)] {
				fmt.Fprintf(&out, "  extra  %.300q\n", text)
			}
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// shownStrings is enough to see what goes wrong on a page, whose entries are alike.
const shownStrings = 2

func scores(m publist.Match) string {
	if m.Exact.Gold == 0 {
		return "-"
	}
	return fmt.Sprintf("%.3f / %.3f", m.Exact.F1(), m.Near.F1())
}

func (o Outcome) worst(count int) []publist.PageErrors {
	pages := slices.SortedStableFunc(slices.Values(o.Errors), func(a, b publist.PageErrors) int {
		return cmp.Compare(len(b.Missed)+len(b.Extra), len(a.Missed)+len(a.Extra))
	})
	return pages[:min(count, len(pages))]
}
