package audit

import (
	"encoding/csv"
	"io"
	"regexp"
	"time"

	"github.com/gleaner-project/gleaner/internal/warehouse"
)

// MonthLayout is how months are written.
const MonthLayout = "2006-01"

// formula matches where a spreadsheet would begin one: at the start of a cell, or after what some take for its end.
var formula = regexp.MustCompile(`(^|[;\t\r\n])([\s"]*[-=+@])`)

// WriteSheet writes the CSV in which people fill in each page's kind. It shows nothing of the model's opinion.
func WriteSheet(out io.Writer, month time.Time, pages []warehouse.AuditPage) error {
	rows := [][]string{{"url", "kind", "title", "audit"}}
	for _, page := range pages {
		url := page.URL
		if at := formula.FindStringIndex(url); at != nil && at[0] == 0 {
			url = "'" + url // Not a URL. One that is must stay as it is, to name its page.
		}
		rows = append(rows, []string{url, "", formula.ReplaceAllString(page.Title, "$1'$2"), month.Format(MonthLayout)})
	}
	return csv.NewWriter(out).WriteAll(rows)
}
