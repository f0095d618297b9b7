package evaluate

import (
	"cmp"
	"fmt"

	"github.com/gomlx/gomlx/backends"

	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt"
	"github.com/gleaner-project/gleaner/internal/homepage/train"
	"github.com/gleaner-project/gleaner/internal/wordnet"
)

// Settings apply to every method that they concern.
type Settings struct {
	Seed int64
	// Steps, BatchSize and Threshold replace a network's own, unless they are 0.
	Steps, BatchSize int
	Threshold        float64
	// Rounds is the most rounds of a network's self-training.
	Rounds int
	// XLA is a name that pjrt.Host.Find takes, and WordNet a folder. Neither is opened unless a method needs it.
	XLA, WordNet string
}

// workshop holds what methods share, each part from its first use.
type workshop struct {
	Settings
	log     logger
	words   *wordnet.Dictionary
	backend backends.Backend
}

func (w *workshop) dictionary() (_ func(word string) bool, err error) {
	if w.words == nil {
		w.words, err = wordnet.Open(w.WordNet)
	}
	return w.words.Has, err
}

func (w *workshop) trainer(name string, o train.Options) (t train.Trainer, err error) {
	o.Seed, o.Rounds = w.Seed, w.Rounds
	o.Steps, o.BatchSize = cmp.Or(w.Steps, o.Steps), cmp.Or(w.BatchSize, o.BatchSize)
	if err := o.Validate(); err != nil {
		return t, err
	}
	if o.NeedsDictionary() {
		if t.Dictionary, err = w.dictionary(); err != nil {
			return t, err
		}
	}
	if w.backend == nil {
		plugin, err := pjrt.ThisHost().Find(w.XLA)
		if err != nil {
			return t, fmt.Errorf("%s is trained on XLA: %w", name, err)
		}
		if w.backend, err = pjrt.Load(plugin); err != nil {
			return t, err
		}
	}
	t.Backend, t.Options, t.Progress = w.backend, o, w.log.steps(name)
	return t, nil
}

// judgeOf runs a model file on the CPU, which holds nothing that needs closing.
func (w *workshop) judgeOf(name string, file []byte) (judge, error) {
	classifier, err := homepage.Load(file, homepage.Config{Model: name, Backend: "cpu", Threshold: w.Threshold})
	if err != nil {
		return nil, err
	}
	return func(s set) ([]verdict, error) {
		predictions, err := classifier.Classify(dataset.Pages(s.examples))
		verdicts := make([]verdict, len(predictions))
		for i, p := range predictions {
			verdicts[i] = verdict{homepage: p.Homepage, score: p.Probability, isProbability: true, kind: p.Kind}
		}
		return verdicts, err
	}, nil
}

func (w *workshop) close() {
	if w.backend != nil {
		w.backend.Finalize()
	}
}
