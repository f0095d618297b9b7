package audit

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gleaner-project/gleaner/internal/warehouse"
)

var december = time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC)

func TestTheSampleIsATenthAndNeverChanges(t *testing.T) {
	var sampled []int
	for i := range 10_000 {
		in := Sampled(fmt.Sprintf("http://example.edu/~p%d/", i))
		if in != Sampled(fmt.Sprintf("https://WWW.example.edu/%%7Ep%d/index.html#top", i)) {
			t.Fatalf("two spellings of page %d differ", i)
		}
		if in {
			sampled = append(sampled, i)
		}
	}
	// From Python's hashlib.
	if want := []int{11, 14, 18, 27, 33, 40}; len(sampled) != 1018 || !slices.Equal(sampled[:len(want)], want) {
		t.Errorf("%d pages are sampled, starting with %v", len(sampled), sampled[:len(want)])
	}
}

func TestSheetHoldsNoFormula(t *testing.T) {
	const url = "https://example.edu/a,b;-c"
	for _, c := range []struct{ url, title, wantURL, wantTitle string }{
		{url, `Ada "A" Example, e-mail @ home`, url, `Ada "A" Example, e-mail @ home`},
		{url, "=1+1", url, "'=1+1"},
		{url, "+1", url, "'+1"},
		{url, "- Home -", url, "'- Home -"},
		{url, " \t@SUM(A1)", url, "' \t@SUM(A1)"},
		{url, `Ada;=1+1;"=2`, url, `Ada;'=1+1;'"=2`},
		{"=1+1", "", "'=1+1", ""},
	} {
		var sheet strings.Builder
		if err := WriteSheet(&sheet, december, []warehouse.AuditPage{{URL: c.url, Title: c.title}}); err != nil {
			t.Fatal(err)
		}
		got, err := csv.NewReader(strings.NewReader(sheet.String())).ReadAll()
		want := [][]string{{"url", "kind", "title", "audit"}, {c.wantURL, "", c.wantTitle, "2026-12"}}
		if err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("got %q (%v), want %q", got, err, want)
		}
	}
}

func TestReportShowsNoPrecisionWithoutLabels(t *testing.T) {
	var report strings.Builder
	err := WriteReport(&report, []warehouse.AuditMonth{
		{Month: december, ModelVersions: []string{"v1", "v2"}, Predicted: 40, Sampled: 4, Labelled: 1, Precision: new(0.0), Low: new(0.0), High: new(0.7935)},
		{Month: december.AddDate(0, 1, 0), ModelVersions: []string{"v2"}, Predicted: 9, Sampled: 1},
	})
	const want = `MONTH    PREDICTED  SAMPLED  LABELLED  CORRECT  PRECISION  95% INTERVAL    MODELS
2026-12  40         4        1         0        0.000      0.000 to 0.793  v1, v2
2027-01  9          1        0         0        -          -               v2
`
	if err != nil || report.String() != want {
		t.Errorf("got %v and\n%s", err, &report)
	}
}
