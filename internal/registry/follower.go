package registry

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/schemas"
	"github.com/gleaner-project/gleaner/streams"
)

// The waits between tries double from the first to the last.
const (
	firstRetry = 250 * time.Millisecond
	lastRetry  = time.Minute
)

// Follower keeps open the models that the registry says should serve and be in shadow.
type Follower struct {
	registry *Registry
	config   homepage.Config
	state    *State
	// lacking is set while a model that the state asks for is not open.
	lacking  bool
	inUse    *prometheus.GaugeVec
	failures *prometheus.CounterVec

	// mu is held for reading while the models are lent. Only CatchUp and Run change them.
	mu              sync.RWMutex
	serving, shadow *homepage.Classifier
}

// NewFollower takes over an open model, which it keeps if that is the one to serve. It opens others with config.
// Call CatchUp before Use and Run.
func (r *Registry) NewFollower(open *homepage.Classifier, config homepage.Config, metrics prometheus.Registerer) *Follower {
	f := &Follower{
		registry: r, config: config, serving: open,
		inUse: promauto.With(metrics).NewGaugeVec(prometheus.GaugeOpts{
			Name: "gleaner_model_in_use", Help: "1 for the version that serves in this process, and for the one in shadow.",
		}, []string{"role", "version"}),
		failures: promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
			Name: "gleaner_model_failures_total", Help: "Tries to open a model that failed.",
		}, []string{"reason"}),
	}
	// An alert on an increase misses a series that starts at one.
	for _, reason := range []string{"damaged", "unreachable", "backend"} {
		f.failures.WithLabelValues(reason)
	}
	return f
}

// CatchUp reads the whole registry and opens its models. It waits for a blob store that is out of reach, since an
// older model must not serve in place of a sound one.
func (f *Follower) CatchUp(ctx context.Context) (err error) {
	if f.state, err = f.registry.State(ctx); err != nil {
		return err
	}
	for wait := firstRetry; ; wait = min(2*wait, lastRetry) {
		if err = f.update(ctx); !errors.Is(err, errUnreachable) {
			break
		}
		if !sleep(ctx, wait) {
			return ctx.Err()
		}
	}
	if err == nil {
		f.announce()
	}
	return err
}

// Run follows the registry until ctx ends. Whatever fails, the model that serves goes on serving.
func (f *Follower) Run(ctx context.Context) {
	events := make(chan *schemas.ModelEvent)
	var reading sync.WaitGroup
	defer reading.Wait()
	reading.Go(func() { f.read(ctx, events) })

	for wait := firstRetry; ; {
		var retry <-chan time.Time
		if f.lacking {
			retry = time.After(wait)
		}
		select {
		case <-ctx.Done():
			return
		case <-retry:
			wait = min(2*wait, lastRetry)
		case event := <-events:
			if !f.state.apply(event) {
				continue
			}
			wait = firstRetry
		}
		serving, shadow := f.serving, f.shadow
		_ = f.update(ctx) // It has logged the failure, and set lacking.
		if f.serving != serving || f.shadow != shadow {
			f.announce()
		}
	}
}

// read sends the events from the first on, and again after any failure. The state passes over those it has seen.
func (f *Follower) read(ctx context.Context, events chan<- *schemas.ModelEvent) {
	for {
		err := f.registry.readEvents(ctx, streams.Span{Follow: true}, func(event *schemas.ModelEvent) {
			select {
			case events <- event:
			case <-ctx.Done():
			}
		})
		if !sleep(ctx, 4*firstRetry) {
			return
		}
		f.registry.log.Warn("reading the models topic again", "error", err)
	}
}

