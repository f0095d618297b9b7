package replay

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

var (
	// yearFirst is the one order of a date that nobody reads in two ways.
	yearFirst = regexp.MustCompile(`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)([ T]|$)`)
	yearLast  = regexp.MustCompile(`^\d\d?[-/.]\d\d?[-/.]\d{2,4}\b`)
	ago       = regexp.MustCompile(`^-?(\d{1,5}(?:\.\d+)?) ?(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|w|weeks?)$`)
	zone      = regexp.MustCompile(` ?(Z|UTC|GMT|([+-]\d\d)(?::?(\d\d))?(?: UTC)?)$`)
)

// ParsePeriod reads a time as people type it, in UTC unless it has an offset. A day or a month lasts from start up
// to end. Anything else is an instant, which starts where it ends.
func ParsePeriod(text string, now time.Time) (start, end time.Time, err error) {
	text, now = strings.Join(strings.Fields(text), " "), now.UTC()
	switch lower := strings.ToLower(text); lower {
	case "now":
		return now, now, nil
	case "today":
		return now.Truncate(day), now.Truncate(day).Add(day), nil
	case "yesterday":
		return now.Truncate(day).Add(-day), now.Truncate(day), nil
	default:
		// Some write 3M for months.
		if age, ok := parseAge(strings.TrimSuffix(lower, " ago")); ok && !strings.HasSuffix(text, "M") {
			return now.Add(-age), now.Add(-age), nil
		}
	}
	text = yearFirst.ReplaceAllString(strings.ToUpper(text), "$1-$2-$3 ")
	text = strings.TrimSpace(text)
	for _, layout := range []string{"2006-1-2", "2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006", "20060102"} {
		if start, err := time.Parse(layout, text); err == nil {
			return start, start.Add(day), nil
		}
	}
	for _, layout := range []string{"2006-1", "2006/1", "Jan 2006", "January 2006"} {
		if start, err := time.Parse(layout, text); err == nil {
			return start, start.AddDate(0, 1, 0), nil
		}
	}
	if instant, ok := parseInstant(text); ok {
		return instant, instant, nil
	}
	if yearLast.MatchString(text) {
		return start, end, errors.New("day and month could be either way round: put the year first, as in 2026-12-01")
	}
	return start, end, errors.New(`give a day (2026-12-01), a month (2026-12), a time in UTC ("2026-12-01 14:30") ` +
		`or with its offset (2026-12-01T14:30:00+01:00), or how long ago (90m, 36h, 7d, 2w)`)
}

func parseAge(text string) (time.Duration, bool) {
	found := ago.FindStringSubmatch(text)
	if found == nil {
		age, err := time.ParseDuration(text) // such as 1h30m
		return age, err == nil && age > 0
	}
	units := map[byte]time.Duration{'s': time.Second, 'm': time.Minute, 'h': time.Hour, 'd': day, 'w': 7 * day}
	number, err := strconv.ParseFloat(found[1], 64)
	const century = 36500 * day
	return time.Duration(min(number*float64(units[found[2][0]]), float64(century))), err == nil
}

// parseInstant takes no names of zones but UTC's: CST and IST each mean several.
func parseInstant(text string) (time.Time, bool) {
	offset := "+0000"
	if found := zone.FindStringSubmatch(text); found != nil {
		if text = strings.TrimSuffix(text, found[0]); found[2] != "" {
			offset = (found[2] + found[3] + "00")[:len(offset)]
		}
	}
	for _, layout := range []string{"2006-1-2 15:04:05 -0700", "2006-1-2 15:04 -0700"} {
		if instant, err := time.Parse(layout, text+" "+offset); err == nil {
			return instant.UTC(), true
		}
	}
	return time.Time{}, false
}
