package pubse

import (
	"fmt"

	"github.com/gomlx/gomlx/pkg/core/tensors"
)

// window is how many tokens, or distinct words, a graph takes at once. A longer text takes more calls, so that each
// graph is compiled for one shape, and its values stay in the processor's cache.
const window = 256

// executor is a graph that is compiled on first use.
type executor interface {
	Exec(inputs ...any) ([]*tensors.Tensor, error)
}

// call runs a graph, frees its inputs and copies its outputs from the device.
func call(e executor, inputs ...*tensors.Tensor) ([][]float32, error) {
	defer release(inputs)
	outputs, err := e.Exec(inputs)
	if err != nil {
		return nil, fmt.Errorf("run PubSE on XLA: %w", err)
	}
	defer release(outputs)
	values := make([][]float32, len(outputs))
	for i, t := range outputs {
		if values[i], err = tensors.CopyFlatData[float32](t); err != nil {
			return nil, fmt.Errorf("read PubSE's results from XLA: %w", err)
		}
	}
	return values, nil
}

// release frees tensors at once: the garbage collector does not feel the weight of device memory.
func release(all []*tensors.Tensor) {
	for _, t := range all {
		_ = t.FinalizeAll() // Nothing can be done about a buffer that will not be freed.
	}
}

func vector(values []float32) *tensors.Tensor {
	return tensors.FromFlatDataAndDimensions(values, len(values))
}

// windowOf makes a tensor of a window's rows. Those that values does not fill are zero.
func windowOf[T float32 | int32](values []T, columns int) *tensors.Tensor {
	if len(values) < window*columns {
		values = append(values[:len(values):len(values)], make([]T, window*columns-len(values))...)
	}
	return tensors.FromFlatDataAndDimensions(values[:window*columns], window, columns)
}

func row[T any](values []T, i, columns int) []T { return values[i*columns : (i+1)*columns] }

func addTo(sum, values []float32) {
	for i, v := range values {
		sum[i] += v
	}
}
