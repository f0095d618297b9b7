package evaluate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/train"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// The sets that are not just a source's pages.
const (
	webUnderTilde  = "web-tilde"
	webUnderPeople = "web-people"
	biographies    = "faculty-biographies"
	directories    = "faculty-directories"
)

// trial is data to fit a method to, and the pages that it is then scored on.
type trial struct {
	// fold counts from 1, and is 0 without cross-validation.
	fold int
	data train.Data
	sets []set
}

// set is pages that are scored together.
type set struct {
	name, split string
	examples    []dataset.Example
	// unmoved holds the same pages where the data has them.
	unmoved []dataset.Example
}

func newSet(name, split string, examples []dataset.Example) set {
	return set{name, split, examples, examples}
}

func isMoved(setName string) bool { return setName == webUnderTilde || setName == webUnderPeople }

// webSets returns today's pages in place, and as if their sites were folders on a university's server.
func webSets(split string, examples []dataset.Example) ([]set, error) {
	sets := []set{newSet(string(dataset.Web), split, examples)}
	for _, place := range []struct{ name, base string }{
		{webUnderTilde, "https://cs.example.edu/~%s/"},
		{webUnderPeople, "https://www.example.edu/people/%s"},
	} {
		s := set{name: place.name, split: split, unmoved: examples}
		for _, e := range examples {
			moved, err := e.Moved(fmt.Sprintf(place.base, e.SiteName()))
			if err != nil {
				return nil, err
			}
			s.examples = append(s.examples, moved)
		}
		sets = append(sets, s)
	}
	return sets, nil
}

// trials reads the data. There is one trial, or one for each fold.
func (j Job) trials(ctx context.Context, n needs) ([]trial, error) {
	logger{j.Log}.printf("Reading the pages")
	data, err := j.trainingData(ctx, n)
	if err != nil {
		return nil, err
	}
	var heldOut []dataset.Example
	if j.Library != nil {
		var own train.Data
		if own, heldOut, err = j.Library(ctx, n.training, n.pool); err != nil {
			return nil, err
		}
		data = train.Data{Train: slices.Concat(data.Train, own.Train), Dev: slices.Concat(data.Dev, own.Dev), Pool: slices.Concat(data.Pool, own.Pool)}
	}
	if j.Folds != 0 {
		return j.foldTrials(data)
	}

	t := trial{data: data}
	if t.sets, err = j.scoredSets(n); err != nil {
		return nil, err
	}
	if j.Library != nil {
		if len(heldOut) == 0 {
			return nil, errors.New("--replay: no labelled page is held out; label pages of more sites with gleaner label, which holds out one site in five")
		}
		t.sets = append(t.sets, newSet(string(dataset.Crawl), "held-out", heldOut))
	}
	return []trial{t}, nil
}

// trainingData leaves out the pages of --web if they are to be dealt into folds.
func (j Job) trainingData(ctx context.Context, n needs) (data train.Data, err error) {
	if !n.training {
		return data, nil
	}
	folders := j.Folders
	if !n.everySource {
		folders.Faculty, folders.AMiner = "", ""
	}
	if j.Folds != 0 {
		folders.Web = ""
	}
	if data.Train, err = folders.Read("train"); err != nil {
		return data, err
	}
	if data.Dev, err = folders.Read("dev"); err != nil {
		return data, err
	}
	if n.pool {
		data.Pool, err = j.readPool(ctx)
	}
	return data, err
}

func (j Job) scoredSets(n needs) ([]set, error) {
	folders := j.Folders
	if folders.AMiner = ""; folders == (dataset.Folders{}) {
		return nil, nil
	}
	var sets []set
	for _, split := range j.Splits {
		examples, err := readSplit(folders, split)
		if err != nil {
			return nil, err
		}
		if split == "train" && n.training {
			logger{j.Log}.printf("The train split flatters the methods that are fitted to it; --folds does not")
		}
		web, err := webSets(split, dataset.From(dataset.Web, examples))
		if err != nil {
			return nil, err
		}
		// The other negatives of the faculty set were never checked, so they are not scored.
		faculty := dataset.From(dataset.Faculty, examples)
		sets = append(append(sets, web...),
			newSet(string(dataset.WebKB), split, dataset.From(dataset.WebKB, examples)),
			newSet(biographies, split, dataset.Only(faculty, dataset.Example.Homepage)),
			newSet(directories, split, dataset.Only(faculty, func(e dataset.Example) bool { return e.Kind == pagekind.Directory })))
	}
	return slices.DeleteFunc(sets, func(s set) bool { return len(s.examples) == 0 }), nil
}

var errEmptySplit = errors.New("has no labelled pages")

func readSplit(folders dataset.Folders, split string) ([]dataset.Example, error) {
	examples, err := folders.Read(split)
	if err == nil && len(examples) == 0 {
		err = fmt.Errorf("the split %q %w: name others with --split, such as dev or test", split, errEmptySplit)
	}
	return examples, err
}

func (j Job) foldTrials(others train.Data) ([]trial, error) {
	var web []dataset.Example
	for _, split := range j.Splits {
		examples, err := readSplit(dataset.Folders{Web: j.Folders.Web}, split)
		if err != nil {
			return nil, err
		}
		web = append(web, examples...)
	}
	return crossValidation(web, others, strings.Join(j.Splits, "+"), j.Folds, j.Seed)
}
