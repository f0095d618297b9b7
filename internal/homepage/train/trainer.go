package train

import (
	"context"

	"github.com/gomlx/gomlx/backends"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
)

// Data is what a model is made from.
type Data struct {
	Train []dataset.Example
	// Dev calibrates the probabilities, and chooses among rounds of self-training. It may be empty.
	Dev []dataset.Example
	// Pool is for self-training. Its labels, if any, are not read.
	Pool []dataset.Example
}

// Trainer fits models.
type Trainer struct {
	Backend backends.Backend
	Options Options
	// Dictionary says whether a word is in WordNet. Only the paper's URL branch needs it.
	Dictionary func(word string) bool
	// Progress, if not nil, is told of every step.
	Progress Progress
	// AfterRound, if not nil, is given the first teacher's file as round 0, and then each student's.
	AfterRound func(round int, file []byte)
}

// Recipe returns the options of a named network.
func Recipe(name string) (Options, error) {
	o := Defaults()
	var err error
	o.Branches, err = Branches(name)
	return o, err
}

// NeedsDictionary reports whether a Trainer with these options must have a Dictionary.
func (o Options) NeedsDictionary() bool { return false }

// Fit trains a model and returns its file.
func (t Trainer) Fit(ctx context.Context, data Data) ([]byte, error) {
	var examples []Example
	for _, e := range data.Train {
		examples = append(examples, Example{Page: e.Page, Homepage: e.Homepage(), Site: e.Site, Dated: e.Source == dataset.WebKB})
	}
	if t.Progress == nil {
		t.Progress = func(int, int, float32) {}
	}
	return Fit(ctx, t.Backend, examples, t.Options, t.Progress)
}
