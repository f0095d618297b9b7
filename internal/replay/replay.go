// Package replay sends stored records through a processor again, and reads the ranges that people type.
package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/gleaner-project/gleaner/internal/stage"
	"github.com/gleaner-project/gleaner/streams"
	"github.com/gleaner-project/gleaner/topics"
)

// Job runs a stage that has no memory over a range of one of its inputs, in this process.
type Job struct {
	Topic *topics.Info
	Range streams.Range
	Stage stage.Stage
	Mode  Mode
	// Progress may be nil.
	Progress func(done, total int64)
	// Skipped is told, by one goroutine at a time, of each record that could not be read or handled.
	Skipped func(streams.Stored, error)
}

// Result says what a job did.
type Result struct {
	// Range has the exact offsets that were read.
	Range streams.Range
	// Handled and Skipped count records. Tombstones are neither.
	Handled, Skipped int
	// Written counts the records published to each topic.
	Written map[*topics.Info]int
}

// Run publishes what the stage makes of the range. It passes over a record that is at fault, and stops if a service
// is: a person is waiting, and a job is safe to repeat.
func Run(ctx context.Context, cluster *streams.Cluster, job Job) (Result, error) {
	r := &runner{Job: job, cluster: cluster, result: Result{Written: map[*topics.Info]int{}}}
	workers, working := errgroup.WithContext(ctx)
	workers.SetLimit(max(job.Stage.Workers, 1))
	var batch []streams.Stored
	dispatch := func() {
		full := batch
		batch = nil
		workers.Go(func() error { return r.complete(working, full) })
	}
	read, err := cluster.ReadRange(working, job.Topic, job.Range, job.Progress, func(stored streams.Stored) error {
		switch {
		case stored.Err != nil:
			return r.skip(stored, stored.Err)
		case stored.Message != nil:
			job.Mode.mark(stored.Message)
			if batch = append(batch, stored); len(batch) >= job.Stage.BatchSize {
				dispatch()
			}
		}
		return nil
	})
	if err == nil && len(batch) > 0 {
		dispatch()
	}
	// A worker's failure cancels the reading, so it is the one to report.
	err = cmp.Or(workers.Wait(), err)
	r.result.Range = read
	return r.result, err
}

type runner struct {
	Job
	cluster *streams.Cluster

	mu     sync.Mutex
	result Result
}

// complete halves a batch that fails, until the records at fault stand alone.
func (r *runner) complete(ctx context.Context, batch []streams.Stored) error {
	out, err := r.handle(ctx, batch)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil:
		return r.publish(ctx, len(batch), out)
	case blamesService(err):
		return err
	case len(batch) == 1:
		return r.skip(batch[0], err)
	}
	if err := r.complete(ctx, batch[:len(batch)/2]); err != nil {
		return err
	}
	return r.complete(ctx, batch[len(batch)/2:])
}

func blamesService(err error) bool {
	return errors.Is(err, stage.ErrUnavailable) || errors.Is(err, stage.ErrFatal)
}

func (r *runner) handle(ctx context.Context, batch []streams.Stored) (out stage.Output, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	inputs := make([]stage.Input, len(batch))
	for i, stored := range batch {
		inputs[i] = stage.Input{Message: stored.Message, Repeat: true}
	}
	err = r.Stage.Handle(ctx, inputs, &out)
	return out, err
}

func (r *runner) publish(ctx context.Context, handled int, out stage.Output) error {
	if r.Mode == Fetch {
		out = stage.Output{First: release(out.First), Last: release(out.Last)}
	}
	for _, records := range [][]topics.Record{out.First, out.Last} {
		if err := r.cluster.Publish(ctx, records...); err != nil {
			return err
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.result.Handled += handled
	for _, record := range slices.Concat(out.First, out.Last) {
		r.result.Written[record.Topic]++
	}
	return nil
}

func (r *runner) skip(stored streams.Stored, err error) error {
	if blamesService(err) {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.result.Skipped++
	r.Skipped(stored, err)
	return nil
}
