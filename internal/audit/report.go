package audit

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/gleaner-project/gleaner/internal/warehouse"
)

// WriteReport writes each month's precision as a table for people.
func WriteReport(out io.Writer, months []warehouse.AuditMonth) error {
	lines := "MONTH\tPREDICTED\tSAMPLED\tLABELLED\tCORRECT\tPRECISION\t95% INTERVAL\tMODELS\n"
	for _, m := range months {
		precision, interval := "-", "-"
		if m.Precision != nil {
			precision, interval = fmt.Sprintf("%.3f", *m.Precision), fmt.Sprintf("%.3f to %.3f", *m.Low, *m.High)
		}
		lines += fmt.Sprintf("%s\t%d\t%d\t%d\t%d\t%s\t%s\t%s\n", m.Month.Format(MonthLayout),
			m.Predicted, m.Sampled, m.Labelled, m.Correct, precision, interval, strings.Join(m.ModelVersions, ", "))
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, lines); err != nil {
		return err
	}
	return table.Flush()
}
