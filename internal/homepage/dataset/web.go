package dataset

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/archive"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// ReadWeb reads one split from a folder with pages.jsonl (url, split, kind) and SPLIT-*.warc.gz files.
// Pages without a label are left out, and a kind that Gleaner does not name is just no homepage.
func ReadWeb(dir, split string) ([]Example, error) {
	kinds := map[string]pagekind.Kind{}
	err := readRows(filepath.Join(dir, "pages.jsonl"), func(row struct{ URL, Split, Kind string }) error {
		if row.URL == "" || row.Kind == "" {
			return errors.New("a label needs a url and a kind")
		}
		if strings.EqualFold(row.Split, split) {
			kinds[row.URL] = kindNamed(row.Kind)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var examples []Example
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, split+"-") && strings.HasSuffix(name, ".warc.gz") {
			found, err := takeLabelled(filepath.Join(dir, name), kinds)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", filepath.Join(dir, name), err)
			}
			examples = append(examples, found...)
		}
	}
	if len(kinds) > 0 {
		missing := slices.Min(slices.Collect(maps.Keys(kinds)))
		return nil, fmt.Errorf("%s: %d labelled pages, such as %s, are in no %s-*.warc.gz", dir, len(kinds), missing, split)
	}
	return examples, nil
}

func kindNamed(name string) pagekind.Kind {
	if kind := pagekind.Kind(strings.ToLower(strings.TrimSpace(name))); slices.Contains(pagekind.All(), kind) {
		return kind
	}
	return pagekind.NotHomepage
}

// takeLabelled returns an archive's pages that have a kind, and deletes those from kinds.
func takeLabelled(path string, kinds map[string]pagekind.Kind) ([]Example, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()

	var examples []Example
	for record, err := range archive.Read(file) {
		if err != nil {
			return nil, err
		}
		kind, ok := kinds[record.URL]
		if !ok {
			continue
		}
		delete(kinds, record.URL)
		e, err := New(Web, record.URL, record.ContentType, record.Body, kind)
		if err != nil {
			return nil, err
		}
		examples = append(examples, e)
	}
	return examples, nil
}
