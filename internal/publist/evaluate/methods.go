// Package evaluate fits and compares the methods that find publication strings.
package evaluate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/gomlx/gomlx/backends"

	"github.com/gleaner-project/gleaner/internal/citation"
	"github.com/gleaner-project/gleaner/internal/modelfile"
	"github.com/gleaner-project/gleaner/internal/publist"
	"github.com/gleaner-project/gleaner/internal/publist/pubse"
)

// The methods. BuiltIn is the shipped model, or its method where one is fitted.
const (
	BuiltIn  = "built-in"
	LineOnly = "line-only"
	PubSE    = "pubse"
)

// Lab has the data that methods are fitted to and scored on.
type Lab struct {
	// Web is a folder of labelled pages. Citations, a folder of labelled references, may be empty.
	Web, Citations string
	Seed           uint64
	// Backend is called if PubSE is needed, and returns the same backend each time.
	Backend func() (backends.Backend, error)
	Log     io.Writer
}

// pages are those with labels, and those that are taken to have no list.
type pages struct{ labelled, listless []publist.Example }

func (p pages) all() []publist.Example { return slices.Concat(p.labelled, p.listless) }

func (l Lab) read(splits ...string) (p pages, err error) {
	for _, split := range splits {
		labelled, err := publist.ReadWeb(l.Web, split)
		if err != nil {
			return p, err
		}
		listless, err := publist.ReadListless(l.Web, split)
		if err != nil {
			return p, err
		}
		p = pages{append(p.labelled, labelled...), append(p.listless, listless...)}
	}
	if len(p.labelled) == 0 {
		return p, fmt.Errorf("publications.jsonl in %s has no page of the split %q", l.Web, splits[0])
	}
	for _, e := range p.labelled {
		for _, g := range e.Gold {
			if g.Empty() {
				l.logf("%s does not have its labelled string %.80q", e.Tree.URL, g.Text)
			}
		}
	}
	return p, nil
}

func (l Lab) logf(format string, args ...any) { _, _ = fmt.Fprintf(l.Log, format+"\n", args...) }

// Train fits BuiltIn or PubSE to the train split, and returns the model's file.
func (l Lab) Train(ctx context.Context, method string) ([]byte, error) {
	if method != BuiltIn && method != PubSE {
		return nil, fmt.Errorf("--method is %s or %s, not %q", BuiltIn, PubSE, method)
	}
	train, err := l.read("train")
	if err != nil {
		return nil, err
	}
	if method == BuiltIn {
		return l.trainFinder(ctx, train)
	}
	model, err := l.fitPubSE(ctx, train, true)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	return model.Marshal()
}

// fit fits a method. With tune, PubSE keeps the epoch that does best on the dev split.
func (l Lab) fit(ctx context.Context, method string, train pages, tune bool) (publist.Method, error) {
	switch method {
	case LineOnly:
		l.logf("Fitting %s to %d pages.", method, len(train.all()))
		return publist.FitLineOnly(ctx, train.all(), l.Seed)
	case PubSE:
		return l.fitPubSE(ctx, train, tune)
	default:
		file, err := l.trainFinder(ctx, train)
		if err != nil {
			return nil, err
		}
		return publist.Load(file)
	}
}

func (l Lab) trainFinder(ctx context.Context, train pages) (file []byte, err error) {
	o := publist.Options{Seed: l.Seed}
	if l.Citations != "" {
		if o.References, err = citation.ReadLabelled(l.Citations, "train"); err != nil {
			return nil, err
		}
	} else {
		l.logf("Without --citations there are no synthetic lists, and the model will know fewer layouts.")
	}
	l.logf("Fitting to %d labelled pages and %d without a list.", len(train.labelled), len(train.listless))
	return publist.Train(ctx, train.all(), o)
}

func (l Lab) fitPubSE(ctx context.Context, train pages, tune bool) (*pubse.Model, error) {
	backend, err := l.Backend()
	if err != nil {
		return nil, err
	}
	var dev []publist.Example
	if tune {
		if dev, err = publist.ReadWeb(l.Web, "dev"); err != nil {
			return nil, err
		}
	}
	o := pubse.Defaults()
	o.Seed = l.Seed
	l.logf("Fitting %s to %d pages.", PubSE, len(train.labelled))
	return pubse.Fit(ctx, backend, train.labelled, dev, o, func(line string) { l.logf("%s", line) })
}

// open returns a model by its name in --models.
func (l Lab) open(ctx context.Context, name string) (publist.Method, error) {
	switch name {
	case BuiltIn:
		return publist.Open("")
	case LineOnly, PubSE:
		train, err := l.read("train")
		if err != nil {
			return nil, err
		}
		return l.fit(ctx, name, train, true)
	}
	file, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	if _, _, err := modelfile.Open(file, pubse.Task, anyFormat, &struct{}{}); err != nil {
		return publist.Open(name)
	}
	backend, err := l.Backend()
	if err != nil {
		return nil, err
	}
	return pubse.Load(backend, file)
}

// anyFormat leaves it to a model's own reader to refuse a format.
const anyFormat = 1 << 30

// checkNames refuses a mistake in --models before any time is spent on the models before it.
func checkNames(names []string, folds int) error {
	if len(names) == 0 {
		return errors.New("--models names no model")
	}
	for _, name := range names {
		if name == BuiltIn || name == LineOnly || name == PubSE {
			continue
		}
		if _, err := os.Stat(name); err != nil {
			return fmt.Errorf("a model is %s, %s, %s or a file: %w", BuiltIn, LineOnly, PubSE, err)
		}
		if folds > 0 {
			return fmt.Errorf("--folds fits each method anew, so it cannot score the file %s", name)
		}
	}
	return nil
}
