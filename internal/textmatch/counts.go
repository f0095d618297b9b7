package textmatch

import "slices"

// Counts tallies predictions against labels.
type Counts struct {
	Right     int `json:"right"`
	Predicted int `json:"predicted"`
	Gold      int `json:"gold"`
}

// Paired counts the predictions that match a label. Each label, in order, takes the first free prediction that matches it.
func Paired(predicted, gold []string, match func(predicted, gold string) bool) Counts {
	free := slices.Clone(predicted)
	for _, label := range gold {
		if i := slices.IndexFunc(free, func(p string) bool { return match(p, label) }); i >= 0 {
			free = slices.Delete(free, i, i+1)
		}
	}
	return Counts{Right: len(predicted) - len(free), Predicted: len(predicted), Gold: len(gold)}
}

// Add adds other counts to these.
func (c *Counts) Add(other Counts) {
	c.Right += other.Right
	c.Predicted += other.Predicted
	c.Gold += other.Gold
}

// Precision is the share of predictions that are right.
func (c Counts) Precision() float64 { return ratio(c.Right, c.Predicted) }

// Recall is the share of labels that were predicted.
func (c Counts) Recall() float64 { return ratio(c.Right, c.Gold) }

// F1 is the harmonic mean of precision and recall. Like them, it is zero if nothing is right.
func (c Counts) F1() float64 { return ratio(2*c.Right, c.Predicted+c.Gold) }

func ratio(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
