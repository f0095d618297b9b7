package datafolder

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/archive"
)

// Pages finds the first record of each labelled URL in a folder's SPLIT-*.warc.gz files, and returns what join makes
// of it and its label, in the archives' order. A label without a record is an error.
func Pages[Label, Example any](dir, split string, labels map[string]Label, join func(archive.Record, Label) (Example, error)) ([]Example, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	left := maps.Clone(labels)
	var examples []Example
	take := func(record archive.Record) error {
		label, ok := left[record.URL]
		if !ok {
			return nil
		}
		delete(left, record.URL)
		e, err := join(record, label)
		examples = append(examples, e)
		return err
	}
	for _, entry := range entries {
		if name := entry.Name(); len(left) > 0 && strings.HasPrefix(name, split+"-") && strings.HasSuffix(name, ".warc.gz") {
			if err := Records(filepath.Join(dir, name), take); err != nil {
				return nil, err
			}
		}
	}
	if len(left) > 0 {
		missing := slices.Min(slices.Collect(maps.Keys(left)))
		return nil, fmt.Errorf("%s: %d labelled pages, such as %s, are in no %s-*.warc.gz", dir, len(left), missing, split)
	}
	return examples, nil
}

// Records calls use with each record of a WARC file.
func Records(path string, use func(archive.Record) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	for record, err := range archive.Read(file) {
		if err == nil {
			err = use(record)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}
