package classify

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/gleaner-project/gleaner/internal/homepage"
)

// Metrics are the processor's Prometheus metrics. Batch fill is pages over slots.
type Metrics struct {
	batches, pages, slots, shadowSkipped prometheus.Counter
}

// NewMetrics registers the metrics, unless registry is nil.
func NewMetrics(registry prometheus.Registerer) *Metrics {
	counter := func(name, help string) prometheus.Counter {
		return promauto.With(registry).NewCounter(prometheus.CounterOpts{Name: "gleaner_classify_" + name, Help: help})
	}
	return &Metrics{
		batches:       counter("batches_total", "Batches that the serving model has scored."),
		pages:         counter("pages_total", "Pages in those batches."),
		slots:         counter("slots_total", "Places for pages in those batches, once padded to the backend's shapes."),
		shadowSkipped: counter("shadow_skipped_total", "Pages that the model in shadow did not score, because it failed."),
	}
}

func (m *Metrics) countBatch(model *homepage.Classifier, pages int) {
	m.batches.Inc()
	m.pages.Add(float64(pages))
	m.slots.Add(float64(slots(model.Backend(), pages)))
}
