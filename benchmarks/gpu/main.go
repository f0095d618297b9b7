// Command gpu measures the way from Kafka through classify to ClickHouse on one backend, and then on cpu.
// Run it from the top of the checkout, with run.sh.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"path/filepath"
)

const (
	// tolerance is the most that two backends' probabilities may differ.
	tolerance = 1e-3
	// leastBatches makes up for the batch that is already under way when the clock starts.
	leastBatches = 20
)

type settings struct {
	warcs             []string
	copies            int
	brokers, deadline string
}

func main() {
	var s settings
	backend := flag.String("backend", "xla:cuda", "the backend to measure")
	flag.IntVar(&s.copies, "copies", 10, "how often the pages are imported")
	flag.StringVar(&s.brokers, "brokers", "", "Apache Kafka brokers, on which it leaves topics named bench-* (default: the embedded broker)")
	flag.StringVar(&s.deadline, "batch-deadline", "", "the deadline of the measured backend's batches (default: Gleaner's)")
	flag.Parse()
	if s.warcs = flag.Args(); len(s.warcs) == 0 {
		s.warcs, _ = filepath.Glob("../shared/data/web/*.warc.gz")
	}
	if err := compare(*backend, s); err != nil {
		log.Fatal(err)
	}
}

func compare(backend string, s settings) error {
	if len(s.warcs) == 0 || s.copies < 1 {
		return errors.New("there are no pages: name some WARC files, and at least one copy")
	}
	if err := gleaner("doctor", "--backend", backend).Run(); err != nil {
		return fmt.Errorf("gleaner doctor: %w", err)
	}
	measured, err := measure(backend, s)
	if err != nil {
		return fmt.Errorf("%s: %w", backend, err)
	}
	s.deadline = ""
	reference, err := measure("cpu", s)
	if err != nil {
		return fmt.Errorf("cpu: %w", err)
	}

	fmt.Printf("\nKafka to classify to ClickHouse, %d distinct pages\n", len(reference.verdicts))
	fmt.Printf("%-10s %8s %10s %12s %14s %11s\n", "backend", "pages", "start (s)", "pages/second", "pages a batch", "batch fill")
	for _, r := range []result{measured, reference} {
		fmt.Printf("%-10s %8.0f %10.1f %12.0f %14.0f %10.0f%%\n",
			r.backend, r.last.pages, r.startup.Seconds(), r.rate(), r.last.pages/r.last.batches, 100*r.last.pages/r.last.slots)
	}
	if measured.last.batches < leastBatches {
		fmt.Printf("With only %.0f batches, the rate of %s is too high: give more --copies.\n", measured.last.batches, backend)
	}
	return agree(measured.verdicts, reference.verdicts)
}

func agree(got, want map[string]verdict) error {
	var worst float64
	var flipped int
	for id, w := range want {
		g, found := got[id]
		if !found {
			return fmt.Errorf("the prediction for fetch %s did not reach ClickHouse", id)
		}
		if worst = max(worst, math.Abs(g.Probability-w.Probability)); g.Homepage != w.Homepage {
			flipped++
		}
	}
	fmt.Printf("In ClickHouse, the probabilities differ by at most %.1e, and %d verdicts differ.\n", worst, flipped)
	if !(worst <= tolerance) || len(got) != len(want) || len(want) == 0 {
		return fmt.Errorf("the backends do not agree within %g on the same pages (%d and %d)", tolerance, len(got), len(want))
	}
	return nil
}
