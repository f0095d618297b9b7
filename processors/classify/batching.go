package classify

import (
	"slices"
	"strings"
	"time"

	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/homepage/network"
)

// xlaDeadline is small beside the delay between two requests to a host, which is what a crawl waits for anyway.
const xlaDeadline = 50 * time.Millisecond

// ConfigFor is DefaultConfig with the batching that suits a model's backend. XLA computes the padding of a batch
// too, so there it pays to wait a moment for more pages.
func ConfigFor(model *homepage.Classifier) Config {
	config := DefaultConfig()
	if pads(model.Backend()) {
		config.BatchSize, config.Deadline = slices.Max(network.BatchShapes()), xlaDeadline
	}
	return config
}

func pads(backend string) bool { return strings.HasPrefix(backend, "xla") }

// slots is the size of a batch with its padding: XLA takes the large shape while that is over half full.
func slots(backend string, pages int) (total int) {
	if !pads(backend) {
		return pages
	}
	small, large := slices.Min(network.BatchShapes()), slices.Max(network.BatchShapes())
	for total < pages {
		if pages-total > large/2 {
			total += large
		} else {
			total += small
		}
	}
	return total
}
