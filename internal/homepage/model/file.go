package model

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/x448/float16"

	"github.com/gleaner-project/gleaner/internal/homepage/token"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// A model file is, with numbers in little-endian order:
//
//	magic, uint32 format, uint32 header length, JSON header, every branch's tensors as float16, SHA-256 of all that
//
// Magic, format and checksum keep their places in every format, and Unmarshal must read every format ever written.
const (
	magic      = "GLEANCNN"
	format     = 2
	prefixSize = len(magic) + 4 + 4
)

// Limits on a branch's shape, far above any useful one. They bound the memory that a file can ask for.
const (
	maxTokens = 10_000
	maxWidth  = 32
	maxKinds  = 256
	maxSize   = 4096    // dimensions, and filters
	maxFolded = 1 << 28 // ids × width × filters
)

// ErrDamaged is the error for a model file that is not as it was written.
var ErrDamaged = errors.New("the model file is damaged")

type header struct {
	Kinds    []pagekind.Kind `json:"kinds"`
	Branches []branchHeader  `json:"branches"`
	Bias     []float32       `json:"kind_bias"`
	// HomepageBias is that of format 1, whose network has a single output.
	HomepageBias float32        `json:"bias,omitempty"`
	Calibration  Calibration    `json:"calibration"`
	Threshold    float64        `json:"threshold"`
	Provenance   map[string]any `json:"provenance,omitempty"`
}

type branchHeader struct {
	Shape
	Words []string `json:"words"`
}

// Marshal returns the model's file. Weights are rounded to float16.
func (m *Model) Marshal() ([]byte, error) {
	h := header{Kinds: m.Kinds, Bias: m.Bias, Calibration: m.Calibration, Threshold: m.Threshold, Provenance: m.Provenance}
	for _, b := range m.Branches {
		h.Branches = append(h.Branches, branchHeader{b.Shape, b.Vocabulary.Words()})
	}
	text, err := json.Marshal(h)
	if err != nil {
		return nil, fmt.Errorf("encode the model's header: %w", err)
	}
	file := binary.LittleEndian.AppendUint32([]byte(magic), format)
	file = binary.LittleEndian.AppendUint32(file, uint32(len(text)))
	file = append(file, text...)
	for _, b := range m.Branches {
		for _, t := range b.Tensors(len(m.Kinds)) {
			for _, weight := range *t.Values {
				file = binary.LittleEndian.AppendUint16(file, float16.Fromfloat32(weight).Bits())
			}
		}
	}
	sum := sha256.Sum256(file)
	return append(file, sum[:]...), nil
}

// Version names a file that Unmarshal accepts by the start of its checksum.
func Version(file []byte) string {
	return "cnn-" + hex.EncodeToString(file[len(file)-sha256.Size:][:6])
}

// Unmarshal checks a model file and returns its model.
func Unmarshal(file []byte) (*Model, error) {
	fileFormat, text, weights, err := unwrap(file)
	if err != nil {
		return nil, err
	}
	var h header
	if err := json.Unmarshal(text, &h); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	outputs := len(h.Kinds)
	if fileFormat == 1 {
		h.Kinds, h.Bias = []pagekind.Kind{pagekind.Homepage, pagekind.Other}, []float32{h.HomepageBias, 0}
		h.Calibration, outputs = Uncalibrated(), 1
	}
	if err := h.validate(); err != nil {
		return nil, err
	}
	m := &Model{Kinds: h.Kinds, Bias: h.Bias, Calibration: h.Calibration, Threshold: h.Threshold, Provenance: h.Provenance}
	for _, bh := range h.Branches {
		b := &Branch{Shape: bh.Shape, Vocabulary: token.NewVocabulary(bh.Words)}
		if err := b.Validate(); err != nil {
			return nil, err
		}
		for _, t := range b.Tensors(outputs) {
			if *t.Values, err = readWeights(weights, t.Size()); err != nil {
				return nil, err
			}
		}
		if fileFormat == 1 {
			b.Output = besideZeros(b.Output)
		}
		m.Branches = append(m.Branches, b)
	}
	if weights.Len() > 0 {
		return nil, fmt.Errorf("%w: it has more weights than its header describes", ErrDamaged)
	}
	return m, nil
}

