// Package broker gives a test topics of its own.
package broker

import (
	"log/slog"
	"path/filepath"
	"testing"

	"github.com/gleaner-project/gleaner/internal/blobs"
	"github.com/gleaner-project/gleaner/streams"
)

// Start connects to a new embedded broker, which lasts as long as the test.
func Start(t testing.TB) *streams.Cluster {
	t.Helper()
	embedded, err := streams.StartEmbedded(filepath.Join(t.TempDir(), "broker"), 0, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(embedded.Close)
	store, err := blobs.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(store.Close)
	cluster, err := streams.Connect(t.Context(), embedded.Config(), store)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(cluster.Close)
	return cluster
}
