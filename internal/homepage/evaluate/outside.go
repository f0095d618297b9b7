package evaluate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/datafolder"
	"github.com/gleaner-project/gleaner/internal/homepage/baseline"
	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
)

// pageKey ties an outside model's prediction to the exported page that it is about.
type pageKey struct {
	// Source is the page's URL in the data, even if it has been moved.
	Source string `json:"source"`
	// Moved names the set of a moved page.
	Moved string `json:"moved,omitempty"`
	Fold  int    `json:"fold,omitempty"`
}

func (s set) key(page, fold int) pageKey {
	key := pageKey{Source: s.unmoved[page].Page.URL, Fold: fold}
	if isMoved(s.name) {
		key.Moved = s.name
	}
	return key
}

type exportedPage struct {
	pageKey
	// Use is "train" or "score". Only the first has a label.
	Use          string   `json:"use"`
	Homepage     *bool    `json:"homepage,omitempty"`
	URL          string   `json:"url"`
	URLWords     []string `json:"url_words"`
	ContentWords []string `json:"content_words"`
}

// export writes each trial's pages as the published methods get them.
func export(w io.Writer, trials []trial, dictionary baseline.Dictionary) error {
	write := func(e dataset.Example, row exportedPage) error {
		row.URL = e.Page.URL
		row.URLWords = append([]string{}, baseline.URLWords(e.Page.URL, dictionary)...) // Empty, and not null.
		row.ContentWords = append([]string{}, baseline.ContentWords(e.Page)...)
		return writeLines(w, row)
	}
	for _, t := range trials {
		for _, e := range (needs{}).of(t.data).Train {
			key := pageKey{Source: e.Page.URL, Fold: t.fold}
			if err := write(e, exportedPage{pageKey: key, Use: "train", Homepage: new(e.Homepage())}); err != nil {
				return err
			}
		}
		for _, s := range t.sets {
			for i, e := range s.examples {
				if err := write(e, exportedPage{pageKey: s.key(i, t.fold), Use: "score"}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// predictions are the verdicts of an outside model.
type predictions map[pageKey]verdict

func outsideMethod(flag string) (method, error) {
	name, path, _ := strings.Cut(flag, "=")
	if name == "" || path == "" {
		return method{}, errors.New("give a name and a file, as in forest=predictions.jsonl")
	}
	p, err := readPredictions(path)
	return method{name: name, check: p.check, prepare: func(_ context.Context, t trial) (judge, error) {
		return func(s set) ([]verdict, error) {
			// Not every model can be asked about moved pages.
			if isMoved(s.name) && !p.hasMoved(s.name) {
				return nil, nil
			}
			return p.on(s, t.fold), nil
		}, nil
	}}, err
}

func readPredictions(path string) (predictions, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()

	type row struct {
		pageKey
		Homepage    *bool
		Probability *float64
	}
	p := predictions{}
	return p, datafolder.Decode(file, func(r row) error {
		var v verdict
		if r.Probability != nil {
			v = verdict{homepage: *r.Probability >= 0.5, score: *r.Probability, isProbability: true}
		}
		switch {
		case r.Source == "":
			return errors.New("a prediction needs a source, which is the URL of its page")
		case v.score < 0 || v.score > 1:
			return fmt.Errorf("a probability is from 0 to 1, not %v", v.score)
		case r.Homepage != nil:
			v.homepage = *r.Homepage
		case r.Probability == nil:
			return nil // gleaner inspect lists documents too.
		}
		p[r.pageKey] = v
		return nil
	})
}

func (p predictions) on(s set, fold int) []verdict {
	verdicts := make([]verdict, len(s.examples))
	for i := range verdicts {
		v, found := p[s.key(i, fold)]
		v.missing = !found
		verdicts[i] = v
	}
	return verdicts
}

func (p predictions) hasMoved(setName string) bool {
	for key := range p {
		if key.Moved == setName {
			return true
		}
	}
	return false
}

// check refuses a file that is about other pages altogether.
func (p predictions) check(t trial) error {
	for _, s := range t.sets {
		if slices.ContainsFunc(p.on(s, t.fold), func(v verdict) bool { return !v.missing }) {
			return nil
		}
	}
	if t.fold != 0 {
		return fmt.Errorf("no prediction is for fold %d: each needs the source and fold that --export gives with the same --folds, --split and --seed", t.fold)
	}
	return errors.New("no prediction is for a scored page: each needs a homepage or a probability, and as its source the URL of a page in --split")
}
