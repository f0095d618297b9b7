package replay

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/gleaner-project/gleaner/streams"
)

// The numbers are short enough to fit their types.
var offsetsPattern = regexp.MustCompile(`^(?:(\d{1,9}):)?(\d{1,18})(?:(-|\.\.)(\d{0,18}))?$`)

// ParseOffsets reads [PARTITION:]FIRST-LAST, with both ends included. The last may be left out, and one number
// alone is one offset.
func ParseOffsets(text string) (streams.Offsets, error) {
	found := offsetsPattern.FindStringSubmatch(strings.TrimSpace(text))
	if found == nil {
		return streams.Offsets{}, errors.New("give FIRST-LAST for every partition or PARTITION:FIRST-LAST for one, such as 100-199, 100- or 2:100-199")
	}
	number := func(digits string, ifAbsent int64) int64 {
		if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
			return n
		}
		return ifAbsent
	}
	first, last := number(found[2], 0), number(found[4], math.MaxInt64-1)
	if found[3] == "" {
		last = first
	}
	if last < first {
		return streams.Offsets{}, errors.New("the last offset is before the first")
	}
	return streams.Offsets{Partition: int32(number(found[1], streams.EveryPartition)), Start: first, End: last + 1}, nil
}

// FormatOffsets writes the stretches that are not empty as ParseOffsets reads them, with commas between.
func FormatOffsets(stretches []streams.Offsets) string {
	var texts []string
	for _, stretch := range stretches {
		if stretch.Start < stretch.End {
			texts = append(texts, fmt.Sprintf("%d:%d-%d", stretch.Partition, stretch.Start, stretch.End-1))
		}
	}
	return strings.Join(texts, ",")
}
