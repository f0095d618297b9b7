// Package evaluate scores homepage classifiers side by side on labelled pages.
package evaluate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/train"
)

// Job is one run of `gleaner evaluate`. Its errors name that command's flags.
type Job struct {
	Folders dataset.Folders
	// Splits are scored. The default is dev; train, dev and test under Folds; and test under SelfTraining.
	Splits []string
	// Folds, if not 0, asks for cross-validation by site over Folders.Web.
	Folds int
	// Pool names WARC files of pages without labels. The default is the unlabelled split of Folders.Web.
	Pool []string
	// Library may be nil.
	Library Library

	// Models are names of methods, or of models that ReadModel finds. Nil is the job's default.
	Models    []string
	ReadModel func(ctx context.Context, name string) ([]byte, error)
	// Predictions are outside models' verdicts, as NAME=FILE.
	Predictions []string
	Settings

	// SelfTraining, if not nil, asks for that experiment in place of a comparison.
	SelfTraining *SelfTraining
	// Export asks for the pages, to fit an outside model to, in place of scores.
	Export bool

	// Errors is how many of the worst false positives, and of the worst false negatives, are listed.
	Errors int
	// Results gets tables, or JSON Lines if JSON is set. Log gets the progress.
	JSON         bool
	Results, Log io.Writer
}

// Library returns a library's own pages. It may leave out the labelled pages to fit to, and the pool, unless asked.
type Library func(ctx context.Context, fit, pool bool) (data train.Data, heldOut []dataset.Example, err error)

// Run does the job. What can be found wrong beforehand is reported before training starts.
func (j Job) Run(ctx context.Context) error {
	j.setDefaults()
	if err := j.validate(); err != nil {
		return err
	}
	w := &workshop{Settings: j.Settings, log: logger{j.Log}}
	defer w.close()
	if j.SelfTraining != nil {
		return j.selfTrain(ctx, w)
	}
	methods, err := j.methods(ctx, w)
	if err != nil {
		return err
	}
	trials, err := j.trials(ctx, j.needs(methods))
	if err != nil {
		return err
	}
	for _, m := range methods {
		for _, t := range trials {
			if err := m.check(t); err != nil {
				return fmt.Errorf("%s: %w", m.name, err)
			}
		}
	}
	if j.Export {
		dictionary, err := w.dictionary()
		if err != nil {
			return err
		}
		return export(j.Results, trials, dictionary)
	}
	return j.compare(ctx, methods, trials)
}

func (j *Job) setDefaults() {
	if j.Splits = distinct(j.Splits); len(j.Splits) == 0 {
		j.Splits = []string{"dev"}
		if j.Folds != 0 {
			j.Splits = []string{"train", "dev", "test"}
		} else if j.SelfTraining != nil {
			j.Splits = []string{"test"} // Dev chooses the round, so it could never show harm.
		}
	}
	switch {
	case j.Models != nil:
	case j.SelfTraining != nil:
		j.Models = []string{"cnn-combined"}
	case j.Folds == 0 || len(j.Predictions) == 0 && !j.Export:
		j.Models = []string{builtIn}
	}
	var models []string
	for _, name := range distinct(j.Models) {
		if name == "published" {
			models = append(models, "cnn-url", "cnn-content", "cnn-combined", svm, coTraining)
		} else {
			models = append(models, name)
		}
	}
	j.Models = distinct(models)
}

func (j Job) validate() error {
	switch {
	case j.SelfTraining != nil && j.Folders.WebKB == "":
		return errors.New("--self-training needs --webkb, whose labels it hides")
	case j.SelfTraining != nil && (j.Folds != 0 || j.Export || j.Library != nil || len(j.Predictions)+len(j.Pool) > 0):
		return errors.New("--self-training is an experiment on WebKB alone: leave out --folds, --export, --replay, --predictions and --pool")
	case j.Folds != 0 && j.Folders.Web == "":
		return errors.New("--folds needs --web, whose sites it holds out")
	case j.Folds != 0 && j.Library != nil:
		return errors.New("--folds scores only the sites of --web: leave out --replay")
	case j.Folds < 0 || j.Folds == 1:
		return fmt.Errorf("cross-validation needs at least 2 folds, not %d", j.Folds)
	case j.Folders.Web+j.Folders.WebKB+j.Folders.Faculty == "" && j.Library == nil:
		return errors.New("name the labelled pages to score with --web, --webkb, --faculty or --replay")
	case len(j.Models)+len(j.Predictions) == 0 && !j.Export:
		return errors.New("name a model to score with --models or --predictions")
	case !(j.Threshold >= 0 && j.Threshold <= 1):
		return fmt.Errorf("--threshold is a probability, from 0 to 1, not %v", j.Threshold)
	}
	return nil
}

// compare prints each method's JSON as soon as it is known, and the tables of those that finished even if one fails.
func (j Job) compare(ctx context.Context, methods []method, trials []trial) (err error) {
	var all []result
	if !j.JSON {
		defer func() { err = errors.Join(err, writeTables(j.Results, all)) }()
	}
	log := logger{j.Log}
	for _, m := range methods {
		results, err := j.score(ctx, m, trials)
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		for _, r := range results {
			log.printf("%s on %s, %s: %s", r.Method, r.Data, r.splitName(), r.summary())
		}
		all = append(all, results...)
		if j.JSON {
			if err := writeLines(j.Results, results...); err != nil {
				return err
			}
		}
	}
	return nil
}

// score pools a method's verdicts over the trials, which all have the same sets in the same order.
func (j Job) score(ctx context.Context, m method, trials []trial) ([]result, error) {
	outcomes := make([][]outcome, len(trials[0].sets))
	for _, t := range trials {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		judge, err := m.prepare(ctx, t)
		if err != nil {
			return nil, err
		}
		for i, s := range t.sets {
			verdicts, err := judge(s)
			if err != nil {
				return nil, err
			}
			for page, v := range verdicts {
				outcomes[i] = append(outcomes[i], outcome{s.examples[page], v})
			}
		}
		if j.Folds != 0 && m.needs.training {
			logger{j.Log}.printf("%s: %s so far, after fold %d of %d", m.name, measure(outcomes[0], false, 0).summary(), t.fold, j.Folds)
		}
	}
	var results []result
	namesKinds := slices.ContainsFunc(outcomes, func(o []outcome) bool { return slices.ContainsFunc(o, outcome.namesKind) })
	for i, s := range trials[0].sets {
		if len(outcomes[i]) > 0 {
			r := measure(outcomes[i], namesKinds, j.Errors)
			r.Method, r.Data, r.Split, r.Folds = m.name, s.name, s.split, j.Folds
			results = append(results, r)
		}
	}
	return results, nil
}
