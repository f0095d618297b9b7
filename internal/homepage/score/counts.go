// Package score measures verdicts against labels.
package score

// Counts compares a model's verdicts with the labels.
type Counts struct {
	Pages     int `json:"pages"`
	Homepages int `json:"homepages"`
	Predicted int `json:"predicted"`
	Right     int `json:"right"`
}

// Add counts in one page.
func (c *Counts) Add(predicted, homepage bool) {
	c.Pages++
	if homepage {
		c.Homepages++
	}
	if predicted {
		c.Predicted++
	}
	if predicted && homepage {
		c.Right++
	}
}

// Precision is the share of predicted homepages that are homepages.
func (c Counts) Precision() float64 { return float64(c.Right) / float64(max(1, c.Predicted)) }

// Recall is the share of homepages that were predicted.
func (c Counts) Recall() float64 { return float64(c.Right) / float64(max(1, c.Homepages)) }

// F1 is the harmonic mean of precision and recall.
func (c Counts) F1() float64 { return float64(2*c.Right) / float64(max(1, c.Predicted+c.Homepages)) }
