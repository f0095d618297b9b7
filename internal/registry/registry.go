// Package registry keeps a library's homepage models: their files in the blob store, and in the models topic the
// events that say which of them serves.
package registry

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"regexp"

	"github.com/gleaner-project/gleaner/internal/blobs"
	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/schemas"
	"github.com/gleaner-project/gleaner/streams"
	"github.com/gleaner-project/gleaner/topics"
)

// BuiltIn names the model that came with this release.
const BuiltIn = "built-in"

var (
	// errUnsound marks a stored model that no wait will mend, unlike errUnreachable.
	errUnsound     = errors.New("cannot be used")
	errUnreachable = errors.New("is out of reach")
	errNoShadow    = errors.New("no model is in shadow")

	versionName = regexp.MustCompile(`^(built-in|serving|shadow|(cnn-)?[0-9a-f]+)?$`)
)

// Blobs is the blob store.
type Blobs interface {
	streams.Blobs
	Delete(ctx context.Context, hash string) error
}

// Registry reads and changes one library's models.
type Registry struct {
	cluster *streams.Cluster
	blobs   Blobs
	builtIn []byte
	log     *slog.Logger
}

// New returns the registry that a cluster and its blob store hold.
func New(cluster *streams.Cluster, blobs Blobs, log *slog.Logger) *Registry {
	return &Registry{cluster: cluster, blobs: blobs, builtIn: homepage.Shipped(), log: log}
}

// File is a model's file, found to be sound.
type File struct {
	Version    string
	Bytes      []byte
	Threshold  float64
	Provenance map[string]any
}

func check(data []byte) (File, error) {
	m, err := model.Unmarshal(data)
	if err != nil {
		return File{}, err
	}
	return File{Version: model.Version(data), Bytes: data, Threshold: m.Threshold, Provenance: m.Provenance}, nil
}

// IsPath reports whether a model's name is a file's, which needs no registry. A file goes before a version of its name.
func IsPath(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir() || !versionName.MatchString(name)
}

// State reads all the events so far.
func (r *Registry) State(ctx context.Context) (*State, error) {
	state := &State{builtIn: model.Version(r.builtIn)}
	err := r.readEvents(ctx, streams.Span{}, func(event *schemas.ModelEvent) { state.apply(event) })
	return state, err
}

func (r *Registry) readEvents(ctx context.Context, span streams.Span, visit func(*schemas.ModelEvent)) error {
	return r.cluster.Read(ctx, topics.Models.Info, span, func(record streams.Stored) error {
		if event, ok := record.Message.(*schemas.ModelEvent); ok {
			visit(event)
		} else if record.Err != nil {
			r.log.Warn("passing over a record of the models topic", "offset", record.Offset, "error", record.Err)
		}
		return nil
	})
}

// Read returns the model that a name stands for: a path, or what State.Resolve takes. The empty name is the model
// that a classifier would serve if it started now.
func (r *Registry) Read(ctx context.Context, name string) (File, error) {
	if IsPath(name) {
		return readPath(name)
	}
	state, err := r.State(ctx)
	if err != nil {
		return File{}, err
	}
	if name == "" {
		return r.firstSound(ctx, state, state.line())
	}
	version, err := state.Resolve(name)
	if err != nil {
		return File{}, err
	}
	return r.fetch(ctx, state, version)
}

// ReadLocal is Read where there is no library: it knows files and the built-in model.
func ReadLocal(name string) (File, error) {
	switch {
	case IsPath(name):
		return readPath(name)
	case name == "" || name == BuiltIn:
		return check(homepage.Shipped())
	default:
		return File{}, fmt.Errorf("%q is no file, and there is no library to hold such a version", name)
	}
}

func readPath(path string) (File, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return File{}, fmt.Errorf("read the homepage model: %w", err)
	}
	file, err := check(data)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

// firstSound passes over damaged versions. The last one given must be the built-in one.
func (r *Registry) firstSound(ctx context.Context, state *State, versions []string) (file File, err error) {
	for _, version := range versions {
		if file, err = r.fetch(ctx, state, version); !errors.Is(err, errUnsound) {
			break
		}
		r.log.Warn("passing over a model", "error", err)
	}
	return file, err
}

func (r *Registry) fetch(ctx context.Context, state *State, version string) (File, error) {
	if version == state.builtIn {
		return check(r.builtIn)
	}
	data, err := r.blobs.Get(ctx, state.entry(version).GetSha256())
	switch {
	case errors.Is(err, blobs.ErrNotFound):
		return File{}, fmt.Errorf("%s %w: its file is not in the blob store; check --blobs, or restore it with gleaner models add FILE", version, errUnsound)
	case errors.Is(err, blobs.ErrCorrupt):
		return File{}, fmt.Errorf("%s %w: its file in the blob store is damaged; restore it with gleaner models add FILE", version, errUnsound)
	case err != nil:
		return File{}, fmt.Errorf("%s %w: %w", version, errUnreachable, err)
	}
	file, err := check(data)
	if err == nil && file.Version != version {
		err = fmt.Errorf("its blob holds %s", file.Version)
	}
	if err != nil {
		return File{}, fmt.Errorf("%s %w: %w", version, errUnsound, err)
	}
	return file, nil
}
