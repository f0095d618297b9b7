package baseline

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

func dictionary(word string) bool {
	return slices.Contains([]string{"staff", "people", "courses", "classes"}, word)
}

func example(t *testing.T, path, html string, kind pagekind.Kind) dataset.Example {
	t.Helper()
	e, err := dataset.New(dataset.Web, "https://cs.example.edu"+path, "text/html", []byte(html), kind)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestAURLsPathBecomesWordsAndShapes(t *testing.T) {
	for path, want := range map[string]string{
		"/":                                "",
		"/Staff/~janedoe?page=1":           "staff tilde nodict",
		"/%7Ejd/computer-science/12353/":   "tilde nodict hyphenatedword numeric",
		"//the/cs101/index.html#publisher": "the nodict nodict",
	} {
		got := strings.Join(URLWords("https://people.example.edu"+path, dictionary), " ")
		if strings.Count(got, "urlparam") != len(strings.Fields(want)) || strings.ReplaceAll(got, "urlparam", "") != want {
			t.Errorf("%s: got %q, want %q with prefixes", path, got, want)
		}
	}
}

func TestContentWordsAreTheFirstWithoutStopWordsAndNumbers(t *testing.T) {
	words := ContentWords(&page.Page{Title: "Zoë's Page", Text: "The B2B talk of 2020. " + strings.Repeat("word ", 2000)})
	if want := []string{"zoë", "page", "b2b", "talk", "word"}; !slices.Equal(words[:5], want) || len(words) != 997 {
		t.Errorf("got %d words from %q", len(words), words[:5])
	}
}

func TestTFIDFAgreesWithTheFormula(t *testing.T) {
	v := newVectorizer([][]string{{"a", "b", "a"}, {"a", "b"}, {"a", "c"}}, 2, 2)
	// Of the n-grams in two documents or more, "a" is in three, and "a b" and "b" are in two.
	rare := 1 + math.Log(4.0/3)
	length := math.Sqrt(2*2 + 2*rare*rare)
	want := vector{{0, 2 / length}, {1, rare / length}, {2, rare / length}}
	got := v.vector([]string{"a", "b", "a", "c"})
	if !slices.EqualFunc(got, want, func(a, b feature) bool { return a.index == b.index && math.Abs(a.value-b.value) < 1e-12 }) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := v.vector(nil); len(got) != 0 {
		t.Errorf("no words gave %v", got)
	}
}

func TestAStepShrinksTheWeightsAndMendsTheMargin(t *testing.T) {
	l := linear{weights: []float64{1, 1}, scale: 1}
	if cost := l.learn(sample{vector{{0, 0.5}}, false}, hinge, 10); cost != 1.5 {
		t.Errorf("the cost is %v", cost)
	}
	for i, want := range []float64{0.999 - 5 - 0.1, 0.999 - 0.1} {
		if got := l.score(vector{{i, 1}}); math.Abs(got-want) > 1e-12 {
			t.Errorf("feature %d scores %v, want %v", i, got, want)
		}
	}
}

func prose(topic string) string {
	return "<p>" + strings.Repeat("This is about the "+topic+" and all that there is to it. ", 6) + "</p>"
}

func TestTheSVMReadsProseAndURLsButNoBoilerplate(t *testing.T) {
	var examples []dataset.Example
	for i := range 20 {
		examples = append(examples,
			example(t, fmt.Sprintf("/~user%d/", i), prose("professor"), pagekind.Homepage),
			example(t, fmt.Sprintf("/courses/%d/", i), prose("syllabus"), pagekind.Course))
	}
	fit := func() *SVM {
		svm, err := FitSVM(t.Context(), examples, dictionary, 1)
		if err != nil {
			t.Fatal(err)
		}
		return svm
	}
	svm := fit()
	margin := func(path, html string) float64 { return svm.Margin(example(t, path, html, "")) }
	if margin("/", prose("professor")) <= 0 || margin("/", prose("syllabus")) >= 0 {
		t.Error("prose does not decide")
	}
	if margin("/~ada/", "") <= 0 || margin("/courses/7/", "") >= 0 {
		t.Error("the URL does not decide")
	}
	if margin("/", `<a href="/">professor</a>`) != margin("/", "") {
		t.Error("a menu counts")
	}
	asHTML := example(t, "/", prose("professor"), "")
	if svm.Margin(dataset.Example{Page: asHTML.Page}) != svm.Margin(asHTML) {
		t.Error("a page without its HTML is read otherwise")
	}
	if fit().Margin(asHTML) != svm.Margin(asHTML) {
		t.Error("the same seed gave another model")
	}
}

func TestEachViewLearnsFromTheOtherWhatNoLabelShows(t *testing.T) {
	var labelled, pool []dataset.Example
	for range 10 {
		labelled = append(labelled, example(t, "/staff", "professor", pagekind.Homepage), example(t, "/courses", "syllabus", pagekind.Course))
		// The pool's labels are wrong, and must not be read.
		pool = append(pool,
			example(t, "/staff", "lecturer", pagekind.Course), example(t, "/courses", "homework", pagekind.Homepage),
			example(t, "/people", "professor", pagekind.Course), example(t, "/classes", "syllabus", pagekind.Homepage))
	}
	fit := func(pool []dataset.Example) (homepage, course float64) {
		c, err := CoTrain(t.Context(), labelled, pool, dictionary, 1)
		if err != nil {
			t.Fatal(err)
		}
		return c.Probability(example(t, "/people", "lecturer", "").Page), c.Probability(example(t, "/classes", "homework", "").Page)
	}
	if homepage, course := fit(nil); homepage != course {
		t.Errorf("without a pool, unseen words gave %v and %v", homepage, course)
	}
	homepage, course := fit(pool)
	if homepage < 0.9 || course > 0.1 {
		t.Errorf("a homepage got %v, and a course %v", homepage, course)
	}
	if again, _ := fit(pool); again != homepage {
		t.Error("the same seed gave another model")
	}
}

func TestFittingStopsWhenAsked(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	examples := []dataset.Example{example(t, "/", "", pagekind.Homepage), example(t, "/", "", pagekind.Lab)}
	_, svmErr := FitSVM(ctx, examples, dictionary, 1)
	_, coErr := CoTrain(ctx, examples, nil, dictionary, 1)
	if !errors.Is(svmErr, context.Canceled) || !errors.Is(coErr, context.Canceled) {
		t.Errorf("got %v and %v", svmErr, coErr)
	}
}
