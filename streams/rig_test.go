package streams

import (
	"context"
	"crypto/rand"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/goleak"

	"github.com/gleaner-project/gleaner/internal/blobs"
	"github.com/gleaner-project/gleaner/internal/stage"
	"github.com/gleaner-project/gleaner/internal/testenv"
	"github.com/gleaner-project/gleaner/schemas"
	"github.com/gleaner-project/gleaner/topics"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

var quiet = slog.New(slog.DiscardHandler)

// rig is one test's own set of topics on a broker.
type rig struct {
	*testing.T
	*Cluster
}

func newRig(t *testing.T, config Config) rig {
	store, err := blobs.Open(t.Context(), t.TempDir())
	check(t, err)
	t.Cleanup(store.Close)
	cluster, err := Connect(t.Context(), config, store)
	check(t, err)
	t.Cleanup(cluster.Close)
	return rig{t, cluster}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startEmbedded(t *testing.T, dir string) *Embedded {
	broker, err := StartEmbedded(filepath.Join(dir, "broker"), 0, quiet)
	check(t, err)
	return broker
}

// onBothBrokers runs every scenario on the embedded broker and on Apache Kafka, with TLS and SCRAM.
func onBothBrokers(t *testing.T, scenarios map[string]func(rig)) {
	brokers := map[string]func(*testing.T) Config{
		"embedded": func(t *testing.T) Config {
			broker := startEmbedded(t, t.TempDir())
			t.Cleanup(broker.Close)
			return broker.Config()
		},
		"apache": func(t *testing.T) Config {
			config := DefaultConfig()
			config.Brokers = make([]string, 1)
			config.Brokers[0], config.CAFile, config.User, config.Password = testenv.SecureKafka(t)
			return config
		},
	}
	for name, start := range brokers {
		t.Run(name, func(t *testing.T) {
			config := start(t)
			for name, scenario := range scenarios {
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					config := config
					config.Prefix, config.Partitions = rand.Text()+".", 2
					scenario(newRig(t, config))
				})
			}
		})
	}
}

// start runs a copy of a stage, until stop or the end of the test.
func (r rig) start(s stage.Stage) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	options := r.options()
	go func() { done <- r.Cluster.Run(ctx, options, s) }()
	stop = sync.OnceFunc(func() {
		cancel()
		check(r, <-done)
	})
	r.Cleanup(stop)
	return stop
}

func (r rig) options() RunOptions {
	return RunOptions{ScratchDir: r.TempDir(), Log: quiet, Metrics: NewMetrics(prometheus.NewRegistry())}
}

func (r rig) until(what string, done func() bool) {
	r.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (r rig) status(s stage.Stage) Status {
	status, err := r.Status(r.Context(), s)
	check(r, err)
	return status
}

func (r rig) untilIdle(s stage.Stage) {
	r.Helper()
	r.until("the stage is idle", func() bool { return r.status(s).Idle })
}

// send writes one candidate for each path, all on one host and so in one partition.
func (r rig) send(paths ...string) {
	for _, path := range paths {
		check(r, r.Publish(r.Context(), topics.CandidateURLs.Record(&schemas.Candidate{Url: "https://example.org/", ParentUrl: path})))
	}
}

func pathOf(input stage.Input) string { return input.Message.(*schemas.Candidate).GetParentUrl() }

// copier writes a discovery for each candidate that hook lets through.
func copier(hook func(context.Context, stage.Input) error) stage.Stage {
	return stage.Stage{
		Name: "copier", Inputs: []*topics.Info{topics.CandidateURLs.Info}, Outputs: []*topics.Info{topics.Discoveries.Info}, Workers: 4,
		Handle: func(ctx context.Context, batch []stage.Input, out *stage.Output) error {
			for _, input := range batch {
				if err := hook(ctx, input); err != nil {
					return err
				}
				out.Add(topics.Discoveries.Record(&schemas.Discovery{Id: "id", ParentUrl: pathOf(input)}))
			}
			return nil
		},
	}
}

func pass(context.Context, stage.Input) error { return nil }

func (r rig) copied() (paths []string) {
	check(r, r.Read(r.Context(), topics.Discoveries.Info, Span{}, func(stored Stored) error {
		paths = append(paths, stored.Message.(*schemas.Discovery).GetParentUrl())
		return stored.Err
	}))
	slices.Sort(paths)
	return paths
}

func (r rig) wantCopied(want ...string) {
	r.Helper()
	if got := r.copied(); !slices.Equal(got, want) {
		r.Fatalf("copied %.40q, want %.40q", got, want)
	}
}

func (r rig) letters() []*schemas.DeadLetter {
	letters, err := r.DeadLetters(r.Context())
	check(r, err)
	return letters
}
