package model

import (
	"math"
	"slices"

	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// Logits are the network's output for one page: a number for each of the model's kinds.
type Logits []float32

// LogOdds is that of a homepage against all other kinds together, before calibration.
func (l Logits) LogOdds() float64 {
	top := slices.Max(l[1:])
	var sum float64
	for _, logit := range l[1:] {
		sum += math.Exp(float64(logit - top))
	}
	return float64(l[0]-top) - math.Log(sum)
}

// Calibration turns the network's log-odds into a probability, by Platt's method.
type Calibration struct {
	Scale float64 `json:"scale"`
	Shift float64 `json:"shift"`
}

// Uncalibrated takes the network at its word.
func Uncalibrated() Calibration { return Calibration{Scale: 1} }

// Probability is that of a homepage.
func (c Calibration) Probability(logOdds float64) float64 {
	return 1 / (1 + math.Exp(-c.Scale*logOdds-c.Shift))
}

// Probability is that of a homepage.
func (m *Model) Probability(l Logits) float64 { return m.Calibration.Probability(l.LogOdds()) }

// OtherKind is what the page most likely is, if it is no homepage.
func (m *Model) OtherKind(l Logits) pagekind.Kind {
	others := l[1:]
	return m.Kinds[1+slices.Index(others, slices.Max(others))]
}
