package dataset

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/gleaner-project/gleaner/internal/datafolder"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

const utf8HTML = "text/html; charset=utf-8"

// ReadWebKB reads one split from a folder with pages.jsonl.gz (url, split, html, label and, if known, source_label).
// Pages that did not come by HTTP are left out.
func ReadWebKB(dir, split string) ([]Example, error) {
	type row struct {
		URL, Split, HTML, Label string
		SourceLabel             string `json:"source_label"`
	}
	var examples []Example
	err := datafolder.Rows(filepath.Join(dir, "pages.jsonl.gz"), func(r row) error {
		if r.URL == "" || r.Label == "" {
			return errors.New("a page needs a url and a label")
		}
		if !strings.EqualFold(r.Split, split) || !strings.HasPrefix(r.URL, "http") {
			return nil
		}
		// WebKB's "other" holds the inner pages of people, courses and projects alike.
		kind := pagekind.NotHomepage
		switch {
		case kindNamed(r.Label) == pagekind.Homepage:
			kind = pagekind.Homepage
		case r.SourceLabel == "course":
			kind = pagekind.Course
		case r.SourceLabel == "project":
			kind = pagekind.Project
		case r.SourceLabel == "department":
			kind = pagekind.Other
		}
		e, err := New(WebKB, r.URL, utf8HTML, []byte(r.HTML), kind)
		examples = append(examples, e)
		return err
	})
	return examples, err
}
