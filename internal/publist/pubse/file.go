package pubse

import (
	"encoding/binary"
	"fmt"

	"github.com/gomlx/gomlx/backends"

	"github.com/gleaner-project/gleaner/internal/modelfile"
)

const (
	// Task is what a model file says it is for.
	Task = "pubse"
	// format stands for the tokens, the layers and the payload: the vector of weights, as little-endian float32.
	format = 1
)

type header struct {
	Options Options `json:"options"`
	// Epoch is the one whose weights were kept.
	Epoch      int        `json:"epoch"`
	Vocabulary vocabulary `json:"vocabulary"`
}

func (h header) layout() layout {
	return layout{h.Options.Sizes, reserved + len(h.Vocabulary.Words), reserved + len(h.Vocabulary.Characters)}
}

// Marshal returns the model's file.
func (m *Model) Marshal() ([]byte, error) {
	payload, err := binary.Append(nil, binary.LittleEndian, m.weights)
	if err != nil {
		return nil, fmt.Errorf("encode PubSE's weights: %w", err)
	}
	return modelfile.Seal(Task, format, m.header, payload)
}

// Load reads what Marshal returned.
func Load(backend backends.Backend, file []byte) (*Model, error) {
	var h header
	_, payload, err := modelfile.Open(file, Task, format, &h)
	if err != nil {
		return nil, err
	}
	if err := h.Options.check(); err != nil {
		return nil, fmt.Errorf("%w: %w", modelfile.ErrDamaged, err)
	}
	size := h.layout().size()
	if len(payload) != 4*size {
		return nil, fmt.Errorf("%w: it has %d bytes for %d weights", modelfile.ErrDamaged, len(payload), size)
	}
	weights := make([]float32, size)
	if _, err := binary.Decode(payload, binary.LittleEndian, weights); err != nil {
		return nil, fmt.Errorf("decode PubSE's weights: %w", err)
	}
	return newModel(backend, h, weights), nil
}
