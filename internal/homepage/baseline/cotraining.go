package baseline

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/page"
)

// In each round, each view labels that share of the pool. The more doubtful half is never labelled.
const (
	rounds        = 10
	sharePerRound = 0.025
)

// CoTrained is a pair of classifiers, one of URLs and one of content, that have taught each other on pages
// without labels, after Gollapalli, Caragea, Mitra and Giles (2013).
type CoTrained struct {
	views [2]*view
	// prior is the log odds of a homepage among the labelled pages.
	prior float64
}

// view is a logistic regression on one side of a page.
type view struct {
	words      func(*page.Page) []string
	vectorizer vectorizer
	linear     linear
}

func (v *view) vector(p *page.Page) vector { return v.vectorizer.vector(v.words(p)) }

// CoTrain gives the same model for the same pages and seed. It needs labelled pages of both classes, and reads no
// label of the pool.
func CoTrain(ctx context.Context, labelled, pool []dataset.Example, dictionary Dictionary, seed int64) (*CoTrained, error) {
	share := float64(len(dataset.Only(labelled, dataset.Example.Homepage))) / float64(len(labelled))
	urlWords := func(p *page.Page) []string { return URLWords(p.URL, dictionary) }
	url, content := newLearner(urlWords, 2, 3, labelled, pool), newLearner(ContentWords, 1, 10, labelled, pool)

	random := rand.New(rand.NewPCG(uint64(seed), 0))
	unlabelled := random.Perm(len(pool)) // Many URLs tie, and the pool's order must not decide among them.
	batch := max(2, int(sharePerRound*float64(len(pool))))
	homepages := min(max(1, int(math.Round(share*float64(batch)))), batch-1)
	for round := 0; ; round++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		url.fit(random)
		content.fit(random)
		if round == rounds || len(unlabelled) < 2*batch {
			return &CoTrained{[2]*view{url.view, content.view}, math.Log(share / (1 - share))}, nil
		}
		unlabelled = url.teach(content, unlabelled, homepages, batch-homepages)
		unlabelled = content.teach(url, unlabelled, homepages, batch-homepages)
	}
}

// Probability joins the views as independent evidence.
func (c *CoTrained) Probability(p *page.Page) float64 {
	odds := -c.prior // Each view has counted it.
	for _, v := range c.views {
		odds += v.linear.score(v.vector(p))
	}
	return sigmoid(odds)
}

// learner is a view in training.
type learner struct {
	*view
	samples []sample
	pool    []vector
}

func newLearner(words func(*page.Page) []string, longestGram int, minPages float64, labelled, pool []dataset.Example) *learner {
	var documents [][]string
	for _, e := range slices.Concat(labelled, pool) {
		documents = append(documents, words(e.Page))
	}
	l := &learner{view: &view{words: words, vectorizer: newVectorizer(documents, longestGram, minPages)}}
	for i, document := range documents {
		if x := l.vectorizer.vector(document); i < len(labelled) {
			l.samples = append(l.samples, sample{x, labelled[i].Homepage()})
		} else {
			l.pool = append(l.pool, x)
		}
	}
	return l
}

func (l *learner) fit(random *rand.Rand) {
	l.linear = fitLinear(l.samples, len(l.vectorizer.idf), logistic, random)
}

// teach labels for a pupil the pages that l is surest of, and returns the rest. Pages are places in the pool.
func (l *learner) teach(pupil *learner, pages []int, homepages, others int) []int {
	scores := make([]float64, len(l.pool))
	for _, i := range pages {
		scores[i] = l.linear.score(l.pool[i])
	}
	slices.SortStableFunc(pages, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	for rank, i := range pages {
		if rank < homepages || rank >= len(pages)-others {
			pupil.samples = append(pupil.samples, sample{pupil.pool[i], rank < homepages})
		}
	}
	return pages[homepages : len(pages)-others]
}
