package publist

import (
	"math"
	"slices"

	"github.com/gleaner-project/gleaner/internal/tagger"
)

// The labels of lines. With a label for the lines between entries, the chain remembers that it is in a list.
const (
	lineOutside = iota
	lineBetween
	lineWhole
	lineFirst
	lineInner
	lineLast
)

var lineLabels = []string{"outside", "between", "whole", "first", "inner", "last"}

func forbiddenLines(from, to int) bool {
	return (from == lineFirst || from == lineInner) != (to == lineInner || to == lineLast)
}

// lineRange is the lines of an entry, or of entries that share a line.
type lineRange struct{ first, last int }

// maxLinesBetween is how many lines may stand between two entries of one list.
const maxLinesBetween = 6

func labelLines(count int, ranges []lineRange) []int {
	labels := make([]int, count)
	for n, r := range ranges {
		if n > 0 && r.first-ranges[n-1].last-1 <= maxLinesBetween {
			for i := ranges[n-1].last + 1; i < r.first; i++ {
				labels[i] = lineBetween
			}
		}
		for i := r.first; i <= r.last; i++ {
			labels[i] = lineInner
		}
		if labels[r.first], labels[r.last] = lineFirst, lineLast; r.first == r.last {
			labels[r.first] = lineWhole
		}
	}
	return labels
}

func rangesOf(labels []int) (ranges []lineRange) {
	first := 0
	for i, label := range labels {
		if label == lineWhole || label == lineFirst {
			first = i
		}
		if label == lineWhole || label == lineLast {
			ranges = append(ranges, lineRange{first, i})
		}
	}
	return ranges
}

var (
	// agreement is how much a line is drawn to the labels of the lines that look like it.
	agreement = 1.0
	// eagerness is added to the scores of an entry's labels.
	eagerness = float32(0)
)

// findLines tags a page's lines twice: the second time, each line is drawn towards what its look-alikes were given.
func (s *sheet) findLines(model *tagger.Model, q *tagger.Sequence) []lineRange {
	lattice := model.Lattice(q)
	n := lattice.Labels
	for i := range lattice.Scores {
		if i%n >= lineWhole {
			lattice.Scores[i] += eagerness
		}
	}
	beliefs := lattice.ForwardBackward().Labels
	sums := map[crowdKey][]float32{}
	for i := range s.lines {
		key, belief := s.lines[i].crowd(), beliefs[i*n:][:n]
		belief[lineOutside], belief[lineBetween] = belief[lineOutside]+belief[lineBetween], 1 // which now counts lines
		if sum, ok := sums[key]; ok {
			for label, p := range belief {
				sum[label] += p
			}
		} else {
			sums[key] = slices.Clone(belief)
		}
	}
	for i := range s.lines {
		sum := sums[s.lines[i].crowd()]
		for label := range n {
			pooled := label
			if label == lineBetween {
				pooled = lineOutside
			}
			others := float64(max(0, sum[pooled]-beliefs[i*n+pooled]))
			lattice.Scores[i*n+label] += float32(agreement * math.Log(others+0.5+0.03*float64(sum[lineBetween])))
		}
	}
	return rangesOf(lattice.Viterbi())
}
