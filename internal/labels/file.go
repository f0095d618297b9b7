package labels

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/audit"
	"github.com/gleaner-project/gleaner/internal/lists"
	"github.com/gleaner-project/gleaner/internal/pagekind"
	"github.com/gleaner-project/gleaner/internal/weburl"
)

// maxFaults is how many bad rows an error names.
const maxFaults = 20

// The headers of each column, the surest first. "homepage" heads addresses in one file, and yes or no in another.
// Beside a model's kind, a person's label is the one that counts.
var (
	urlHeaders = []*regexp.Regexp{
		regexp.MustCompile(`^(page)?(urls?|uri)$`),
		regexp.MustCompile(`^(page|web|homepage|website|site)?(address|links?|url)$`),
		regexp.MustCompile(`^((web)?(page|site)|homepage)s?$`),
	}
	kindHeaders = []*regexp.Regexp{
		regexp.MustCompile(`^(page)?labels?$`),
		regexp.MustCompile(`^(page)?kinds?(ofpage)?$`),
		regexp.MustCompile(`^(page)?(type|class|category)(ofpage)?$`),
		regexp.MustCompile(`^(is|isa|isita)?homepage$`),
	}
)

// File is what a file of labels holds.
type File struct {
	// Labels has one for each page.
	Labels []Label
	// Column is the header of the labels, or empty if the file has none.
	Column string
	// Blank counts the rows that have no label.
	Blank int
}

// ReadFile reads a spreadsheet's export or JSON, from standard input if path is "-". Rows whose "audit" column is
// filled, as in a sheet from gleaner audit, are audit labels. If any row is bad, the error names it.
func ReadFile(path string) (File, error) {
	table, err := lists.ReadTable(path, func(header []string) bool {
		_, err := findColumns(header)
		return !errors.Is(err, errNoColumns)
	})
	if err != nil {
		return File{}, err
	}
	layout, err := layoutOf(table)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", table.Name, err)
	}
	r := fileReader{columns: layout, seen: map[string]place{}}
	if table.Header != nil {
		r.file.Column = table.Header[layout.kind]
	}
	var faults []error
	for _, row := range table.Rows {
		if err := r.add(row); err != nil {
			faults = append(faults, &lists.RowError{File: table.Name, Line: row.Line, Cause: err})
		}
	}
	switch {
	case len(faults) > maxFaults:
		return File{}, errors.Join(append(faults[:maxFaults], fmt.Errorf("and %d more bad rows", len(faults)-maxFaults))...)
	case len(faults) > 0:
		return File{}, errors.Join(faults...)
	case len(r.file.Labels) == 0:
		return File{}, fmt.Errorf("%s: no row has a label: fill in the column %q, and save the file", table.Name, cmp.Or(r.file.Column, "kind"))
	}
	return r.file, nil
}

// columns says where a row's values are. One that is absent is -1.
type columns struct {
	url, kind, audit int
	// headless rows are a URL and then the label, which a space as the separator may have cut up.
	headless bool
}

var errNoColumns = errors.New(`cannot find the URLs and their labels: head those columns "url" and "kind", or use these keys in JSON`)

func layoutOf(table lists.Table) (columns, error) {
	if table.Header != nil {
		return findColumns(table.Header)
	}
	if len(table.Rows) == 0 {
		return columns{}, errors.New("it is empty")
	}
	if _, err := lists.CleanURL(table.Rows[0].Cell(0)); err != nil {
		return columns{}, fmt.Errorf("line %d: %w", table.Rows[0].Line, errNoColumns)
	}
	return columns{url: 0, kind: 1, audit: -1, headless: true}, nil
}

func findColumns(header []string) (columns, error) {
	url, urlErr := findColumn(header, urlHeaders, -1)
	kind, kindErr := findColumn(header, kindHeaders, url)
	if url < 0 || kind < 0 {
		return columns{}, errNoColumns
	}
	return columns{url: url, kind: kind, audit: slices.Index(header, "audit")}, cmp.Or(urlErr, kindErr)
}

func findColumn(header []string, patterns []*regexp.Regexp, taken int) (int, error) {
	for _, pattern := range patterns {
		var found []int
		for i, cell := range header {
			if i != taken && pattern.MatchString(cell) {
				found = append(found, i)
			}
		}
		if len(found) > 1 {
			return found[0], fmt.Errorf("either of the columns %q and %q could be meant: rename or remove one", header[found[0]], header[found[1]])
		} else if len(found) == 1 {
			return found[0], nil
		}
	}
	return -1, nil
}

type fileReader struct {
	columns
	file File
	seen map[string]place
}

// place is where a page's first label is, in the file and in File.Labels.
type place struct{ line, index int }

func (r *fileReader) add(row lists.Row) error {
	if row.Err != nil {
		return row.Err
	}
	word := row.Cell(r.kind)
	if r.headless && len(row.Cells) > r.kind {
		word = strings.TrimSpace(strings.Join(row.Cells[r.kind:], " "))
	}
	if isBlank(word) {
		r.file.Blank++
		return nil
	}
	label, err := Parse(row.Cell(r.url), word)
	if err != nil {
		return err
	}
	label.Audit = marksAudit(row.Cell(r.audit))
	// A sheet has the URL as it was fetched, which cleaning could change: a careless link leaves "&amp;" in it.
	if fetched, err := weburl.Parse(row.Cell(r.url)); label.Audit && err == nil && audit.Sampled(fetched) {
		label.URL = fetched
	}
	if label.Audit && !audit.Sampled(label.URL) {
		return fmt.Errorf("%s is not in the audit sample: put back the URL that the sheet had, or empty the row's audit cell", label.URL)
	}
	key := weburl.Key(label.URL)
	first, repeated := r.seen[key]
	if !repeated {
		r.seen[key] = place{row.Line, len(r.file.Labels)}
		r.file.Labels = append(r.file.Labels, label)
		return nil
	}
	kept := &r.file.Labels[first.index]
	if kept.Kind != label.Kind {
		return fmt.Errorf("%s is labelled %s here and %s on line %d: keep one", label.URL, cmp.Or(label.Kind, withdraw), cmp.Or(kept.Kind, withdraw), first.line)
	}
	kept.Audit = kept.Audit || label.Audit
	return nil
}

// marksAudit does not ask for a month, since a spreadsheet may have saved 2026-12 as Dec-26 or 46357.
func marksAudit(cell string) bool {
	kind, _ := parseKind(cell)
	return !isBlank(cell) && kind != pagekind.NotHomepage // which is how no, false and 0 read
}

// Parse reads one page's label as a person typed it.
func Parse(url, kind string) (label Label, err error) {
	if label.URL, err = lists.CleanURL(url); err != nil {
		return Label{}, err
	}
	label.Kind, err = parseKind(kind)
	return label, err
}
