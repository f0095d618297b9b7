package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
)

func TestRangeFlags(t *testing.T) {
	for args, want := range map[string]string{
		"--from 2026-12 --to 2026-12":             "2026-12-01T00:00:00Z 2027-01-01T00:00:00Z []",
		"--from 2026-12-01 --to 2026-12-01T06:00": "2026-12-01T00:00:00Z 2026-12-01T06:00:00Z []",
		"--offsets 5-9,1:20":                      "[{-1 5 10} {1 20 21}]",
		"--offsets 5-9 --partition 0,2":           "[{0 5 10} {2 5 10}]",
		"--partition 3":                           "[{3 0 9223372036854775807}]",
		"--from 1d --to 7d":                       "must be before --to",
		"--from 12/01/2026":                       "year first",
		"--offsets 1:5-9 --partition 2":           "--partition leaves out",
	} {
		var f rangeFlags
		flags := pflag.NewFlagSet("", pflag.ContinueOnError)
		addRangeFlags(flags, &f)
		if err := flags.Parse(strings.Fields(args)); err != nil {
			t.Fatal(err)
		}
		within, err := f.parse()
		got := fmt.Sprintln(within.From.Format(time.RFC3339), within.To.Format(time.RFC3339), within.Offsets)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gave %s, want %s", args, got, want)
		}
	}
}
