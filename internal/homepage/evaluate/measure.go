package evaluate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/score"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

const calibrationBins = 10

// outcome is a labelled page and a verdict on it.
type outcome struct {
	dataset.Example
	verdict verdict
}

// called reports whether the page was called a homepage. A missing verdict is the wrong one.
func (o outcome) called() bool {
	if o.verdict.missing {
		return !o.Homepage()
	}
	return o.verdict.homepage
}

func (o outcome) namesKind() bool {
	return o.verdict.kind != "" && o.verdict.kind != pagekind.Homepage && o.verdict.kind != pagekind.Other
}

// result is a line of the JSON output. A figure that does not apply is nil.
type result struct {
	Method string `json:"method"`
	Data   string `json:"data"`
	Split  string `json:"split"`
	Folds  int    `json:"folds,omitempty"`
	score.Counts
	Missing   int      `json:"missing,omitempty"`
	Precision *float64 `json:"precision,omitempty"`
	Recall    *float64 `json:"recall,omitempty"`
	F1        *float64 `json:"f1,omitempty"`
	// Lookalikes are the lab, course, event and project pages.
	Lookalikes       int      `json:"lookalikes"`
	LookalikesCalled int      `json:"lookalikes_predicted"`
	KindAccuracy     *float64 `json:"kind_accuracy,omitempty"`
	CalibrationError *float64 `json:"calibration_error,omitempty"`
	Brier            *float64 `json:"brier,omitempty"`

	FalsePositives []mistake `json:"false_positives,omitempty"`
	FalseNegatives []mistake `json:"false_negatives,omitempty"`
}

type mistake struct {
	URL         string        `json:"url"`
	Label       pagekind.Kind `json:"label"`
	Predicted   pagekind.Kind `json:"predicted"`
	Probability *float64      `json:"probability,omitempty"`
	Margin      *float64      `json:"margin,omitempty"`
}

func (r result) splitName() string {
	if r.Folds == 0 {
		return r.Split
	}
	return fmt.Sprintf("%s in %d folds", r.Split, r.Folds)
}

func (r result) summary() string {
	text := fmt.Sprintf("%d of %d pages called homepages", r.Predicted, r.Pages)
	if r.F1 != nil {
		text = fmt.Sprintf("F1 %.3f", *r.F1)
	}
	if r.Missing > 0 {
		text += fmt.Sprintf("; %d of the %d pages have no prediction, and count as wrong", r.Missing, r.Pages)
	}
	return text
}

func measure(outcomes []outcome, namesKinds bool, errors int) result {
	var r result
	for _, o := range outcomes {
		r.Add(o.called(), o.Homepage())
		if slices.Contains([]pagekind.Kind{pagekind.Lab, pagekind.Course, pagekind.Event, pagekind.Project}, o.Kind) {
			r.Lookalikes++
			if o.called() {
				r.LookalikesCalled++
			}
		}
	}
	answered := slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return o.verdict.missing })
	r.Missing = len(outcomes) - len(answered)
	r.FalsePositives, r.FalseNegatives = worst(answered, false, errors), worst(answered, true, errors)
	if r.Homepages > 0 {
		r.Recall = new(r.Counts.Recall())
	}
	if r.Homepages == 0 || r.Homepages == r.Pages {
		return r // The other figures need both classes.
	}
	r.Precision, r.F1 = new(r.Counts.Precision()), new(r.Counts.F1())
	// WebKB gives most pages no kind, so an accuracy there would be on a skewed few.
	if namesKinds && outcomes[0].Source != dataset.WebKB {
		r.KindAccuracy = new(kindAccuracy(outcomes))
	}
	if len(answered) > 0 && !slices.ContainsFunc(answered, func(o outcome) bool { return !o.verdict.isProbability }) {
		calibrationError, brier := calibration(answered)
		r.CalibrationError, r.Brier = &calibrationError, &brier
	}
	return r
}

// kindAccuracy is over the pages whose label is a kind.
func kindAccuracy(outcomes []outcome) float64 {
	var pages, right float64
	for _, o := range outcomes {
		if o.Kind != pagekind.NotHomepage {
			pages++
			if o.verdict.kind == o.Kind {
				right++
			}
		}
	}
	return right / pages
}

// calibration returns the expected calibration error, over equal bins of the probability of a homepage, and the
// Brier score.
func calibration(outcomes []outcome) (expectedError, brier float64) {
	var excess [calibrationBins]float64 // of the homepages expected over those found
	n := float64(len(outcomes))
	for _, o := range outcomes {
		miss := o.verdict.score
		if o.Homepage() {
			miss--
		}
		excess[min(int(o.verdict.score*calibrationBins), calibrationBins-1)] += miss
		brier += miss * miss / n
	}
	for _, e := range excess {
		expectedError += math.Abs(e) / n
	}
	return expectedError, brier
}

// worst lists the wrong verdicts on homepages, or on other pages, the most confident first.
func worst(outcomes []outcome, homepages bool, most int) []mistake {
	wrong := slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return o.Homepage() != homepages || o.called() == homepages })
	slices.SortStableFunc(wrong, func(a, b outcome) int {
		if homepages {
			a, b = b, a
		}
		return cmp.Compare(b.verdict.score, a.verdict.score)
	})
	var mistakes []mistake
	for _, o := range wrong[:min(most, len(wrong))] {
		m := mistake{URL: o.Page.URL, Label: o.Kind, Predicted: pagekind.Homepage}
		if homepages {
			m.Predicted = cmp.Or(o.verdict.kind, pagekind.NotHomepage)
		}
		if o.verdict.isProbability {
			m.Probability = &o.verdict.score
		} else if o.verdict.score != 0 {
			m.Margin = &o.verdict.score
		}
		mistakes = append(mistakes, m)
	}
	return mistakes
}
