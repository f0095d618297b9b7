package labelled

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/gleaner-project/gleaner/internal/profile"
	"github.com/gleaner-project/gleaner/internal/textmatch"
	"github.com/gleaner-project/gleaner/internal/weburl"
)

// Report is how well profiles agree with their labels.
type Report struct {
	Model       string  `json:"model"`
	Split       string  `json:"split"`
	Pages       int     `json:"pages"`
	Name        float64 `json:"name_accuracy"`
	Position    float64 `json:"position_accuracy"`
	Affiliation float64 `json:"affiliation_accuracy"`
	// Confusion counts pages by labelled position, then by predicted position.
	Confusion map[string]map[string]int `json:"position_confusion"`
	// Errors has the pages with the most wrong fields first.
	Errors []PageErrors `json:"errors"`
}

// PageErrors is what was misread on one page.
type PageErrors struct {
	URL    string       `json:"url"`
	Fields []FieldError `json:"fields"`
}

// FieldError is a prediction that does not match its label.
type FieldError struct {
	Field     string `json:"field"`
	Label     string `json:"label"`
	Predicted string `json:"predicted"`
}

// Score reads labelled pages.
func Score(reader *profile.Reader, examples []profile.Example) Report {
	read := make([]profile.Profile, len(examples))
	for i, e := range examples {
		read[i] = reader.Read(e.Page)
	}
	return compare(reader.Version(), read, examples)
}

// CrossValidate reads each page with a model that was fitted to the extras and to other sites' pages.
func CrossValidate(ctx context.Context, examples []profile.Example, extras profile.Corpus, folds int, seed uint64, log io.Writer) (Report, error) {
	var sites []string
	for _, e := range examples {
		sites = append(sites, weburl.Host(e.Page.URL))
	}
	dealt := slices.Compact(slices.Sorted(slices.Values(sites)))
	if len(dealt) < folds {
		return Report{}, fmt.Errorf("--folds: %d folds need as many sites, and --web has %d", folds, len(dealt))
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(dealt), func(i, j int) { dealt[i], dealt[j] = dealt[j], dealt[i] })
	foldOf := map[string]int{}
	for i, site := range dealt {
		foldOf[site] = i % folds
	}

	read := make([]profile.Profile, len(examples))
	for fold := range folds {
		_, _ = fmt.Fprintf(log, "Fold %d of %d\n", fold+1, folds)
		corpus := profile.Corpus{Names: extras.Names, Examples: slices.Clone(extras.Examples)}
		for i, e := range examples {
			if foldOf[sites[i]] != fold {
				corpus.Examples = append(corpus.Examples, e)
			}
		}
		file, err := profile.Fit(ctx, corpus, seed)
		if err != nil {
			return Report{}, err
		}
		reader, err := profile.Decode(file)
		if err != nil {
			return Report{}, err
		}
		for i, e := range examples {
			if foldOf[sites[i]] == fold {
				read[i] = reader.Read(e.Page)
			}
		}
	}
	return compare(fmt.Sprintf("%d folds", folds), read, examples), nil
}

func compare(model string, read []profile.Profile, examples []profile.Example) Report {
	r := Report{Model: model, Pages: len(examples), Confusion: map[string]map[string]int{}, Errors: []PageErrors{}}
	for i, e := range examples {
		p, wrong := read[i], PageErrors{URL: e.Page.URL}
		judge := func(right *float64, field, predicted, label string, same func(predicted, label string) bool) {
			if same(predicted, label) {
				*right++
			} else {
				wrong.Fields = append(wrong.Fields, FieldError{field, label, predicted})
			}
		}
		judge(&r.Name, "name", p.Name, e.Name, textmatch.SamePerson)
		judge(&r.Position, "position", p.Position, e.Position, strings.EqualFold)
		judge(&r.Affiliation, "affiliation", p.Affiliation, e.Affiliation, textmatch.SameAffiliation)
		if r.Confusion[e.Position] == nil {
			r.Confusion[e.Position] = map[string]int{}
		}
		r.Confusion[e.Position][p.Position]++
		if wrong.Fields != nil {
			r.Errors = append(r.Errors, wrong)
		}
	}
	pages := float64(max(r.Pages, 1))
	r.Name, r.Position, r.Affiliation = r.Name/pages, r.Position/pages, r.Affiliation/pages
	slices.SortStableFunc(r.Errors, func(a, b PageErrors) int { return len(b.Fields) - len(a.Fields) })
	return r
}

// Print writes the report as tables.
func (r Report) Print(out io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "model\tsplit\tpages\tname\tposition\taffiliation\n%s\t%s\t%d\t%.3f\t%.3f\t%.3f\n\n",
		r.Model, r.Split, r.Pages, r.Name, r.Position, r.Affiliation)
	fmt.Fprintf(&text, "labelled \\ read as\t%s\n", strings.Join(profile.Positions(), "\t"))
	for _, label := range profile.Positions() {
		text.WriteString(label)
		for _, predicted := range profile.Positions() {
			fmt.Fprintf(&text, "\t%d", r.Confusion[label][predicted])
		}
		text.WriteString("\n")
	}
	if len(r.Errors) > 0 {
		text.WriteString("\nWorst errors\n")
	}
	for _, page := range r.Errors {
		for _, e := range page.Fields {
			fmt.Fprintf(&text, "%s\t%s\t%q, labelled %q\n", page.URL, e.Field, e.Predicted, e.Label)
		}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, text.String()); err != nil {
		return err
	}
	return table.Flush()
}
