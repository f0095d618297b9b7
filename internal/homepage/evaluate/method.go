package evaluate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/homepage/baseline"
	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/train"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

const (
	builtIn    = "built-in"
	svm        = "svm"
	coTraining = "co-training"
)

// verdict is what a method says of a page.
type verdict struct {
	homepage bool
	// score is higher for a likelier homepage. It is a probability if isProbability is set.
	score         float64
	isProbability bool
	kind          pagekind.Kind
	// missing means that the method says nothing.
	missing bool
}

// judge returns a verdict for each page of a set, or none if the set is not for it.
type judge func(set) ([]verdict, error)

// method is a row of the tables.
type method struct {
	name  string
	needs needs
	// check says, before any training, why a trial would fail.
	check   func(trial) error
	prepare func(context.Context, trial) (judge, error)
}

// needs says which data must be read, besides the pages to score.
type needs struct {
	training bool
	// everySource adds the faculty and AMiner sets, which the published methods do not learn from.
	everySource bool
	pool        bool
}

func (j Job) needs(methods []method) needs {
	all := needs{training: j.Export}
	for _, m := range methods {
		all = needs{all.training || m.needs.training, all.everySource || m.needs.everySource, all.pool || m.needs.pool}
	}
	return all
}

// of returns the part of the data that is needed.
func (n needs) of(data train.Data) train.Data {
	keep := func(e dataset.Example) bool {
		return n.everySource || e.Source != dataset.Faculty && e.Source != dataset.AMiner
	}
	part := train.Data{Train: dataset.Only(data.Train, keep), Dev: dataset.Only(data.Dev, keep)}
	if n.pool {
		part.Pool = data.Pool
	}
	return part
}

func (j Job) methods(ctx context.Context, w *workshop) ([]method, error) {
	var methods []method
	for _, name := range j.Models {
		m, err := j.methodNamed(ctx, w, name)
		if err != nil {
			return nil, err
		}
		methods = append(methods, m)
	}
	for _, flag := range j.Predictions {
		m, err := outsideMethod(flag)
		if err != nil {
			return nil, fmt.Errorf("--predictions %s: %w", flag, err)
		}
		if slices.ContainsFunc(methods, func(other method) bool { return other.name == m.name }) {
			return nil, fmt.Errorf("--predictions %s: the name %s is taken", flag, m.name)
		}
		methods = append(methods, m)
	}
	return methods, nil
}

func (j Job) methodNamed(ctx context.Context, w *workshop, name string) (method, error) {
	if name == svm || name == coTraining {
		return baselineMethod(w, name)
	}
	if options, err := train.Recipe(name); err == nil {
		return networkMethod(w, name, options)
	}

	file, err := homepage.Shipped(), error(nil)
	if name != builtIn {
		file, err = j.ReadModel(ctx, name)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return method{}, fmt.Errorf("--models: %q is neither a model file nor one of built-in, published, cnn-url, cnn-content, "+
			"cnn-combined, svm, co-training and combined; see gleaner evaluate --help", name)
	} else if err != nil {
		return method{}, fmt.Errorf("--models: %w", err)
	}
	if j.Folds != 0 {
		return method{}, fmt.Errorf("%s is already trained, so it cannot be cross-validated: "+
			"--models combined fits the recipe of the built-in model to each fold", name)
	}
	classify, err := w.judgeOf(name, file)
	return method{
		name:    name,
		check:   func(trial) error { return nil },
		prepare: func(context.Context, trial) (judge, error) { return classify, nil },
	}, err
}

// fittedMethod gives fit only the data that it needs.
func fittedMethod(w *workshop, name string, n needs, fit func(context.Context, train.Data) (judge, error)) method {
	n.training = true
	check := func(t trial) error {
		data := n.of(t.data)
		if n.pool && len(data.Pool) == 0 {
			return errors.New("it needs pages without labels: name WARC files with --pool")
		}
		return checkClasses(data.Train)
	}
	return method{name, n, check, func(ctx context.Context, t trial) (judge, error) {
		data := n.of(t.data)
		w.log.printf("%s: fitting to %d labelled pages, with a pool of %d", name, len(data.Train), len(data.Pool))
		return fit(ctx, data)
	}}
}

func checkClasses(examples []dataset.Example) error {
	if homepages := len(dataset.Only(examples, dataset.Example.Homepage)); homepages == 0 || homepages == len(examples) {
		return fmt.Errorf("it needs homepages and other pages to learn from, and %d of its %d training pages are homepages: "+
			"give it --web, --webkb or --replay with both", homepages, len(examples))
	}
	return nil
}

func networkMethod(w *workshop, name string, recipe train.Options) (method, error) {
	trainer, err := w.trainer(name, recipe)
	n := needs{everySource: !strings.HasPrefix(name, "cnn-"), pool: trainer.Options.Rounds > 0}
	return trainedMethod(w, name, trainer, n), err
}

func trainedMethod(w *workshop, name string, trainer train.Trainer, n needs) method {
	return fittedMethod(w, name, n, func(ctx context.Context, data train.Data) (judge, error) {
		file, err := trainer.Fit(ctx, data)
		if err != nil {
			return nil, err
		}
		return w.judgeOf(name, file)
	})
}

func baselineMethod(w *workshop, name string) (method, error) {
	dictionary, err := w.dictionary()
	if name == svm {
		return fittedMethod(w, name, needs{}, func(ctx context.Context, data train.Data) (judge, error) {
			model, err := baseline.FitSVM(ctx, data.Train, dictionary, w.Seed)
			return pageByPage(func(e dataset.Example) verdict {
				margin := model.Margin(e)
				return verdict{homepage: margin > 0, score: margin}
			}), err
		}), err
	}
	return fittedMethod(w, name, needs{pool: true}, func(ctx context.Context, data train.Data) (judge, error) {
		model, err := baseline.CoTrain(ctx, data.Train, data.Pool, dictionary, w.Seed)
		return pageByPage(func(e dataset.Example) verdict {
			p := model.Probability(e.Page)
			return verdict{homepage: p >= 0.5, score: p, isProbability: true}
		}), err
	}), err
}

func pageByPage(decide func(dataset.Example) verdict) judge {
	return func(s set) ([]verdict, error) {
		verdicts := make([]verdict, len(s.examples))
		for i, e := range s.examples {
			verdicts[i] = decide(e)
		}
		return verdicts, nil
	}
}
