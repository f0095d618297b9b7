package citation

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/gleaner-project/gleaner/internal/testenv"
)

const turing = "A. Turing. Computing machinery and intelligence. Mind 59(236):433-460, 1950."

var openBuiltIn = sync.OnceValues(func() (*Parser, error) { return Open("") })

func builtInParser(t testing.TB) *Parser {
	t.Helper()
	p, err := openBuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

type fields = map[string]string

func TestParsesTheStylesOfReferencesAndHomepages(t *testing.T) {
	for text, want := range map[string]fields{
		turing: {
			Author: "A. Turing", Title: "Computing machinery and intelligence", Venue: "Mind", Volume: "59", Issue: "236", Pages: "433-460", Year: "1950",
		},
		"Doe, J. (2019). Is sleep good? Journal of Rest, 12(3), 45–67. https://doi.org/10.1234/rest.567": {
			Author: "Doe, J.", Year: "2019", Title: "Is sleep good?", Venue: "Journal of Rest", Volume: "12", Issue: "3", Pages: "45–67",
			DOI: "10.1234/rest.567", URL: "https://doi.org/10.1234/rest.567",
		},
		"Roe, Richard E. The Art of Counting Sheep. Reading, MA: Addison-Wesley, 1968.": {
			Author: "Roe, Richard E.", Title: "The Art of Counting Sheep", Location: "Reading, MA", Publisher: "Addison-Wesley", Year: "1968",
		},
		"[ICML'24] Learning to Rank Sheep. Jane Doe*, Wei Zhang†, and John Smith": {
			Venue: "ICML'24", Title: "Learning to Rank Sheep", Author: "Jane Doe*, Wei Zhang†, and John Smith",
		},
		"Sparse Graphs and Their Friends (joint with Ana Lopez and Bo Li), submitted.": {
			Title: "Sparse Graphs and Their Friends", Author: "Ana Lopez and Bo Li", Note: "submitted",
		},
		"On the moduli of curves, with P. Doe and D. Roe. To appear in Annals of Mathematics.": {
			Title: "On the moduli of curves", Author: "P. Doe and D. Roe", Note: "To appear", Venue: "Annals of Mathematics",
		},
		"Counting Sheep in C++\nJane Doe, Wei Zhang\nConference on Fast Programs (CFP), 2021": {
			Title: "Counting Sheep in C++", Author: "Jane Doe, Wei Zhang", Venue: "Conference on Fast Programs (CFP)", Year: "2021",
		},
		"A note on the primes of a ring. Preprint, 2024.": {Title: "A note on the primes of a ring", Note: "Preprint", Year: "2024"},
		"김민수, 이지은, '수면의 질에 관한 연구,' 한국수면학회지, 제14권, 제4호, pp.49-81, 2018.": {
			Author: "김민수, 이지은", Title: "수면의 질에 관한 연구", Venue: "한국수면학회지", Volume: "14", Issue: "4", Pages: "49-81", Year: "2018",
		},
		"":    {},
		"...": {},
	} {
		if got := builtInParser(t).Parse(text).Fields; !maps.Equal(got, want) {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestFindsIdentifiersWithoutThePunctuationAroundThem(t *testing.T) {
	for ending, want := range map[string]fields{
		"doi: 10.1016/S0140-6736(20)30183-5. PMID: 123":  {DOI: "10.1016/S0140-6736(20)30183-5"},
		"(doi:10.5555/sheep_7)":                          {DOI: "10.5555/sheep_7"},
		"doi:10.5555/abc.URL http://example.org":         {DOI: "10.5555/abc", URL: "http://example.org"},
		"doi:10.5555/abc[doi]":                           {DOI: "10.5555/abc"},
		"https://example.org/10.5555/abc.pdf?x=1":        {DOI: "10.5555/abc", URL: "https://example.org/10.5555/abc.pdf?x=1"},
		"DOI 10.5555/abc [pdf]":                          {DOI: "10.5555/abc"},
		"(https://doi.org/10.5555/abc).":                 {DOI: "10.5555/abc", URL: "https://doi.org/10.5555/abc"},
		"http://example.org/~doe/1950/ (accessed today)": {URL: "http://example.org/~doe/1950/"},
		"arXiv preprint arXiv:2101.00001v2.":             {ArXiv: "2101.00001v2"},
		"CoRR abs/2101.00001":                            {ArXiv: "2101.00001"},
		"[hep-th/9901001]":                               {ArXiv: "hep-th/9901001"},
		"https://arxiv.org/abs/2101.00001":               {ArXiv: "2101.00001", URL: "https://arxiv.org/abs/2101.00001"},
		"Report 2101.00001":                              {},
	} {
		got := builtInParser(t).Parse(turing + " " + ending).Fields
		for _, field := range []string{DOI, URL, ArXiv} {
			if got[field] != want[field] {
				t.Errorf("%s: %s is %q, want %q", ending, field, got[field], want[field])
			}
		}
	}
}

func TestMarkupPartsFieldsThatNothingElseDoes(t *testing.T) {
	const title = "Counting Sheep in Dreams"
	c := builtInParser(t).ParseStyled(title+"Jane Doe, Wei Zhang. ICML 2020", []Mark{{0, len(title), Bold}})
	if c.Fields[Title] != title || !slices.Equal(c.Authors, []string{"Jane Doe", "Wei Zhang"}) {
		t.Errorf("got %q by %q", c.Fields[Title], c.Authors)
	}
}

func TestSaysWhenTheListOfAuthorsIsNotWhole(t *testing.T) {
	for text, want := range map[string][2]bool{
		turing: {false, false},
		"Trade in wool (with Jane Doe), Economic Review, 2021":    {true, false},
		"Doe J, Roe R, et al. Trade in wool. Econ Rev 2021;3:1-9": {false, true},
	} {
		if c := builtInParser(t).Parse(text); [2]bool{c.With, c.EtAl} != want {
			t.Errorf("%s: With is %v and EtAl %v", text, c.With, c.EtAl)
		}
	}
}

func TestYearNumber(t *testing.T) {
	for text, want := range map[string]int{
		turing: 1950,
		"[ICML'24] Learning to Rank Sheep. Jane Doe and John Smith": 2024,
		"Jane Doe and John Smith. Counting sheep. In STOC ’98.":     1998,
		"Jane Doe and John Smith. Counting sheep. Submitted.":       0,
	} {
		if got := builtInParser(t).Parse(text).YearNumber(); got != want {
			t.Errorf("%s: got %d, want %d", text, got, want)
		}
	}
}

func TestReachesItsTargetOnTheDevSplit(t *testing.T) {
	examples, err := ReadLabelled(testenv.Shared(t, "data/citations"), "dev")
	if err != nil {
		t.Fatal(err)
	}
	if f1 := builtInParser(t).Evaluate(examples).Overall.F1(); f1 < 0.95 {
		t.Errorf("F1 is %.3f", f1)
	}
}

func TestParsesAlikeFromManyGoroutines(t *testing.T) {
	p := builtInParser(t)
	var group sync.WaitGroup
	for _, text := range []string{turing, "Trade in wool (with Jane Doe), 2021", turing + turing} {
		want := p.Parse(text)
		group.Go(func() {
			for range 50 {
				if got := p.Parse(text); !reflect.DeepEqual(got, want) {
					t.Errorf("got %v, want %v", got, want)
				}
			}
		})
	}
	group.Wait()
}

// checkParse checks what holds for any text.
func checkParse(t interface{ Errorf(string, ...any) }, c Citation) {
	end := 0
	for _, s := range c.Spans {
		if s.Start < end || s.End <= s.Start || s.End > len(c.Text) {
			t.Errorf("the spans %v are not in order within the text", c.Spans)
		}
		end = s.End
	}
	for field, value := range c.Fields {
		if value == "" || !strings.Contains(c.Text, value) || utf8.ValidString(c.Text) && !utf8.ValidString(value) {
			t.Errorf("%s is %q, which does not stand in the text", field, value)
		}
	}
	if len(c.Authors) != len(c.Names) || slices.Contains(c.Authors, "") {
		t.Errorf("the authors are %q, and the names %v", c.Authors, c.Names)
	}
}

func TestFieldsStandInAnyText(t *testing.T) {
	p := builtInParser(t)
	pieces := append(strings.SplitAfter(turing, " "), "\n", "(", ")", "“", "”", `"`, "$", "www.", "http://", "10.1234/", "é", "e\u0301", "李", "\xff", "with ")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40).Draw(t, "pieces"), "")
		mark := Mark{rapid.IntRange(-5, 200).Draw(t, "start"), rapid.IntRange(-5, 200).Draw(t, "end"), Bold}
		checkParse(t, p.ParseStyled(text, []Mark{mark}))
	})
}

func FuzzParse(f *testing.F) {
	f.Add(turing, 0, 9)
	f.Add("“A (b” [c'24]\nwith D. É. van Eff, Jr.* https://doi.org/10.1234/x)", 3, 30)
	p := builtInParser(f)
	f.Fuzz(func(t *testing.T, text string, start, end int) {
		c := p.ParseStyled(text, []Mark{{start, end, Link}})
		checkParse(t, c)
		if year := c.YearNumber(); year != 0 && (year < 1500 || year > 2099) {
			t.Errorf("the year is %d", year)
		}
	})
}
