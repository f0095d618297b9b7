// Package labelled reads the labelled pages that profile models are fitted to, and scores models on them.
package labelled

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/archive"
	"github.com/gleaner-project/gleaner/internal/datafolder"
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
	err := datafolder.Rows(path, func(row struct{ URL, Split, Name, Position, Affiliation string }) error {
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
	return datafolder.Pages(dir, split, labels, func(record archive.Record, e profile.Example) (_ profile.Example, err error) {
		e.Page, err = page.ParseTree(record.URL, record.ContentType, record.Body)
		return e, err
	})
}
