package publist

import (
	"math"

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
	lineLabelCount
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

// These were chosen by cross-validation.
const (
	// agreement is how much a line is drawn to the labels of the lines that look like it.
	agreement = 2
	// trust is what a title gains by standing where the page says that it lists publications. The tagger learns
	// from so many look-alikes that it would pass over a list in an unfamiliar style.
	trust = 2
)

// votes sums the probabilities that some lines have each label. Lines between entries count as outside.
type votes struct {
	lines  float32
	labels [lineLabelCount]float32
}

// findLines tags a page's lines twice: the second time, each is drawn towards what its look-alikes were given.
func (s *sheet) findLines(model *tagger.Model, q *tagger.Sequence) []lineRange {
	lattice := model.Lattice(q)
	for i := range s.lines {
		if !s.isListedTitle(i) {
			continue
		}
		for label := lineWhole; label < lineLabelCount; label++ {
			lattice.Scores[i*lineLabelCount+label] += trust
		}
	}
	beliefs, crowds := lattice.ForwardBackward().Labels, map[crowdKey]votes{}
	for i := range s.lines {
		own, crowd := beliefs[i*lineLabelCount:][:lineLabelCount], crowds[s.lines[i].crowd()]
		outside := own[lineOutside] + own[lineBetween]
		own[lineOutside], own[lineBetween] = outside, outside
		for label, p := range own {
			crowd.labels[label] += p
		}
		crowd.lines++
		crowds[s.lines[i].crowd()] = crowd
	}
	for i := range s.lines {
		crowd := crowds[s.lines[i].crowd()]
		// However large the crowd, a line that is sure of itself may differ from it.
		doubt := 0.5 + 0.03*crowd.lines
		for label, sum := range crowd.labels {
			at := i*lineLabelCount + label
			lattice.Scores[at] += agreement * float32(math.Log(float64(sum-beliefs[at]+doubt)))
		}
	}
	return rangesOf(lattice.Viterbi())
}

// isListedTitle reports whether a line seems to hold a title, where the page says that it lists publications.
func (s *sheet) isListedTitle(i int) bool {
	l := &s.lines[i]
	listed := l.section.topic == topicPublications || l.section.topic == 0 && s.topic&topicPublications != 0
	if !listed || (s.topic|l.section.outer)&otherLists != 0 || l.roles.has(roleProse) || l.sense&(senseThesis|senseTalk|sensePatent) != 0 {
		return false
	}
	return l.kind == kindTitle || l.kind == kindTitleVenue || l.kind == kindNamesTitle || l.kind == kindReference
}
