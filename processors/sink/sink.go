// Package sink writes the topics that feed analysts' views to ClickHouse.
package sink

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gleaner-project/gleaner/internal/stage"
	"github.com/gleaner-project/gleaner/internal/warehouse"
	"github.com/gleaner-project/gleaner/topics"
)

// ClickHouse makes a part of each insert, and stalls if they come faster than it merges them.
const (
	batchSize = 2000
	linger    = time.Second
)

// Inputs lists the topics that the sink reads.
func Inputs() []*topics.Info {
	return []*topics.Info{
		topics.SearchResults.Info, topics.Discoveries.Info, topics.CrawlOutcomes.Info, topics.Predictions.Info, topics.Links.Info,
		topics.Profiles.Info, topics.Documents.Info, topics.Papers.Info, topics.Expiries.Info, topics.Feedback.Info, topics.Models.Info,
		topics.DeadLetters.Info,
	}
}

// New returns the sink. With the database's ID as its epoch, a new database is filled from the start of the topics.
func New(db *warehouse.DB, epoch string) stage.Stage {
	return stage.Stage{
		Name:      "sink",
		Inputs:    Inputs(),
		Workers:   1,
		BatchSize: batchSize,
		Linger:    linger,
		Epoch:     epoch,
		Handle: func(ctx context.Context, batch []stage.Input, _ *stage.Output) error {
			var all []warehouse.Row
			for _, input := range batch {
				rows, err := rowsOf(input.Message)
				if err != nil {
					return stage.BadRecord(err)
				}
				all = append(all, rows...)
			}
			return blame(db.Insert(ctx, all))
		},
	}
}

// blame tells the runtime whose fault a failed insert is.
func blame(err error) error {
	switch {
	case errors.Is(err, warehouse.ErrRefused):
		return stage.BadRecord(err)
	case errors.Is(err, warehouse.ErrDiskFull):
		return stage.Fatal(err)
	case errors.Is(err, warehouse.ErrSetUp):
		return stage.Fatal(fmt.Errorf("ClickHouse's tables or rights have changed; check the user's grants, "+
			"or drop the database and start again to refill it from the topics: %w", err))
	default:
		return stage.Unavailable(err)
	}
}
