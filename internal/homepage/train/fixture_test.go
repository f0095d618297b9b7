package train

import (
	"fmt"
	"testing"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt/pjrttest"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func example(t *testing.T, address, html string, kind pagekind.Kind) dataset.Example {
	t.Helper()
	return must(dataset.New(dataset.Crawl, address, "text/html; charset=utf-8", []byte(html), kind))(t)
}

// sites returns 20 people's and 20 courses' sites. It takes both URL and content to tell their pages apart:
// a person's root differs from a course's in content, and from their own notes in URL.
func sites(t *testing.T, first int) (examples []dataset.Example) {
	t.Helper()
	const person, course = "<p>I am a professor and study logic", "<p>This course has homework and exams"
	for i := first; i < first+20; i++ {
		examples = append(examples,
			example(t, fmt.Sprintf("https://site1%04d.example.org/", i), person, pagekind.Homepage),
			example(t, fmt.Sprintf("https://site1%04d.example.org/notes/old.html", i), person, pagekind.PersonalSubpage),
			example(t, fmt.Sprintf("https://site2%04d.example.org/", i), course, pagekind.Course))
	}
	return examples
}

// smallTrainer has a recipe's inputs, with a fraction of its weights.
func smallTrainer(t *testing.T, recipe string) Trainer {
	t.Helper()
	backend := must(pjrt.Load(pjrttest.Plugin(t)))(t)
	t.Cleanup(backend.Finalize)
	o := must(Recipe(recipe))(t)
	o.Steps, o.Rate, o.BatchSize, o.Variation.Translate = 150, 0.01, 32, 0
	for i := range o.Branches {
		o.Branches[i].MaxTokens, o.Branches[i].Dimensions, o.Branches[i].Filters = 16, 8, 16
	}
	return Trainer{Backend: backend, Options: o, Dictionary: func(word string) bool { return word == "notes" }}
}

func fit(t *testing.T, trainer Trainer, data Data) *model.Model {
	t.Helper()
	return must(model.Unmarshal(must(trainer.Fit(t.Context(), data))(t)))(t)
}

func skipOnGPU(t *testing.T) {
	t.Helper()
	if pjrt.IsCUDA(pjrttest.Plugin(t)) {
		t.Skip("a GPU adds up gradients in no fixed order")
	}
}
