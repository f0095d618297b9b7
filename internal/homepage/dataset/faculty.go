package dataset

import (
	"path/filepath"
	"strings"

	"github.com/gleaner-project/gleaner/internal/datafolder"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// textRow is a row of the faculty and AMiner files. It has a URL, and text or HTML or neither.
type textRow struct{ URL, Split, Label, Group, Text, HTML string }

// ReadFaculty reads one split from a folder with bios.jsonl.gz and crawl-negatives.jsonl.gz, which have
// text alone, and directories.jsonl.gz, which has HTML.
func ReadFaculty(dir, split string) ([]Example, error) {
	var examples []Example
	for _, file := range []struct {
		name string
		kind pagekind.Kind
	}{{"bios", pagekind.Homepage}, {"crawl-negatives", pagekind.NotHomepage}, {"directories", pagekind.Directory}} {
		err := datafolder.Rows(filepath.Join(dir, file.name+".jsonl.gz"), func(r textRow) (err error) {
			if !strings.EqualFold(r.Split, split) {
				return nil
			}
			e := Example{Page: &page.Page{URL: r.URL, Text: r.Text}, Kind: file.kind, Source: Faculty}
			if r.HTML != "" {
				e, err = New(Faculty, r.URL, utf8HTML, []byte(r.HTML), file.kind)
			}
			e.Site = r.Group
			examples = append(examples, e)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return examples, nil
}

// ReadAMiner reads one split from a folder with urls.jsonl.gz. Its pages have nothing but a URL.
func ReadAMiner(dir, split string) ([]Example, error) {
	var examples []Example
	err := datafolder.Rows(filepath.Join(dir, "urls.jsonl.gz"), func(r textRow) error {
		if strings.EqualFold(r.Split, split) {
			kind := pagekind.NotHomepage
			if kindNamed(r.Label) == pagekind.Homepage {
				kind = pagekind.Homepage
			}
			examples = append(examples, Example{Page: &page.Page{URL: r.URL}, Kind: kind, Site: r.Group, Source: AMiner})
		}
		return nil
	})
	return examples, err
}
