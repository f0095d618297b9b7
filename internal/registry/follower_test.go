package registry

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"

	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt/pjrttest"
)

func (r *rig) newFollower(config homepage.Config) *Follower {
	r.t.Helper()
	builtIn, err := homepage.Load(r.builtIn, config)
	must(r.t, err)
	f := r.NewFollower(builtIn, config, nil)
	r.t.Cleanup(f.Close)
	return f
}

func (r *rig) run(f *Follower) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { f.Run(ctx) })
	r.t.Cleanup(func() {
		cancel()
		running.Wait()
	})
}

func inUse(f *Follower) (versions [2]string) {
	_ = f.Use(func(serving, shadow *homepage.Classifier) error {
		if versions[0] = serving.Version(); shadow != nil {
			versions[1] = shadow.Version()
		}
		return nil
	})
	return versions
}

func wantInUse(t *testing.T, f *Follower, serving, shadow File) {
	t.Helper()
	if got, want := inUse(f), [2]string{serving.Version, shadow.Version}; got != want {
		t.Fatalf("%q are in use, want %q", got, want)
	}
}

func awaitInUse(t *testing.T, f *Follower, serving, shadow File) {
	t.Helper()
	eventually(t, "the models change", func() bool { return inUse(f) == [2]string{serving.Version, shadow.Version} })
}

func failures(f *Follower, reason string) float64 {
	return testutil.ToFloat64(f.failures.WithLabelValues(reason))
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// On XLA a model that has been freed fails, which shows both that none is freed too early and that each is freed.
func TestModelsChangeWhileBatchesAreInFlight(t *testing.T) {
	r := newRig(t)
	builtIn, a, b, pages := r.read(BuiltIn), eager(t, "a"), eager(t, "b"), dataset.Pages(labelled(1, 1))
	f := r.newFollower(homepage.Config{Backend: "xla:" + pjrttest.Plugin(t)})
	first := f.serving
	must(t, r.StartShadow(t.Context(), a, By{}))
	must(t, f.CatchUp(t.Context()))
	wantInUse(t, f, builtIn, a)
	r.run(f)

	ctx, stop := context.WithCancel(t.Context())
	var batches sync.WaitGroup
	defer batches.Wait()
	defer stop()
	for range 2 {
		batches.Go(func() {
			for ctx.Err() == nil {
				if err := f.Use(func(serving, _ *homepage.Classifier) error {
					time.Sleep(10 * time.Millisecond)
					_, err := serving.Classify(pages)
					return err
				}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	r.force(a)
	awaitInUse(t, f, a, File{})
	must(t, r.StartShadow(t.Context(), b, By{}))
	awaitInUse(t, f, a, b)
	r.rollBack()
	awaitInUse(t, f, builtIn, b)
	_, err := r.StopShadow(t.Context(), By{})
	must(t, err)
	awaitInUse(t, f, builtIn, File{})
	if _, err := first.Classify(pages); err == nil {
		t.Error("the first model's backend was not freed")
	}
}

func TestADamagedModelLeavesTheOldOneServing(t *testing.T) {
	r := newRig(t)
	old, promoted, candidate := eager(t, "old"), eager(t, "promoted"), eager(t, "candidate")
	r.force(old)
	running := r.newFollower(onCPU)
	must(t, running.CatchUp(t.Context()))
	r.force(promoted)
	must(t, r.StartShadow(t.Context(), candidate, By{}))
	r.damage(promoted)
	r.damage(candidate)
	r.run(running)
	eventually(t, "the damage is counted", func() bool { return failures(running, "damaged") > 0 })
	wantInUse(t, running, old, File{})

	starting := r.newFollower(onCPU)
	must(t, starting.CatchUp(t.Context()))
	wantInUse(t, starting, old, File{})
	if !r.logged.has(promoted.Version+" cannot be used") || !r.logged.has("serving an earlier model") {
		t.Error("the log does not tell of the damage")
	}
	r.wantServing(old)

	_, err := r.Add(t.Context(), promoted, By{})
	must(t, err)
	awaitInUse(t, running, promoted, File{})
}

func TestABlobStoreThatIsDownIsWaitedFor(t *testing.T) {
	r := newRig(t)
	builtIn, promoted := r.read(BuiltIn), eager(t, "promoted")
	running, starting := r.newFollower(onCPU), r.newFollower(onCPU)
	must(t, running.CatchUp(t.Context()))
	r.force(promoted)
	r.store.down.Store(true)
	r.run(running)
	started := make(chan error)
	go func() { started <- starting.CatchUp(t.Context()) }()
	eventually(t, "both try again", func() bool { return min(failures(running, "unreachable"), failures(starting, "unreachable")) > 1 })
	wantInUse(t, running, builtIn, File{})

	r.store.down.Store(false)
	must(t, <-started)
	wantInUse(t, starting, promoted, File{})
	awaitInUse(t, running, promoted, File{})
	if failures(running, "damaged")+failures(starting, "damaged") > 0 {
		t.Error("the outage was taken for damage")
	}
}
