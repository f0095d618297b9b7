package evaluate

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/gleaner-project/gleaner/internal/homepage/score"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

func said(url string, label, kind pagekind.Kind, probability float64) outcome {
	return outcome{labelled(url, label), verdict{homepage: kind == pagekind.Homepage, score: probability, isProbability: true, kind: kind}}
}

func TestFiguresAgreeWithAWorkedExample(t *testing.T) {
	const home, lab = pagekind.Homepage, pagekind.Lab
	r := measure([]outcome{
		said("a", home, home, 1),
		said("b", home, home, 0.9),
		said("c", home, lab, 0.4),
		said("d", home, pagekind.Blog, 0.2),
		said("e", pagekind.Blog, home, 0.6),
		said("f", lab, home, 0.9),
		said("g", pagekind.NotHomepage, home, 0.7),
		said("h", pagekind.Course, pagekind.Course, 0),
	}, true, 2)

	if want := (score.Counts{Pages: 8, Homepages: 4, Predicted: 5, Right: 2}); r.Counts != want || r.Lookalikes != 2 || r.LookalikesCalled != 1 {
		t.Errorf("got %+v", r)
	}
	for name, f := range map[string][2]float64{
		"precision":     {*r.Precision, 2.0 / 5},
		"recall":        {*r.Recall, 2.0 / 4},
		"F1":            {*r.F1, 4.0 / 9},
		"kind accuracy": {*r.KindAccuracy, 3.0 / 7},
		// The top bin has a, b and f, and expects 2.8 homepages where there are 2.
		"calibration error": {*r.CalibrationError, (0.8 + 0.6 + 0.8 + 0.6 + 0.7) / 8},
		"Brier score":       {*r.Brier, (0.01 + 0.36 + 0.64 + 0.36 + 0.81 + 0.49) / 8},
	} {
		if math.Abs(f[0]-f[1]) > 1e-12 {
			t.Errorf("the %s is %v, want %v", name, f[0], f[1])
		}
	}
	var errors []string
	for _, m := range slices.Concat(r.FalsePositives, r.FalseNegatives) {
		errors = append(errors, fmt.Sprintf("%s %s %s %v", m.URL, m.Label, m.Predicted, *m.Probability))
	}
	if want := []string{"f lab homepage 0.9", "g not-homepage homepage 0.7", "d homepage blog 0.2", "c homepage lab 0.4"}; !slices.Equal(errors, want) {
		t.Errorf("the worst errors are %q", errors)
	}
}

func TestFiguresThatDoNotApplyAreLeftOut(t *testing.T) {
	if r := measure([]outcome{said("a", pagekind.Homepage, pagekind.Homepage, 1)}, true, 1); r.Precision != nil || r.F1 != nil || *r.Recall != 1 {
		t.Errorf("homepages alone gave %+v", r)
	}
	r := measure([]outcome{
		{labelled("a", pagekind.Homepage), verdict{homepage: true, score: 3}},
		{labelled("b", pagekind.Lab), verdict{homepage: true, score: 2}},
	}, false, 1)
	if r.Brier != nil || r.KindAccuracy != nil || r.FalsePositives[0].Probability != nil || *r.FalsePositives[0].Margin != 2 {
		t.Errorf("margins gave %+v", r)
	}
}

func TestATableIsAlignedMarkdown(t *testing.T) {
	got := table{"Title:", []string{"name", "n"}, 1, [][]string{{"a|b\x1b", "12"}, {"é", "3"}}}.String()
	want := `Title:

| name  |  n |
|-------|---:|
| a\|b� | 12 |
| é     |  3 |
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestACrawledURLStaysInItsCell(t *testing.T) {
	if got := code("https://example.org/a|b`\x1b[0m\n\u202e"); got != "`https://example.org/a%7Cb%60%1B[0m%0A%E2%80%AE`" {
		t.Errorf("got %s", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		got := code(string(rapid.SliceOfN(rapid.Byte(), 0, 300).Draw(t, "url")))
		unsafe := func(r rune) bool {
			return r > unicode.MaxASCII || !unicode.IsPrint(r) || strings.ContainsRune("`|\\", r)
		}
		if strings.ContainsFunc(got[1:len(got)-1], unsafe) || len(got) > maxURL+10 {
			t.Fatalf("got %q", got)
		}
	})
}
