package train

import (
	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/folded"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/score"
)

// fewestToJudgeBy is how many homepages, and how many other pages, it takes to calibrate a model or to choose one.
const fewestToJudgeBy = 10

// judges returns the dev pages that are most like those that the model will meet, or nil if there are too few.
func judges(dev []dataset.Example) []dataset.Example {
	for _, source := range []dataset.Source{dataset.Crawl, dataset.Web, dataset.WebKB} {
		pages := dataset.From(source, dev)
		homepages := len(dataset.Only(pages, dataset.Example.Homepage))
		if min(homepages, len(pages)-homepages) >= fewestToJudgeBy {
			return pages
		}
	}
	return nil
}

func logOdds(m *model.Model, examples []dataset.Example) []float64 {
	scorer, odds := folded.New(m, folded.Fastest()), make([]float64, len(examples))
	for i, e := range examples {
		logits, _ := scorer.Score([]model.Encoded{m.Encode(e.Page)}) // It never fails.
		odds[i] = logits[0].LogOdds()
	}
	return odds
}

func measure(m *model.Model, examples []dataset.Example) (counts score.Counts) {
	for i, odds := range logOdds(m, examples) {
		counts.Add(m.Calibration.Probability(odds) >= m.Threshold, examples[i].Homepage())
	}
	return counts
}

// calibration is Platt's: a logistic regression of the labels on the log-odds, by Newton's method. A prior holds it
// near no change, since on a few well-parted pages the likeliest scale is infinite.
func calibration(odds []float64, homepage func(i int) bool) model.Calibration {
	const scalePrior, shiftPrior, leastScale = 4, 1, 0.05 // The priors are 1/variance.
	c := model.Uncalibrated()
	for range 200 {
		byScale, byShift := scalePrior*(c.Scale-1), shiftPrior*c.Shift
		var scaleScale, scaleShift, shiftShift float64 = scalePrior, 0, shiftPrior
		for i, x := range odds {
			p := c.Probability(x)
			residual, curvature := p, p*(1-p)
			if homepage(i) {
				residual--
			}
			byScale, byShift = byScale+residual*x, byShift+residual
			scaleScale, scaleShift, shiftShift = scaleScale+curvature*x*x, scaleShift+curvature*x, shiftShift+curvature
		}
		// Newton overshoots where the network is confidently wrong, so its steps are kept short.
		short := func(step float64) float64 { return min(max(step/2, -0.1), 0.1) }
		determinant := scaleScale*shiftShift - scaleShift*scaleShift
		c.Scale = max(leastScale, c.Scale-short((shiftShift*byScale-scaleShift*byShift)/determinant))
		c.Shift -= short((scaleScale*byShift - scaleShift*byScale) / determinant)
	}
	return c
}
