package evaluate

import (
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"

	"github.com/gleaner-project/gleaner/internal/archive"
	"github.com/gleaner-project/gleaner/internal/content"
	"github.com/gleaner-project/gleaner/internal/datafolder"
	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
)

func (j Job) readPool(ctx context.Context) ([]dataset.Example, error) {
	paths := j.Pool
	if len(paths) == 0 && j.Folders.Web != "" {
		names, err := fs.Glob(os.DirFS(j.Folders.Web), "unlabelled-*.warc.gz")
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			paths = append(paths, filepath.Join(j.Folders.Web, name))
		}
	}
	var pool []dataset.Example
	for _, path := range paths {
		pages, err := readPages(ctx, path)
		if err != nil {
			return nil, fmt.Errorf("the pool: %w", err)
		}
		pool = append(pool, pages...)
	}
	return pool, nil
}

// readPages returns the HTML pages of a WARC file.
func readPages(ctx context.Context, path string) ([]dataset.Example, error) {
	var pages []dataset.Example
	err := datafolder.Records(path, func(record archive.Record) error {
		if record.Status == http.StatusOK && content.Sniff(record.ContentType, record.Body) == content.HTML {
			// A record whose URL is not of the web is no page.
			if e, err := dataset.New(dataset.Web, record.URL, record.ContentType, record.Body, ""); err == nil {
				pages = append(pages, e)
			}
		}
		return ctx.Err()
	})
	return pages, err
}
