//go:build !cgo

package pjrt

import (
	"fmt"

	"github.com/gomlx/gomlx/backends"
)

// CanLoad says whether this build can load plugins.
const CanLoad = false

// Load fails: plugins are C libraries.
func Load(plugin string) (backends.Backend, error) {
	return nil, fmt.Errorf("load the XLA plugin %s: build Gleaner with a C compiler and CGO_ENABLED=1", plugin)
}