func (h header) validate() error {
	switch {
	case len(h.Branches) == 0 || h.Threshold <= 0 || h.Threshold > 1:
		return fmt.Errorf("%w: it lacks branches or a threshold", ErrDamaged)
	case len(h.Kinds) < 2 || len(h.Kinds) > maxKinds || len(h.Bias) != len(h.Kinds) ||
		h.Kinds[0] != pagekind.Homepage || slices.Contains(h.Kinds[1:], pagekind.Homepage):
		return fmt.Errorf("%w: its kinds of page are not homepage and others, each with a bias", ErrDamaged)
	case h.Calibration.Scale <= 0:
		return fmt.Errorf("%w: it lacks a calibration", ErrDamaged)
	}
	return nil
}

// besideZeros gives a single output a second one that is always zero: a softmax over the two is the first one's sigmoid.
func besideZeros(weights []float32) []float32 {
	pairs := make([]float32, 2*len(weights))
	for i, weight := range weights {
		pairs[2*i] = weight
	}
	return pairs
}

// unwrap verifies a file's envelope, and parts its header from its weights.
func unwrap(file []byte) (fileFormat uint32, text []byte, weights *bytes.Buffer, err error) {
	if !bytes.HasPrefix(file, []byte(magic)) {
		return 0, nil, nil, errors.New("not a model file: `gleaner train` writes those")
	}
	end := len(file) - sha256.Size
	if end < prefixSize || sha256.Sum256(file[:end]) != [sha256.Size]byte(file[end:]) {
		return 0, nil, nil, fmt.Errorf("%w: its checksum does not match; copy or train it again", ErrDamaged)
	}
	if fileFormat = binary.LittleEndian.Uint32(file[len(magic):]); fileFormat < 1 || fileFormat > format {
		return 0, nil, nil, fmt.Errorf("the model file has format %d, and this Gleaner reads formats 1 to %d: upgrade Gleaner", fileFormat, format)
	}
	body, length := file[prefixSize:end], binary.LittleEndian.Uint32(file[len(magic)+4:])
	if uint64(length) > uint64(len(body)) {
		return 0, nil, nil, fmt.Errorf("%w: its header is cut short", ErrDamaged)
	}
	return fileFormat, body[:length], bytes.NewBuffer(body[length:]), nil
}

func readWeights(from *bytes.Buffer, count int) ([]float32, error) {
	if count > from.Len()/2 {
		return nil, fmt.Errorf("%w: it has fewer weights than its header describes", ErrDamaged)
	}
	raw, weights := from.Next(2*count), make([]float32, count)
	for i := range weights {
		half := float16.Frombits(binary.LittleEndian.Uint16(raw[2*i:]))
		if !half.IsFinite() {
			return nil, fmt.Errorf("%w: a weight is not a finite number", ErrDamaged)
		}
		weights[i] = half.Float32()
	}
	return weights, nil
}

// Validate checks that this build can run a branch of this shape and vocabulary.
func (b *Branch) Validate() error {
	if !b.Input.Known() {
		return fmt.Errorf("the model reads the input %q, which this Gleaner does not know: upgrade Gleaner", b.Input)
	}
	for _, size := range []struct {
		name         string
		value, limit int
	}{
		{"tokens", b.MaxTokens, maxTokens},
		{"width", b.Width, maxWidth},
		{"dimensions", b.Dimensions, maxSize},
		{"filters", b.Filters, maxSize},
		{"words × width × filters", b.Vocabulary.Size() * b.Width * b.Filters, maxFolded},
	} {
		if size.value < 1 || size.value > size.limit {
			return fmt.Errorf("branch %s: %s must be from 1 to %d, not %d", b.Input, size.name, size.limit, size.value)
		}
	}
	return nil
}
