package sink

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/gleaner-project/gleaner/internal/audit"
	"github.com/gleaner-project/gleaner/internal/warehouse"
	"github.com/gleaner-project/gleaner/schemas"
)

// urlWhere makes up a URL, with the name as its path, that is in the audit sample or not.
func urlWhere(sampled bool, name string) string {
	for i := 0; ; i++ {
		if url := fmt.Sprintf("http://u%d.example.edu/%s", i, name); audit.Sampled(url) == sampled {
			return url
		}
	}
}

// month counts from January 2000.
func month(n int) time.Time { return time.Date(2000, time.Month(n), 1, 0, 0, 0, 0, time.UTC) }

func predictedAt(when time.Time, url string, probability float64) *schemas.Prediction {
	return with(prediction(ada, 0, url, probability, ""), func(m *schemas.Prediction) { m.PredictedAt = timestamppb.New(when) })
}

func (l library) precision(t *testing.T) []warehouse.AuditMonth {
	t.Helper()
	months, err := l.db.LivePrecision(t.Context())
	check(t, err)
	return months
}

func (l library) unaudited(t *testing.T, month time.Time, limit int) (urls []string) {
	t.Helper()
	pages, err := l.db.Unaudited(t.Context(), month, limit)
	check(t, err)
	for _, page := range pages {
		urls = append(urls, page.URL)
	}
	return urls
}

func TestSQLSamplesThePagesThatGoDoes(t *testing.T) {
	l := emptyLibrary(t)
	var messages []proto.Message
	var want []string
	for i := range 2000 {
		url := fmt.Sprintf([]string{"https://www.u%d.example/index.html", "http://example.edu:81/~z%%C3%%B6/%d?a=b", "http://bücher.example/%d"}[i%3], i)
		if messages = append(messages, predictedAt(month(1), url, 0.9)); audit.Sampled(url) {
			want = append(want, url)
		}
	}
	check(t, l.write(messages...))
	sheet := l.unaudited(t, month(1), 2000)
	if slices.Sort(want); !slices.Equal(slices.Sorted(slices.Values(sheet)), want) {
		t.Fatalf("SQL samples %d pages and Go %d, or others", len(sheet), len(want))
	}

	check(t, l.write(with(label(1, sheet[0], "lab"), audited), label(1, sheet[1], "lab")))
	if got := l.unaudited(t, month(1), 5); !slices.Equal(got, sheet[1:6]) {
		t.Errorf("the next sheet is %q, want %q", got, sheet[1:6])
	}
}

func TestAPageBelongsToTheMonthOfItsFirstVerdict(t *testing.T) {
	l := emptyLibrary(t)
	in := func(name string) string { return urlWhere(true, name) }
	revisit := func(m *schemas.Prediction) { m.FetchId, m.FetchedAt, m.ModelVersion = "revisit", at(1), "v2" }
	imported := func(m *schemas.Prediction) { m.Mode = schemas.Mode_MODE_IMPORT }
	check(t, l.write(
		predictedAt(month(2).Add(-time.Millisecond), in("january"), 0.9), predictedAt(month(1), urlWhere(false, "unsampled"), 0.9),
		with(predictedAt(month(1), in("imported"), 0.9), imported), predictedAt(month(1), in("rejected"), 0.1),
		with(predictedAt(month(2), in("february"), 0.9), revisit),
	))
	l.unchangedBy(t, []proto.Message{
		with(predictedAt(month(3), in("january"), 0.1), revisit), with(predictedAt(month(3), in("rejected"), 0.9), revisit),
		with(predictedAt(month(3), in("imported"), 0.1), imported),
		rejudged(predictedAt(month(3), in("shadow"), 0), shadow, "v3", 0.9), rejudged(predictedAt(month(3), in("replay"), 0), replay, "v3", 0.9),
	}, "* FROM audit", "* FROM live_precision")
	l.expect(t, "SELECT month, path(url) FROM audit ORDER BY ALL", "2000-01-01 | /imported", "2000-01-01 | /january", "2000-02-01 | /february")
	l.expect(t, "SELECT * FROM live_precision",
		`2000-01-01 | ['v1'] | 3 | 2 | 0 | 0 | \N | \N | \N`, `2000-02-01 | ['v2'] | 1 | 1 | 0 | 0 | \N | \N | \N`)
}

