package dataset

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/archive"
	"github.com/gleaner-project/gleaner/internal/datafolder"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// ReadWeb reads one split from a folder with pages.jsonl (url, split, kind) and SPLIT-*.warc.gz files.
// Pages without a label are left out, and a kind that Gleaner does not name is just no homepage.
func ReadWeb(dir, split string) ([]Example, error) {
	kinds := map[string]pagekind.Kind{}
	err := datafolder.Rows(filepath.Join(dir, "pages.jsonl"), func(row struct{ URL, Split, Kind string }) error {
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
	return datafolder.Pages(dir, split, kinds, func(record archive.Record, kind pagekind.Kind) (Example, error) {
		return New(Web, record.URL, record.ContentType, record.Body, kind)
	})
}

func kindNamed(name string) pagekind.Kind {
	if kind := pagekind.Kind(strings.ToLower(strings.TrimSpace(name))); slices.Contains(pagekind.All(), kind) {
		return kind
	}
	return pagekind.NotHomepage
}
