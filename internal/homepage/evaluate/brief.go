package evaluate

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/score"
	"github.com/gleaner-project/gleaner/internal/homepage/train"
)

// Brief prints the few figures that `gleaner train` gives, as JSON Lines.
type Brief struct {
	Folders      dataset.Folders
	Results, Log io.Writer
}

// Score prints a model's figures on some splits.
func (b Brief) Score(ctx context.Context, file []byte, splits []string) error {
	w := &workshop{}
	m := method{prepare: func(context.Context, trial) (judge, error) { return w.judgeOf("the new model", file) }}
	folders := dataset.Folders{Web: b.Folders.Web, WebKB: b.Folders.WebKB}
	for _, split := range splits {
		j := Job{Folders: folders, Splits: []string{split}, Log: b.Log}
		sets, err := j.scoredSets(needs{})
		if errors.Is(err, errEmptySplit) {
			logger{b.Log}.printf("The split %q has no pages to score", split)
			continue
		} else if err != nil {
			return err
		}
		if err := b.print(ctx, j, m, []trial{{sets: sets}}, split); err != nil {
			return err
		}
	}
	return nil
}

// CrossValidate prints a trainer's figures over folds of the train and dev splits of Folders.Web.
func (b Brief) CrossValidate(ctx context.Context, trainer train.Trainer, folds int) error {
	j := Job{Folders: b.Folders, Folds: folds, Log: b.Log, Splits: []string{"train", "dev"}, Models: []string{"the network"}}
	j.Seed = trainer.Options.Seed
	if err := j.validate(); err != nil {
		return err
	}
	w := &workshop{log: logger{b.Log}}
	trainer.Progress = w.log.steps(j.Models[0])
	m := trainedMethod(w, j.Models[0], trainer, needs{everySource: true})
	trials, err := j.trials(ctx, m.needs)
	if err != nil {
		return err
	}
	return b.print(ctx, j, m, trials, "folds")
}

func (b Brief) print(ctx context.Context, j Job, m method, trials []trial, split string) error {
	type line struct {
		Data  string `json:"data"`
		Split string `json:"split"`
		score.Counts
		Precision float64 `json:"precision"`
		Recall    float64 `json:"recall"`
		F1        float64 `json:"f1"`
	}
	names := map[string]string{"web": "web", webUnderTilde: "web-moved", "webkb": "webkb"}
	round := func(x float64) float64 { return math.Round(1000*x) / 1000 }
	results, err := j.score(ctx, m, trials)
	for _, r := range results {
		if c := r.Counts; names[r.Data] != "" && err == nil {
			err = json.NewEncoder(b.Results).Encode(line{names[r.Data], split, c, round(c.Precision()), round(c.Recall()), round(c.F1())})
		}
	}
	return err
}
