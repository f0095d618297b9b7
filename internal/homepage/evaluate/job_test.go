package evaluate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt/pjrttest"
	"github.com/gleaner-project/gleaner/internal/homepage/score"
	"github.com/gleaner-project/gleaner/internal/homepage/train"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestEveryMethodIsScoredOnEverySet(t *testing.T) {
	j := newJob(t)
	file := save(t, t.TempDir(), "copy.model", string(homepage.Shipped()))
	j.Models = []string{builtIn, file, svm, coTraining, svm}
	results, log := rowsOf[result](t, j)

	sets := []string{"web 8", "web-tilde 8", "web-people 8", "webkb 8", "faculty-biographies 4", "faculty-directories 4"}
	if len(results) != 4*len(sets) {
		t.Fatalf("got %d results", len(results))
	}
	for i, r := range results {
		if r.Method != j.Models[i/len(sets)] || r.Split != "dev" || fmt.Sprint(r.Data, " ", r.Pages) != sets[i%len(sets)] {
			t.Errorf("result %d is %+v", i, r)
		}
		if r.Method == file && r.Counts != results[i-len(sets)].Counts {
			t.Errorf("a copy of the built-in model got %+v", r)
		}
		if fitted := r.Method == svm || r.Method == coTraining; fitted && r.Data == "web" && *r.F1 != 1 {
			t.Errorf("%s got %+v", r.Method, r.Counts)
		}
	}
	wantText(t, log, "svm: fitting to 48 labelled pages, with a pool of 0", "co-training: fitting to 48 labelled pages, with a pool of 6")
}

func TestOnlyTheShippedRecipeLearnsFromEverySource(t *testing.T) {
	j := newJob(t)
	j.Models, j.XLA, j.Steps, j.BatchSize = []string{"cnn-url", "combined"}, "xla:"+pjrttest.Plugin(t), 2, 4
	results, log := rowsOf[result](t, j)
	if len(results) != 12 || results[0].Brier == nil {
		t.Errorf("got %+v", results)
	}
	wantText(t, log, "cnn-url: fitting to 48 labelled pages, with a pool of 0", "combined: fitting to 96 labelled pages, with a pool of 0")
}

func TestAMissingPredictionIsWrongAndReported(t *testing.T) {
	j := newJob(t)
	j.Folders, j.Models = dataset.Folders{Web: j.Folders.Web}, []string{}
	j.Predictions = []string{"peer=" + save(t, t.TempDir(), "a=b.jsonl", lines(t,
		object{"source": "https://dev0.example.org/", "kind": "page", "homepage": true, "probability": 0.4},
		object{"source": "https://dev1.example.org/", "probability": 0.9},
		object{"source": "https://dev2.example.org/", "probability": 0.25},
		object{"source": "https://dev0.example.org/course", "probability": 0},
		object{"source": "https://example.org/paper.pdf", "kind": "document"},
	))}
	text, _, err := output(t, j)
	must(t, err)
	wantText(t, text,
		"| web | dev | peer | 8 | 4 | 0.400 | 0.500 | 0.444 |",
		"| web | dev | peer | 3 of 4 (75.0%) |",
		"| web | dev | peer | 4 of 8 (50.0%) |",
		"| web | dev | peer | `https://dev2.example.org/` | homepage | not-homepage | 0.250 |")
	if strings.Contains(text, webUnderTilde) {
		t.Errorf("a model that saw no moved page is scored on them:\n%s", text)
	}
}

func TestAnOutsideModelIsCrossValidatedOnExportedPages(t *testing.T) {
	j := newJob(t)
	j.Folds, j.Splits, j.Export = 4, []string{"train", "dev"}, true
	pages, _ := rowsOf[exportedPage](t, j)
	var rows []object
	for _, p := range pages {
		if (p.Use == "train") != (p.Homepage != nil) || strings.HasSuffix(p.URL, "/bio") {
			t.Fatalf("exported %+v", p)
		}
		if p.Use == "score" {
			homepage := slices.Contains(p.ContentWords, "professor") && !slices.Contains(p.URLWords, "urlparamtilde")
			rows = append(rows, object{"source": p.Source, "moved": p.Moved, "fold": p.Fold, "homepage": homepage})
		}
	}
	j.Export, j.Models, j.Predictions = false, []string{svm}, []string{"rule=" + save(t, t.TempDir(), "rule.jsonl", lines(t, rows...))}
	results, _ := rowsOf[result](t, j)

	perfect := score.Counts{Pages: 32, Homepages: 16, Predicted: 16, Right: 16}
	for i, want := range map[int]score.Counts{0: perfect, 3: perfect, 4: {Pages: 32, Homepages: 16}, 5: perfect} {
		if r := results[i]; r.Counts != want || r.Folds != 4 || r.Split != "train+dev" {
			t.Errorf("got %+v, want %+v", r, want)
		}
	}
}

