package replay

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/gleaner-project/gleaner/streams"
)

var now = time.Date(2026, 12, 25, 16, 0, 0, 0, time.FixedZone("", 3600))

func TestTimesAsPeopleTypeThem(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2026-12-01 00:00:00 for 24h0m0s":  {"2026-12-01", " 2026/12/1 ", "2026.12.01", "20261201", "1 Dec 2026", "december 1, 2026"},
		"2026-02-01 00:00:00 for 672h0m0s": {"2026-02", "2026/2", "February 2026"},
		"2026-12-01 09:30:00 for 0s": {
			"2026-12-01 09:30", "2026-12-01  9:30:00", "2026-12-01T09:30:00Z", "2026-12-01t09:30z", "2026-12-01 09:30 UTC",
			"2026-12-01T15:00:00+05:30", "2026-12-01 04:30:00 -0500", "2026-12-01 10:30:00+01",
		},
		"2026-12-01 09:30:00.25 for 0s":   {"2026-12-01 09:30:00.250", "2026-12-01T09:30:00.25Z"},
		"2026-12-24 03:00:00 for 0s":      {"36h", "-36h", "1.5d", "36 hours ago", "35h60m"},
		"2026-12-18 15:00:00 for 0s":      {"7d", "7D", "1w", "7 days ago"},
		"2026-12-25 13:30:00 for 0s":      {"90m", "90 min"},
		"2026-12-25 15:00:00 for 0s":      {"now"},
		"2026-12-25 00:00:00 for 24h0m0s": {"Today"},
		"2026-12-24 00:00:00 for 24h0m0s": {"yesterday"},
	} {
		for _, text := range spellings {
			start, end, err := ParsePeriod(text, now)
			if got := start.Format("2006-01-02 15:04:05.999") + " for " + end.Sub(start).String(); err != nil || got != want {
				t.Errorf("%q is %s (%v), want %s", text, got, err, want)
			}
		}
	}
}

func TestDoubtfulTimesAreRefused(t *testing.T) {
	for advice, spellings := range map[string][]string{
		"year first": {"01/02/2026", "1.2.26", "01-02-2026 10:00"},
		"give a day": {"", "7", "0", "2026", "1796083200", "2026-02-30", "2026-13", "2026-12-01 09:30 CST", "3 months", "3M", "2026-12-01 25:00", "soon"},
	} {
		for _, text := range spellings {
			if start, _, err := ParsePeriod(text, now); err == nil || !strings.Contains(err.Error(), advice) {
				t.Errorf("%q gave %v and %v, want %q", text, start, err, advice)
			}
		}
	}
}

func FuzzParsePeriod(f *testing.F) {
	for _, seed := range []string{"2026-12-01", "2026-12", "2026-12-01T15:00:00+05:30", "99999w", "1h30m ago"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if start, end, err := ParsePeriod(text, now); err == nil && (end.Before(start) || end.Sub(start) > 31*day) {
			t.Errorf("%q lasts from %v to %v", text, start, end)
		}
	})
}

func TestOffsets(t *testing.T) {
	const every = streams.EveryPartition
	for text, want := range map[string]streams.Offsets{
		"100-199": {Partition: every, Start: 100, End: 200},
		"100-":    {Partition: every, Start: 100, End: math.MaxInt64},
		"2:5..7":  {Partition: 2, Start: 5, End: 8},
		"0:42":    {Partition: 0, Start: 42, End: 43},
	} {
		if got, err := ParseOffsets(text); err != nil || got != want {
			t.Errorf("%q is %v (%v), want %v", text, got, err, want)
		}
	}
	// Other tools take -10 for the last ten records.
	for _, text := range []string{"", "-", "-10", "2:", "9-3", "a-b", "1:2:3", "1-2-3", "99999999999999999999"} {
		if got, err := ParseOffsets(text); err == nil {
			t.Errorf("%q was taken for %v", text, got)
		}
	}
}

func FuzzParseOffsets(f *testing.F) {
	f.Add("2:100-199")
	f.Add("0:7")
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := ParseOffsets(text)
		if err != nil || parsed.Partition == streams.EveryPartition || parsed.End == math.MaxInt64 {
			return
		}
		if again, err := ParseOffsets(FormatOffsets([]streams.Offsets{parsed})); err != nil || again != parsed {
			t.Errorf("%q is %v, which reads back as %v (%v)", text, parsed, again, err)
		}
	})
}
