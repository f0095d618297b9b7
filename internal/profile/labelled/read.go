// Package labelled reads the labelled pages that profile models are fitted to, and scores models on them.
package labelled

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/archive"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/profile"
)

// ReadWeb reads splits from a folder with profiles.jsonl (url, split, name, position, affiliation) and SPLIT-*.warc.gz.
func ReadWeb(dir string, splits ...string) ([]profile.Example, error) {
	var all []profile.Example
	for _, split := range splits {
		examples, err := readSplit(dir, split)
		if err != nil {
			return nil, fmt.Errorf("--web: %w", err)
		}
		all = append(all, examples...)
	}
	return all, nil
}

func readSplit(dir, split string) ([]profile.Example, error) {
	labels, path := map[string]profile.Example{}, filepath.Join(dir, "profiles.jsonl")
	err := readRows(path, func(row struct{ URL, Split, Name, Position, Affiliation string }) error {
		if row.URL == "" || !slices.Contains(profile.Positions(), row.Position) {
			return fmt.Errorf("a label needs a url, and one of these positions: %s", strings.Join(profile.Positions(), ", "))
		}
		if row.Split == split {
			labels[row.URL] = profile.Example{Source: profile.Web, Name: row.Name, Position: row.Position, Affiliation: row.Affiliation}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(labels) == 0 {
		return nil, fmt.Errorf("%s has no row of the split %q", path, split)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var examples []profile.Example
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, split+"-") && strings.HasSuffix(name, ".warc.gz") {
			found, err := takeLabelled(filepath.Join(dir, name), labels)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", filepath.Join(dir, name), err)
			}
			examples = append(examples, found...)
		}
	}
	if len(labels) > 0 {
		missing := slices.Min(slices.Collect(maps.Keys(labels)))
		return nil, fmt.Errorf("%s: %d labelled pages, such as %s, are in no %s-*.warc.gz", dir, len(labels), missing, split)
	}
	return examples, nil
}

// takeLabelled returns an archive's pages that have labels, and deletes those from labels.
func takeLabelled(path string, labels map[string]profile.Example) ([]profile.Example, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()

	var examples []profile.Example
	for record, err := range archive.Read(file) {
		if err != nil {
			return nil, err
		}
		if e, ok := labels[record.URL]; ok {
			if e.Page, err = page.ParseTree(record.URL, record.ContentType, record.Body); err != nil {
				return nil, err
			}
			delete(labels, record.URL)
			examples = append(examples, e)
		}
	}
	return examples, nil
}

// readRows calls use with each row of a JSON Lines file, which is gzipped if its name says so.
func readRows[Row any](path string, use func(Row) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()

	var text io.Reader = file
	if filepath.Ext(path) == ".gz" {
		if text, err = gzip.NewReader(file); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	decoder := json.NewDecoder(text)
	for number := 1; ; number++ {
		var row Row
		err := decoder.Decode(&row)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = use(row)
		}
		if err != nil {
			return fmt.Errorf("%s, row %d: %w", path, number, err)
		}
	}
}
