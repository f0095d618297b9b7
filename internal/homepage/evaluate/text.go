package evaluate

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/gleaner-project/gleaner/internal/homepage/train"
)

type logger struct{ io.Writer }

func (l logger) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(l, format+"\n", args...) // A closed terminal is no reason to lose a result.
}

// steps logs a training's progress every few seconds.
func (l logger) steps(name string) train.Progress {
	const every = 10 * time.Second
	last := time.Now()
	return func(step, steps int, loss float32) {
		if time.Since(last) >= every {
			l.printf("%s: step %d of %d, loss %.3f", name, step, steps, loss)
			last = time.Now()
		}
	}
}

func writeLines[Row any](w io.Writer, rows ...Row) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, row := range rows {
		if err := encoder.Encode(row); err != nil {
			return err
		}
	}
	return nil
}

// distinct trims a list's names, and leaves out repeats and empty ones.
func distinct(names []string) []string {
	var kept []string
	for _, name := range names {
		if name = strings.TrimSpace(name); name != "" && !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}
