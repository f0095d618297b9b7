package registry

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gleaner-project/gleaner/internal/blobs"
	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/pagekind"
	"github.com/gleaner-project/gleaner/streams"
)

const format1 = "../homepage/model/testdata/format1.model"

var onCPU = homepage.Config{Backend: "cpu"}

// rig is a registry on the embedded broker and a folder, with a small built-in model.
type rig struct {
	*Registry
	t      *testing.T
	dir    string
	store  *flakyStore
	logged *lockedText
}

func newRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	r := &rig{t: t, dir: t.TempDir(), logged: &lockedText{}}
	broker, err := streams.StartEmbedded(filepath.Join(t.TempDir(), "broker"), 0, slog.New(slog.DiscardHandler))
	must(t, err)
	t.Cleanup(broker.Close)
	folder, err := blobs.Open(t.Context(), r.dir)
	must(t, err)
	r.store = &flakyStore{Store: folder}
	config := broker.Config()
	config.Partitions = 1
	cluster, err := streams.Connect(t.Context(), config, r.store)
	must(t, err)
	t.Cleanup(cluster.Close)
	r.Registry = New(cluster, r.store, slog.New(slog.NewTextHandler(r.logged, nil)))
	r.builtIn = eager(t, "built in").Bytes
	return r
}

type flakyStore struct {
	*blobs.Store
	down atomic.Bool
}

func (s *flakyStore) Get(ctx context.Context, hash string) ([]byte, error) {
	if s.down.Load() {
		return nil, errors.New("connection refused")
	}
	return s.Store.Get(ctx, hash)
}

type lockedText struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *lockedText) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *lockedText) has(phrase string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Contains(l.text.String(), phrase)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Errorf("got %v, want an error with %q", err, phrase)
	}
}

// eager is a model that takes every page for a homepage, and shy one that takes none. Each name gives another version.
func eager(t *testing.T, name string) File { return variant(t, name, 1e-30) }
func shy(t *testing.T, name string) File   { return variant(t, name, 1) }

func variant(t *testing.T, name string, threshold float64) File {
	t.Helper()
	data, err := os.ReadFile(format1)
	must(t, err)
	m, err := model.Unmarshal(data)
	must(t, err)
	m.Threshold, m.Provenance = threshold, map[string]any{"trained_on": name}
	data, err = m.Marshal()
	must(t, err)
	file, err := check(data)
	must(t, err)
	return file
}

func labelled(homepages, others int) (examples []dataset.Example) {
	for i := range homepages + others {
		e := dataset.Example{Page: &page.Page{URL: fmt.Sprintf("https://site-%02d.example.org/", i)}, Kind: pagekind.Lab}
		if i < homepages {
			e.Kind = pagekind.Homepage
		}
		examples = append(examples, e)
	}
	return examples
}

func (r *rig) force(files ...File) {
	r.t.Helper()
	for _, file := range files {
		_, err := r.Promote(r.t.Context(), Promotion{Model: file, Scoring: onCPU, Force: true})
		must(r.t, err)
	}
}

func (r *rig) rollBack() {
	r.t.Helper()
	_, _, err := r.RollBack(r.t.Context(), By{})
	must(r.t, err)
}

func (r *rig) read(name string) File {
	r.t.Helper()
	file, err := r.Read(r.t.Context(), name)
	must(r.t, err)
	return file
}

func (r *rig) wantServing(want File) {
	r.t.Helper()
	if got := r.read(""); got.Version != want.Version {
		r.t.Fatalf("%v serves, want %v", got.Provenance, want.Provenance)
	}
}

func (r *rig) blob(file File) string {
	hash := file.hash()
	return filepath.Join(r.dir, hash[:2], hash[2:4], hash)
}

func (r *rig) damage(file File) {
	r.t.Helper()
	must(r.t, os.WriteFile(r.blob(file), flipped(file.Bytes), 0o600))
}

func flipped(data []byte) []byte {
	data = append([]byte{}, data...)
	data[len(data)/2] ^= 1
	return data
}
