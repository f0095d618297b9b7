package train

import (
	"math/rand/v2"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// pseudoLabelled is the source of the pages that a teacher labelled.
const pseudoLabelled dataset.Source = "pool"

// The paper's thresholds, and the width of its bands, in hundredths.
const (
	positiveFrom = 80
	negativeUpTo = 20
	bandWidth    = 5
	bandsASide   = negativeUpTo / bandWidth
)

// pseudoLabels draws up to count pages of the pool that the teacher is sure of: as many homepages as others, and
// of each as many from every band of probability. What a thin band lacks comes from the others of its side.
func pseudoLabels(pool []dataset.Example, probabilities []float64, count int, random *rand.Rand) []dataset.Example {
	var positive, negative [bandsASide][]dataset.Example
	for _, i := range random.Perm(len(pool)) {
		e := pool[i]
		e.Source = pseudoLabelled
		switch percent := 100 * probabilities[i]; {
		case percent >= positiveFrom:
			e.Kind = pagekind.Homepage
			band := min(int(percent-positiveFrom)/bandWidth, bandsASide-1)
			positive[band] = append(positive[band], e)
		case percent <= negativeUpTo:
			e.Kind = pagekind.NotHomepage
			band := min(int(percent)/bandWidth, bandsASide-1)
			negative[band] = append(negative[band], e)
		}
	}
	homepages, others := inTurn(positive), inTurn(negative)
	each := min(count/2, len(homepages), len(others))
	return append(homepages[:each], others[:each]...)
}

// inTurn deals one page from each band until all are empty.
func inTurn(bands [bandsASide][]dataset.Example) (dealt []dataset.Example) {
	for turn, more := 0, true; more; turn++ {
		more = false
		for _, band := range bands {
			if turn < len(band) {
				dealt, more = append(dealt, band[turn]), true
			}
		}
	}
	return dealt
}