func TestOnlyAuditedPagesCount(t *testing.T) {
	l := emptyLibrary(t)
	// In order: + is a label through the audit.
	stories := map[string][]string{
		"audited": {"+homepage"}, "chosen": {"lab"}, "chosen-then-audited": {"lab", "+homepage"}, "corrected": {"+homepage", "course"},
		"withdrawn": {"+homepage", ""}, "withdrawn-then-chosen": {"+homepage", "+", "lab"},
	}
	outside := urlWhere(false, "outside")
	messages := []proto.Message{predictedAt(month(1), outside, 0.9), with(label(1, outside, "homepage"), audited)}
	for name, story := range stories {
		messages = append(messages, predictedAt(month(1), urlWhere(true, name), 0.9))
		for minute, kind := range story {
			feedback := label(minute, urlWhere(true, name), kind)
			if kind != "" && kind[0] == '+' {
				feedback = with(label(minute, urlWhere(true, name), kind[1:]), audited)
			}
			messages = append(messages, feedback)
		}
	}
	check(t, l.write(messages...))
	l.expect(t, "SELECT path(url), label FROM audit ORDER BY ALL", "/audited | homepage", "/chosen | ",
		"/chosen-then-audited | homepage", "/corrected | course", "/withdrawn | ", "/withdrawn-then-chosen | ")
	l.expect(t, "SELECT predicted, sampled, labelled, correct, round(precision, 2) FROM live_precision", "7 | 6 | 3 | 2 | 0.67")
}

// scoreBound finds an end of the Wilson interval from its definition, by bisection: the last true rate, going from
// the observed one towards 0 or 1, that the score test accepts.
func scoreBound(correct, labelled, towards float64) float64 {
	observed, z := correct/labelled, math.Sqrt2*math.Erfinv(0.95)
	accepted, refused := observed, towards
	for range 60 {
		if p := (accepted + refused) / 2; math.Abs(observed-p) <= z*math.Sqrt(p*(1-p)/labelled) {
			accepted = p
		} else {
			refused = p
		}
	}
	return accepted
}

func TestIntervalIsWilsons(t *testing.T) {
	l := emptyLibrary(t)
	cases := []struct{ correct, labelled int }{{0, 1}, {1, 1}, {0, 20}, {1, 29}, {29, 29}, {83, 100}, {81, 263}}
	var messages []proto.Message
	for i, c := range cases {
		for page := range c.labelled {
			url, kind := urlWhere(true, fmt.Sprint(i, "/", page)), "lab"
			if page < c.correct {
				kind = "homepage"
			}
			messages = append(messages, predictedAt(month(i+1), url, 0.9), with(label(1, url, kind), audited))
		}
	}
	check(t, l.write(messages...))
	months := l.precision(t)
	for i, c := range cases {
		got, correct, labelled := months[i], float64(c.correct), float64(c.labelled)
		low, high := scoreBound(correct, labelled, 0), scoreBound(correct, labelled, 1)
		if *got.Precision != correct/labelled || math.Abs(*got.Low-low) > 1e-9 || math.Abs(*got.High-high) > 1e-9 {
			t.Errorf("%+v: got %v in [%v, %v], want [%v, %v]", c, *got.Precision, *got.Low, *got.High, low, high)
		}
	}
	l.expect(t, "SELECT min(precision_low), max(precision_high) FROM live_precision", "0 | 1")
}

// Each month has a true precision of its own, and people audit the first pages of its sheet.
func TestIntervalCoversTheTruePrecision(t *testing.T) {
	const months, pagesPerMonth, auditsPerMonth = 300, 400, 25
	l, random := emptyLibrary(t), rand.New(rand.NewPCG(1, 2))
	var rows []warehouse.Row
	truth := make([]float64, months)
	for m := range truth {
		homepages := pagesPerMonth * (60 + random.IntN(38)) / 100
		truth[m] = float64(homepages) / pagesPerMonth
		for page := range pagesPerMonth {
			// The title tells the simulated people what the page is.
			row := &warehouse.ServedPrediction{URLKey: fmt.Sprint("example.edu/", m, "/", page), PredictedAt: month(m + 1), Homepage: true, Title: "lab"}
			if rows = append(rows, row); page < homepages {
				row.Title = "homepage"
			}
		}
	}
	check(t, l.db.Insert(t.Context(), rows))
	var labels []warehouse.Row
	for line := range strings.Lines(l.query(t, fmt.Sprintf("SELECT url_key, title FROM audit ORDER BY draw LIMIT %d BY month", auditsPerMonth))) {
		key, kind, _ := strings.Cut(strings.TrimSpace(line), " | ")
		labels = append(labels, &warehouse.Label{Location: warehouse.Location{URLKey: key}, Kind: kind, Audit: true, GivenAt: midnight})
	}
	check(t, l.db.Insert(t.Context(), labels))

	covered := 0.0
	for m, got := range l.precision(t) {
		if *got.Low <= truth[m] && truth[m] <= *got.High {
			covered++
		}
	}
	t.Logf("%v of %d intervals cover", covered, months)
	if share := covered / months; share < 0.92 || share > 0.985 {
		t.Errorf("%.3f of the intervals hold the true precision, want about 0.95", share)
	}
}
