package evaluate

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt/pjrttest"
	"github.com/gleaner-project/gleaner/internal/homepage/score"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

func TestASampleKeepsTheClassesInProportionAndHidesTheOtherLabels(t *testing.T) {
	var examples []dataset.Example
	for i := range 100 {
		examples = append(examples, labelled("", []pagekind.Kind{pagekind.Homepage, pagekind.Lab, pagekind.Lab, pagekind.Lab, pagekind.Lab}[i%5]))
	}
	for percent, want := range map[float64][2]int{1: {1, 2}, 5: {1, 5}, 25: {5, 25}} {
		kept, pool := hideLabels(examples, percent, 1)
		if got := [2]int{len(dataset.Only(kept, dataset.Example.Homepage)), len(kept)}; got != want || len(kept)+len(pool) != 100 {
			t.Errorf("%v%% has %d homepages in %d pages, and a pool of %d", percent, got[0], got[1], len(pool))
		}
		if slices.ContainsFunc(pool, func(e dataset.Example) bool { return e.Kind != "" }) {
			t.Error("the pool has a label")
		}
	}
	sample := func(seed int64) []dataset.Example {
		kept, _ := hideLabels(examples, 25, seed)
		return kept
	}
	if first := dataset.Pages(sample(1)); !slices.Equal(first, dataset.Pages(sample(1))) || slices.Equal(first, dataset.Pages(sample(2))) {
		t.Error("the seed does not decide the sample")
	}
}

func TestSeedsAreSummedUpByMeanAndDeviation(t *testing.T) {
	finding := func(right int) runFigures {
		return runFigures{Counts: score.Counts{Pages: 20, Homepages: 10, Predicted: 10, Right: right}}
	}
	runOf := func(share float64, without, with int) run {
		return run{runKey: runKey{Method: "m", Share: share}, Labelled: 7, Without: finding(without), With: finding(with)}
	}
	wantText(t, selfTrainingTable([]run{runOf(1, 4, 8), runOf(1, 5, 8), runOf(1, 6, 8), runOf(5, 9, 7)}).String(),
		"| m | 1% (7) | without | 3 | 0.500 ± 0.100 | 0.500 ± 0.100 | 0.500 ± 0.100 |",
		"| m | 1% (7) | with | 3 | 0.800 ± 0.000 |",
		"| m | 5% (7) | with | 1 | 0.700 | 0.700 | 0.700 |")
}

func TestAnExperimentGoesOnFromItsJournal(t *testing.T) {
	j := newJob(t)
	j.Models, j.XLA, j.Steps, j.BatchSize, j.Rounds = []string{"cnn-url"}, "xla:"+pjrttest.Plugin(t), 2, 4, 1
	j.SelfTraining = &SelfTraining{Shares: []float64{50}, Repeats: 1, Journal: filepath.Join(t.TempDir(), "runs.jsonl")}
	j.Splits = []string{"dev"}
	first, _ := rowsOf[run](t, j)
	if r := first[0]; r.Labelled != 12 || r.Pool != 12 || r.Without.Pages != 8 || r.With.Pages != 8 {
		t.Errorf("got %+v", r)
	}

	j.SelfTraining.Repeats = 2
	both, log := rowsOf[run](t, j)
	if len(both) != 2 || both[0] != first[0] || both[1].Seed != 2 || strings.Contains(log, "Run 1") || !strings.Contains(log, "Run 2") {
		t.Errorf("got %+v, with the log %s", both, log)
	}
}
