package main

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/gleaner-project/gleaner/internal/replay"
	"github.com/gleaner-project/gleaner/streams"
)

// rangeFlags choose a part of a topic.
type rangeFlags struct {
	from, to   string
	offsets    []string
	partitions []uint
}

func addRangeFlags(flags *pflag.FlagSet, f *rangeFlags) {
	flags.StringVar(&f.from, "from", "", "take records written from this `time` on: 2026-12-01, 2026-12, \"2026-12-01 14:30\" (UTC), RFC 3339, or 36h or 7d ago")
	flags.StringVar(&f.to, "to", "", "take records written before this `time`; a day or a month is included whole")
	flags.StringSliceVar(&f.offsets, "offsets", nil, "take this `list` of offsets, ends included: 100-199 or 100- in every partition, 2:100-199 in one")
	flags.UintSliceVar(&f.partitions, "partition", nil, "take only this `list` of partitions")
	flags.Lookup("partition").DefValue = ""
}

func (f *rangeFlags) parse() (within streams.Range, err error) {
	now := time.Now().Truncate(time.Millisecond)
	if f.from != "" {
		if within.From, _, err = replay.ParsePeriod(f.from, now); err != nil {
			return within, fmt.Errorf("--from %q: %w", f.from, err)
		}
	}
	if f.to != "" {
		if _, within.To, err = replay.ParsePeriod(f.to, now); err != nil {
			return within, fmt.Errorf("--to %q: %w", f.to, err)
		}
		if !within.To.After(within.From) {
			return within, fmt.Errorf("--from (%s) must be before --to (%s)", within.From.Format(time.RFC3339), within.To.Format(time.RFC3339))
		}
	}
	within.Offsets, err = f.parseOffsets()
	return within, err
}

func (f *rangeFlags) parseOffsets() (stretches []streams.Offsets, err error) {
	texts := f.offsets
	if len(texts) == 0 && len(f.partitions) > 0 {
		texts = []string{"0-"}
	}
	for _, text := range texts {
		stretch, err := replay.ParseOffsets(text)
		switch {
		case err != nil:
			return nil, fmt.Errorf("--offsets %q: %w", text, err)
		case len(f.partitions) == 0, slices.Contains(f.partitions, uint(stretch.Partition)):
			stretches = append(stretches, stretch)
		case stretch.Partition != streams.EveryPartition:
			return nil, fmt.Errorf("--offsets %q is in a partition that --partition leaves out", text)
		default:
			for _, number := range f.partitions {
				stretch.Partition = int32(min(number, math.MaxInt32))
				stretches = append(stretches, stretch)
			}
		}
	}
	return stretches, nil
}
