package citation

import (
	"cmp"
	"slices"

	"github.com/gleaner-project/gleaner/internal/textmatch"
)

// scoredFields count towards the overall score. Labelled sets disagree too much on the others.
var scoredFields = []string{Author, Title, Venue, Year, Volume, Issue, Pages}

// Evaluation compares a parser's fields with labelled ones. A field is right if its whole text is, but for case,
// accents, spaces and punctuation.
type Evaluation struct {
	Strings int
	// Whole counts the strings with no mistake in a scored field.
	Whole int
	// Overall and Sources count the scored fields.
	Overall textmatch.Counts
	Sources map[string]textmatch.Counts
	Fields  map[string]textmatch.Counts
	// Mistakes has the worst first.
	Mistakes []Mistake
}

// Mistake is a string with a wrong field.
type Mistake struct {
	Text   string       `json:"text"`
	Source string       `json:"source"`
	Fields []WrongField `json:"fields"`
}

// WrongField is a field as it was parsed, and as it is labelled.
type WrongField struct {
	Field    string `json:"field"`
	Parsed   string `json:"parsed"`
	Labelled string `json:"labelled"`
}

// Evaluate parses the examples and scores the result.
func (p *Parser) Evaluate(examples []Example) Evaluation {
	ev := Evaluation{Strings: len(examples), Sources: map[string]textmatch.Counts{}, Fields: map[string]textmatch.Counts{}}
	for _, e := range examples {
		parsed, mistake := p.ParseStyled(e.Text, e.Marks).Fields, Mistake{Text: e.Text, Source: e.Source}
		for _, field := range taggedFields {
			if e.TitleOnly && field != Title {
				continue
			}
			got, want := textmatch.Fold(parsed[field]), textmatch.Fold(e.Field(field))
			counts := textmatch.Counts{Right: flag(want != "" && got == want), Predicted: flag(got != ""), Gold: flag(want != "")}
			tally(ev.Fields, field, counts)
			if !slices.Contains(scoredFields, field) {
				continue
			}
			ev.Overall.Add(counts)
			tally(ev.Sources, e.Source, counts)
			if got != want {
				mistake.Fields = append(mistake.Fields, WrongField{field, parsed[field], e.Field(field)})
			}
		}
		if len(mistake.Fields) > 0 {
			ev.Mistakes = append(ev.Mistakes, mistake)
		}
	}
	ev.Whole = ev.Strings - len(ev.Mistakes)
	slices.SortStableFunc(ev.Mistakes, func(a, b Mistake) int { return cmp.Compare(len(b.Fields), len(a.Fields)) })
	return ev
}

func tally(totals map[string]textmatch.Counts, key string, counts textmatch.Counts) {
	counts.Add(totals[key])
	totals[key] = counts
}