func TestALibrarysHeldOutPagesAreScored(t *testing.T) {
	j := newJob(t)
	own := []dataset.Example{labelled("https://example.org/~ada", pagekind.Homepage), labelled("https://example.org/course", pagekind.Course)}
	j.Folders, j.Models = dataset.Folders{}, []string{svm}
	j.Library = func(_ context.Context, fit, pool bool) (train.Data, []dataset.Example, error) {
		if !fit || pool {
			t.Errorf("asked for training pages: %v, and for a pool: %v", fit, pool)
		}
		return train.Data{Train: own}, own, nil
	}
	if results, _ := rowsOf[result](t, j); len(results) != 1 || results[0].Data != "crawl" || *results[0].F1 != 1 {
		t.Errorf("got %+v", results)
	}
}

func TestMistakesAreReportedBeforeAnyTraining(t *testing.T) {
	sound, dir := newJob(t), t.TempDir()
	junk := save(t, dir, "junk", "junk")
	add := func(model string) func(*Job) { return func(j *Job) { j.Models = append(j.Models, model) } }
	predict := func(name, text string) func(*Job) {
		return func(j *Job) { j.Predictions = []string{name + "=" + save(t, dir, "p.jsonl", text)} }
	}
	const prediction = `{"source": "https://dev0.example.org/", "homepage": true}`
	inFolds := func(j *Job) { j.Folds, j.Splits = 2, []string{"dev"} }
	for want, spoil := range map[string]func(*Job){
		"name the labelled pages":      func(j *Job) { j.Folders = dataset.Folders{AMiner: j.Folders.AMiner} },
		"--webkb: ":                    func(j *Job) { j.Folders.WebKB = dir },
		`"tset" has no labelled pages`: func(j *Job) { j.Splits = []string{"dev", "tset"} },
		"0 of its 0 training pages":    func(j *Job) { j.Folders.Web, j.Folders.WebKB = "", "" },
		"name a model":                 func(j *Job) { j.Models = []string{} },
		"--threshold":                  func(j *Job) { j.Threshold = 50 },
		"deploy/wordnet/install.sh":    func(j *Job) { j.WordNet = dir },
		"neither a model file":         add("svn"),
		junk + ": ":                    add(junk),
		"no XLA plugin":                add("combined"),
		"name WARC files with --pool":  func(j *Job) { j.Folders.Web = ""; add(coTraining)(j) },
		"not a WARC file":              func(j *Job) { j.Pool = []string{junk}; add(coTraining)(j) },
		"--folds needs --web":          func(j *Job) { j.Folders.Web = ""; inFolds(j) },
		"--web has 4":                  func(j *Job) { inFolds(j); j.Folds = 5 },
		"--models combined":            func(j *Job) { inFolds(j); add(builtIn)(j) },
		"no prediction is for fold":    func(j *Job) { inFolds(j); predict("p", prediction)(j) },
		"give a name and a file":       func(j *Job) { j.Predictions = []string{junk} },
		"svm is taken":                 predict(svm, prediction),
		"row 2":                        predict("p", prediction+"\n{"),
		"needs a source":               predict("p", `{"homepage": true}`),
		"from 0 to 1, not 90":          predict("p", `{"source": "a", "probability": 90}`),
		"is for a scored page":         predict("p", `{"source": "a", "homepage": true}`),
		"WebKB alone":                  func(j *Job) { j.SelfTraining = &SelfTraining{}; inFolds(j) },
		"--shares":                     func(j *Job) { j.SelfTraining = &SelfTraining{Shares: []float64{100}, Repeats: 1} },
		"fits networks":                func(j *Job) { j.SelfTraining = &SelfTraining{Shares: []float64{5}, Repeats: 1} },
		"gleaner label": func(j *Job) {
			j.Library = func(context.Context, bool, bool) (train.Data, []dataset.Example, error) {
				return train.Data{}, nil, nil
			}
		},
	} {
		j := sound
		j.Models = []string{svm}
		spoil(&j)
		results, log, err := output(t, j)
		if err == nil || !strings.Contains(err.Error(), want) || results != "" || strings.Contains(log, "fitting") {
			t.Errorf("got %v, want %q; the log is %q", err, want, log)
		}
	}
}
