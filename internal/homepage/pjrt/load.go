//go:build cgo

package pjrt

import (
	"fmt"

	"github.com/gomlx/gomlx/backends"
	"github.com/gomlx/gomlx/backends/xla"
)

// CanLoad says whether this build can load plugins.
const CanLoad = true

// Load starts XLA on a plugin that Find returned. Its path is absolute, which keeps GoMLX from installing one.
func Load(plugin string) (backends.Backend, error) {
	var options map[string]any
	if IsCUDA(plugin) {
		options = map[string]any{"preallocate": false} // Or the first process takes most of the card's memory.
	}
	backend, err := xla.NewWithOptions(plugin, options)
	if err != nil {
		return nil, fmt.Errorf("load the XLA plugin %s: %w", plugin, err)
	}
	return backend, nil
}
