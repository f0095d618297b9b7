package homepage

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/score"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/testenv"
)

type example struct {
	page     page.Page
	homepage bool
}

func examples() []example {
	const biography = `Mira Okonkwo
Home Publications Teaching CV
I am an assistant professor in the Department of Computer Science at Example University.
My research interests include program analysis and distributed systems. I received my PhD from
Sample Institute of Technology, where I was advised by Tomas Lindqvist.
Email Google Scholar GitHub
Selected publications
Checking replicated logs. Mira Okonkwo and Tomas Lindqvist. Proceedings of the Conference on Systems, 2024.`
	const papers = `Mira Okonkwo
Home Publications Teaching CV
Publications
Checking replicated logs. Mira Okonkwo and Tomas Lindqvist. Proceedings of the Conference on Systems, 2024. pdf
Types for retries. Mira Okonkwo. Journal of Programming, 2023. pdf`
	const course = `CS 340: Databases, Fall 2025
Syllabus Schedule Assignments Staff
This course covers the design of database systems. Lectures are on Tuesday and Thursday.
Students will complete four homework assignments and a final exam. Office hours start in week two.`
	const lab = `Reliable Systems Lab
Home People Research Publications Join us
Welcome to the Reliable Systems Lab at Example University. Our group studies how distributed systems fail.
We are looking for students to join our team. Lab news: our paper was accepted. Meet our members.`
	const workshop = `Workshop on Replicated Data 2025
Call for papers Program Speakers Organizers
The workshop brings together researchers and practitioners. We invite submissions of four pages.
Important dates: submission deadline, notification, camera ready. Registration is open.`
	const template = `Academic
Home Posts Projects Publications Contact
Demo Person
Professor of Robotics
Example University
Biography
Demo Person is a professor of robotics at Example University. Her research interests include motion planning.
Lorem ipsum dolor sit amet, consectetur adipiscing elit. Sed neque elit, tristique placerat feugiat ac.
Education
PhD in Robotics, 2012`
	const coauthor = `Search
Mira Okonkwo
Home Publications Teaching CV
Tomas Lindqvist
Latest
Checking replicated logs`
	return []example{
		{page.Page{URL: "https://okonkwo.example.org/", Title: "Mira Okonkwo", Text: biography}, true},
		{page.Page{URL: "https://cs.example.edu/~okonkwo/", Title: "Mira Okonkwo", Text: biography}, true},
		{page.Page{URL: "https://www.example.edu/people/okonkwo", Title: "Mira Okonkwo", Text: biography}, true},
		{page.Page{URL: "https://cs.example.edu/~okonkwo/publications.html", Title: "Publications", Text: papers}, false},
		{page.Page{URL: "https://databases.example.org/", Title: "CS 340: Databases", Text: course}, false},
		{page.Page{URL: "https://reliable.example.org/", Title: "Reliable Systems Lab", Text: lab}, false},
		{page.Page{URL: "https://replicated.example.org/", Title: "Workshop on Replicated Data", Text: workshop}, false},
		{page.Page{URL: "https://unedited.example.org/", Title: "Academic", Text: template}, false},
		{page.Page{URL: "https://okonkwo.example.org/authors/tomas-lindqvist/", Title: "Tomas Lindqvist | Mira Okonkwo", Text: coauthor}, false},
		{page.Page{URL: "https://blank.example.org/"}, false},
	}
}

func examplePages() []*page.Page {
	var pages []*page.Page
	for _, e := range examples() {
		pages = append(pages, &e.page)
	}
	return pages
}

func open(t testing.TB, cfg Config) *Classifier {
	t.Helper()
	c, err := Open(cfg)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Error(err)
		}
	})
	return c
}

func classify(t testing.TB, c *Classifier, pages []*page.Page) []Prediction {
	t.Helper()
	predictions, err := c.Classify(pages)
	if err != nil {
		t.Error(err)
	}
	return predictions
}

func TestShippedModelOnPlainCases(t *testing.T) {
	predictions := classify(t, open(t, Config{}), examplePages())
	for i, e := range examples() {
		if predictions[i].Homepage != e.homepage {
			t.Errorf("%s: %+v", e.page.URL, predictions[i])
		}
	}
}

func TestShippedModelOnUnseenSites(t *testing.T) {
	dev, err := dataset.ReadWeb(testenv.Shared(t, "data/web"), "dev")
	if err != nil {
		t.Fatal(err)
	}
	var counts score.Counts
	for i, p := range classify(t, open(t, Config{}), dataset.Pages(dev)) {
		counts.Add(p.Homepage, dev[i].Homepage())
	}
	if counts.F1() < 0.85 {
		t.Errorf("F1 on the dev split is %.2f: %+v", counts.F1(), counts)
	}
}

func TestPredictionsDependOnNeitherBatchNorOtherCallers(t *testing.T) {
	pages := examplePages()
	want := classify(t, open(t, Config{Backend: "cpu"}), pages)
	fresh := open(t, Config{Backend: "cpu"})
	var callers sync.WaitGroup
	for i := range pages {
		callers.Go(func() {
			if got := classify(t, fresh, pages[i:]); !slices.Equal(got, want[i:]) {
				t.Errorf("from page %d: got %v, want %v", i, got, want[i:])
			}
		})
	}
	callers.Wait()
}

func TestThresholdOverridesTheModels(t *testing.T) {
	for i, p := range classify(t, open(t, Config{Threshold: 1e-30}), examplePages()) {
		if !p.Homepage {
			t.Errorf("page %d is under the threshold: %+v", i, p)
		}
	}
}

func TestModelFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "homepage.model")
	if err := os.WriteFile(path, shipped, 0o600); err != nil {
		t.Fatal(err)
	}
	if got, want := open(t, Config{Model: path}).Version(), open(t, Config{}).Version(); got != want {
		t.Errorf("a copy of %s has the version %s", want, got)
	}
	if err := os.Truncate(path, int64(len(shipped)/2)); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(Config{Model: path}); !errors.Is(err, model.ErrDamaged) || !strings.Contains(err.Error(), path) {
		t.Errorf("half a file gives %v", err)
	}
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	for want, cfg := range map[string]Config{
		"from 0 to 1, not 80": {Threshold: 80},
		"not NaN":             {Threshold: math.NaN()},
		"absent.model":        {Model: "absent.model"},
		"not a model file":    {Model: "homepage.go"},
		"unknown backend":     {Backend: "tpu"},
		"no XLA plugin at":    {Backend: "xla:absent.so"},
	} {
		if _, err := Open(cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", cfg, err, want)
		}
	}
}

func BenchmarkOpenAndClassify(b *testing.B) {
	pages := examplePages()
	for b.Loop() {
		c, err := Open(Config{Backend: "cpu"})
		if err != nil {
			b.Fatal(err)
		}
		classify(b, c, pages)
	}
}
