package homepage

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gleaner-project/gleaner/internal/homepage/folded"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/model/modeltest"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt/pjrttest"
)

// With GOMLX_BACKEND=xla:cuda, this runs on a GPU.
func TestBackendsAgreeOnTheShippedModel(t *testing.T) {
	xla := open(t, Config{Backend: "xla:" + pjrttest.Plugin(t)})
	m := xla.model
	pages := modeltest.Pages(rand.New(rand.NewPCG(1, 1)), m, 50)
	// Each start of a written page is a page too, and many of those are doubtful, which is where scores differ most.
	for _, example := range examples() {
		p := example.page
		for end := 0; end < len(example.page.Text); end += 25 {
			p.Text = example.page.Text[:end]
			pages = append(pages, m.Encode(&p))
		}
	}
	want := probabilities(t, m, xla.scorer, pages)
	doubtful := 0
	for _, probability := range want {
		if probability > 0.05 && probability < 0.95 {
			doubtful++
		}
	}
	if doubtful < 5 {
		t.Fatalf("only %d scores are far from 0 and 1, where any two backends agree", doubtful)
	}

	for _, kernels := range []folded.Kernels{folded.Fastest(), folded.Plain()} {
		var worst float64
		for i, got := range probabilities(t, m, folded.New(m, kernels), pages) {
			worst = max(worst, math.Abs(got-want[i]))
		}
		t.Logf("%s and %s differ by at most %.1e on %d pages", kernels.Name, xla.Backend(), worst, len(pages))
		if !(worst <= 1e-4) {
			t.Error("that is over 1e-4")
		}
	}
}

func probabilities(t *testing.T, m *model.Model, s scorer, pages []model.Encoded) []float64 {
	t.Helper()
	scores, err := s.Score(pages)
	if err != nil || len(scores) != len(pages) {
		t.Fatalf("%d scores for %d pages: %v", len(scores), len(pages), err)
	}
	all := make([]float64, len(scores))
	for i, logits := range scores {
		all[i] = m.Probability(logits)
	}
	return all
}
