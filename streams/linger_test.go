package streams

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gleaner-project/gleaner/internal/stage"
)

// If each record put the deadline off, this batch would never be handled: it cannot fill, and the trickle never pauses.
func TestLingerIsADeadlineFromTheFirstRecord(t *testing.T) {
	t.Parallel()
	broker := startEmbedded(t, t.TempDir())
	t.Cleanup(broker.Close)
	r := newRig(t, broker.Config())
	var gathered atomic.Int32
	s := copier(pass)
	s.BatchSize, s.Linger = 1<<20, 500*time.Millisecond
	s.Handle = func(_ context.Context, batch []stage.Input, _ *stage.Output) error {
		if len(batch) > 3 {
			gathered.Add(1)
		}
		return nil
	}
	r.start(s)
	// The first batch may be large only because records waited for the stage to start.
	r.until("two batches have gathered records", func() bool {
		r.send("a")
		return gathered.Load() > 1
	})
}