// update opens what the state asks for. It fails if it could not settle which model serves.
func (f *Follower) update(ctx context.Context) (err error) {
	f.lacking = false
	var serving *homepage.Classifier
	for _, version := range f.state.line() {
		if serving, err = f.open(ctx, version); !errors.Is(err, errUnsound) {
			break
		}
	}
	if err != nil {
		serving = f.serving
	}
	// The new model serves before the shadow is fetched, which may take long. The old one may be that shadow.
	var shadow *homepage.Classifier
	wanted := f.state.shadow != "" && f.state.shadow != serving.Version()
	if wanted {
		shadow = f.find(f.state.shadow)
	}
	f.swap(serving, shadow)
	if wanted && shadow == nil {
		limited, cancel := context.WithTimeout(ctx, storeTimeout)
		defer cancel()
		shadow, _ = f.open(limited, f.state.shadow)
		f.swap(serving, shadow)
	}
	if builtIn := f.state.builtIn; err == nil && serving.Version() == builtIn && f.state.entry(builtIn) == nil {
		if file, err := f.registry.fetch(ctx, f.state, builtIn); err == nil {
			f.registry.Remember(ctx, file)
		}
	}
	return err
}

func (f *Follower) find(version string) *homepage.Classifier {
	for _, open := range []*homepage.Classifier{f.serving, f.shadow} {
		if open != nil && open.Version() == version {
			return open
		}
	}
	return nil
}

// open returns a version's classifier. It logs and counts a failure.
func (f *Follower) open(ctx context.Context, version string) (*homepage.Classifier, error) {
	if open := f.find(version); open != nil {
		return open, nil
	}
	classifier, err := f.load(ctx, version)
	if err == nil || errors.Is(ctx.Err(), context.Canceled) {
		return classifier, err
	}
	reason := "backend"
	switch {
	case errors.Is(err, errUnsound):
		reason = "damaged"
	case errors.Is(err, errUnreachable):
		reason = "unreachable"
	}
	f.lacking = true
	f.failures.WithLabelValues(reason).Inc()
	f.registry.log.Error("cannot open a model; it will be tried again", "role", f.state.Role(version), "reason", reason, "error", err)
	return nil, err
}

// load also scores a page, so that a model that cannot run never serves, and XLA compiles it while no batch waits.
func (f *Follower) load(ctx context.Context, version string) (*homepage.Classifier, error) {
	file, err := f.registry.fetch(ctx, f.state, version)
	if err != nil {
		return nil, err
	}
	classifier, err := homepage.Load(file.Bytes, f.config)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", version, err)
	}
	if _, err := classifier.Classify([]*page.Page{{URL: "https://example.org/"}}); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", version, err), classifier.Close())
	}
	return classifier, nil
}

// swap waits for the batches in flight, and then frees the models that are no longer needed.
func (f *Follower) swap(serving, shadow *homepage.Classifier) {
	before := []*homepage.Classifier{f.serving, f.shadow}
	f.mu.Lock()
	f.serving, f.shadow = serving, shadow
	f.mu.Unlock()
	for _, old := range before {
		if old != nil && old != serving && old != shadow {
			_ = old.Close()
		}
	}
}

func (f *Follower) announce() {
	version := f.serving.Version()
	fields := []any{"version", version, "threshold", f.serving.Threshold(), "backend", f.serving.Backend()}
	f.inUse.Reset()
	f.inUse.WithLabelValues(string(Serving), version).Set(1)
	if f.shadow != nil {
		f.inUse.WithLabelValues(string(Shadow), f.shadow.Version()).Set(1)
		fields = append(fields, "shadow", f.shadow.Version())
	}
	if promoted := f.state.line()[0]; promoted != version {
		f.registry.log.Warn("serving an earlier model, since the promoted one cannot be opened", append(fields, "promoted", promoted)...)
	} else {
		f.registry.log.Info("serving a model", fields...)
	}
}

// Use calls use with the model that serves and the one in shadow, if any. Both stay open until it returns.
func (f *Follower) Use(use func(serving, shadow *homepage.Classifier) error) error {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return use(f.serving, f.shadow)
}

// Close frees the models, once Run has returned.
func (f *Follower) Close() { f.swap(nil, nil) }

func sleep(ctx context.Context, wait time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(wait):
		return true
	}
}
