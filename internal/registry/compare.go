package registry

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/score"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// leastOfEach is how many homepages, and how many other pages, a promotion needs among the held-out labels.
// With fewer, one page moves precision or recall by over a tenth.
const leastOfEach = 10

// Comparison is how two models do on the same labelled pages.
type Comparison struct {
	Models [2]Result `json:"models"`
	// Disagreements are in the order of their URLs.
	Disagreements []Disagreement `json:"disagreements"`
}

// Result is one model's scores.
type Result struct {
	Version   string  `json:"version"`
	Threshold float64 `json:"threshold"`
	score.Counts
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// Disagreement is a page that only one of the models takes for a homepage.
type Disagreement struct {
	URL         string        `json:"url"`
	Label       pagekind.Kind `json:"label"`
	Probability [2]float64    `json:"probability"`
	// Right is the version that agrees with the label.
	Right string `json:"right"`
}

// Compare scores two models. Each has its own threshold, unless config has one.
func Compare(a, b File, examples []dataset.Example, config homepage.Config) (*Comparison, error) {
	c := &Comparison{Disagreements: []Disagreement{}}
	var verdicts [2][]homepage.Prediction
	for i, file := range []File{a, b} {
		var err error
		if c.Models[i], verdicts[i], err = measure(file, examples, config); err != nil {
			return nil, err
		}
	}
	for i, example := range examples {
		byA, byB := verdicts[0][i], verdicts[1][i]
		if byA.Homepage == byB.Homepage {
			continue
		}
		d := Disagreement{example.Page.URL, example.Kind, [2]float64{byA.Probability, byB.Probability}, a.Version}
		if byB.Homepage == example.Homepage() {
			d.Right = b.Version
		}
		c.Disagreements = append(c.Disagreements, d)
	}
	slices.SortFunc(c.Disagreements, func(x, y Disagreement) int { return cmp.Compare(x.URL, y.URL) })
	return c, nil
}

func measure(file File, examples []dataset.Example, config homepage.Config) (Result, []homepage.Prediction, error) {
	classifier, err := homepage.Load(file.Bytes, config)
	if err != nil {
		return Result{}, nil, err
	}
	defer func() { _ = classifier.Close() }()
	verdicts, err := classifier.Classify(dataset.Pages(examples))
	if err != nil {
		return Result{}, nil, err
	}
	var counts score.Counts
	for i, example := range examples {
		counts.Add(verdicts[i].Homepage, example.Homepage())
	}
	return Result{file.Version, classifier.Threshold(), counts, counts.Precision(), counts.Recall(), counts.F1()}, verdicts, nil
}

// Enough reports whether there were enough labels to tell which model is better.
func (c *Comparison) Enough() bool {
	counts := c.Models[0].Counts
	return min(counts.Homepages, counts.Pages-counts.Homepages) >= leastOfEach
}

// Evidence says what the labels show of the second model against the first.
func (c *Comparison) Evidence() string {
	evidence, _ := c.judge()
	return evidence
}

func (c *Comparison) judge() (evidence string, allowed bool) {
	old, candidate := c.Models[0], c.Models[1]
	if !c.Enough() {
		return fmt.Sprintf("too few held-out labels to tell: %d for homepages and %d for other pages, and it takes %d of each",
			old.Homepages, old.Pages-old.Homepages, leastOfEach), false
	}
	relation := [...]string{"worse than", "as good as", "better than"}[1+cmp.Compare(candidate.F1, old.F1)]
	return fmt.Sprintf("%s is %s %s on %d held-out pages, with F1 %.3f against %.3f",
		candidate.Version, relation, old.Version, old.Pages, candidate.F1, old.F1), candidate.F1 >= old.F1
}
