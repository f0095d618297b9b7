package evaluate

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/gleaner-project/gleaner/internal/homepage/score"
)

// writeTables prints the results by set, so that methods stand side by side.
func writeTables(w io.Writer, results []result) error {
	titled := func(title string, names int, columns ...string) table {
		return table{title: title, names: 3 + names, header: append([]string{"data", "split", "method"}, columns...)}
	}
	var (
		scores  = titled("Homepages:", 0, "pages", "homepages", "precision", "recall", "F1")
		details = titled("Lab, course, event and project pages called homepages; kinds; calibration:", 0,
			"called homepages", "kind accuracy", "calibration error", "Brier score")
		oneClass = titled("Sets of homepages alone, or of other pages alone:", 0, "called homepages")
		missing  = titled("Pages without a prediction, which count as wrong:", 0, "missing")
		errors   = titled("The most confident errors:", 3, "URL", "label", "predicted", "probability")
	)
	for _, r := range bySet(results) {
		row := func(t *table, cells ...string) { t.add(append([]string{r.Data, r.splitName(), r.Method}, cells...)...) }
		if r.F1 == nil {
			row(&oneClass, share(r.Predicted, r.Pages))
		} else {
			row(&scores, strconv.Itoa(r.Pages), strconv.Itoa(r.Homepages), figure(r.Precision), figure(r.Recall), figure(r.F1))
		}
		if r.Missing > 0 {
			row(&missing, share(r.Missing, r.Pages))
		}
		if isMoved(r.Data) {
			scores.title = "Homepages (" + webUnderTilde + " has the sites of web under `https://cs.example.edu/~name/`,\nand " +
				webUnderPeople + " under `https://www.example.edu/people/name`):"
			continue
		}
		if r.Lookalikes > 0 || r.KindAccuracy != nil || r.Brier != nil {
			row(&details, share(r.LookalikesCalled, r.Lookalikes), figure(r.KindAccuracy), figure(r.CalibrationError), figure(r.Brier))
		}
		for _, m := range slices.Concat(r.FalsePositives, r.FalseNegatives) {
			confidence := figure(m.Probability)
			if m.Margin != nil {
				confidence = "margin " + figure(m.Margin)
			}
			row(&errors, code(m.URL), string(m.Label), string(m.Predicted), confidence)
		}
	}
	return write(w, scores, details, oneClass, missing, errors)
}

// bySet keeps the order in which sets, and methods within a set, first appear.
func bySet(results []result) []result {
	first := func(r result) int {
		return slices.IndexFunc(results, func(other result) bool { return other.Data == r.Data && other.Split == r.Split })
	}
	return slices.SortedStableFunc(slices.Values(results), func(a, b result) int { return cmp.Compare(first(a), first(b)) })
}

// selfTrainingTable sums up the seeds of each method and share, which follow each other in runs.
func selfTrainingTable(runs []run) table {
	t := table{names: 3, header: []string{"method", "labels", "self-training", "seeds", "precision", "recall", "F1"}}
	for len(runs) > 0 {
		first := runs[0]
		seeds := slices.IndexFunc(runs, func(r run) bool { return r.Method != first.Method || r.Share != first.Share })
		if seeds < 0 {
			seeds = len(runs)
		}
		t.title = fmt.Sprintf("Self-training on WebKB, scored on its %s split (mean ± standard deviation):", first.Split)
		var without, with []runFigures
		for _, r := range runs[:seeds] {
			without, with = append(without, r.Without), append(with, r.With)
		}
		row := func(name string, figures []runFigures) {
			t.add(first.Method, fmt.Sprintf("%v%% (%d)", first.Share, first.Labelled), name, strconv.Itoa(seeds),
				spread(figures, score.Counts.Precision), spread(figures, score.Counts.Recall), spread(figures, score.Counts.F1))
		}
		row("without", without)
		row("with", with)
		runs = runs[seeds:]
	}
	return t
}

// spread gives a figure's mean and, from two runs, its sample standard deviation.
func spread(runs []runFigures, of func(score.Counts) float64) string {
	var mean, squares float64
	for _, r := range runs {
		mean += of(r.Counts) / float64(len(runs))
	}
	if len(runs) == 1 {
		return figure(&mean)
	}
	for _, r := range runs {
		squares += (of(r.Counts) - mean) * (of(r.Counts) - mean)
	}
	return fmt.Sprintf("%.3f ± %.3f", mean, math.Sqrt(squares/float64(len(runs)-1)))
}
