package main

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/registry"
)

func (c *connection) models(log *slog.Logger) *registry.Registry {
	return registry.New(c.Cluster, c.blobs, log)
}

// readModel returns the sound model file that a name stands for: a path, a registered version or its start,
// "built-in", or nothing for the one that serves.
func readModel(ctx context.Context, kafka *connection, name string) ([]byte, error) {
	file, err := kafka.models(slog.Default()).Read(ctx, name)
	return file.Bytes, err
}

// openModel loads the model that cfg.Model names, as readModel takes it.
func openModel(ctx context.Context, kafka *connection, cfg homepage.Config) (*homepage.Classifier, error) {
	file, err := readModel(ctx, kafka, cfg.Model)
	if err != nil {
		return nil, err
	}
	cfg.Model = cmp.Or(cfg.Model, "the serving model")
	return homepage.Load(file, cfg)
}
