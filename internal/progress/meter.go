package progress

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
)

// redrawInterval spaces a meter's updates on a terminal.
const redrawInterval = 200 * time.Millisecond

// Meter shows how far a job of known size has come: live on a terminal, and otherwise in a line now and then.
type Meter struct {
	screen           *Screen
	what             string
	started, shownAt time.Time
}

// NewMeter starts the clock.
func NewMeter(screen *Screen, what string) *Meter {
	return &Meter{screen: screen, what: what, started: time.Now(), shownAt: time.Now()}
}

// Update is cheap enough to call for every item, from one goroutine at a time.
func (m *Meter) Update(done, total int64) {
	interval := logInterval
	if m.screen.terminal != nil {
		interval = redrawInterval
	}
	if done == 0 || time.Since(m.shownAt) < interval {
		return
	}
	m.shownAt = time.Now()
	left := time.Duration(float64(time.Since(m.started)) * float64(total-done) / float64(done))
	line := fmt.Sprintf("%s: %s of %s (%d%%), about %s left", m.what, humanize.Comma(done), humanize.Comma(total), 100*done/total, left.Round(time.Second))
	if !m.screen.show(line) {
		m.screen.Printf("%s\n", line)
	}
}

// Close takes the live line away.
func (m *Meter) Close() { m.screen.show() }
