package tagger

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/x448/float16"

	"github.com/gleaner-project/gleaner/internal/modelfile"
)

// Append adds the model to a file's payload, where other taggers may precede and follow it.
// With integers as unsigned varints and weights as little-endian float16, it writes:
//
//	number of labels; each label's length and name; the transitions; number of features;
//	for each feature in order: its distance from the last, the set of labels that have a weight, and those weights
func (m *Model) Append(payload []byte) []byte {
	payload = binary.AppendUvarint(payload, uint64(len(m.labels)))
	for _, label := range m.labels {
		payload = append(binary.AppendUvarint(payload, uint64(len(label))), label...)
	}
	for _, score := range m.transitions {
		payload = appendHalf(payload, score)
	}
	rows := slices.DeleteFunc(slices.Clone(m.rows), func(r row) bool { return r.start == 0 })
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(a.feature, b.feature) })
	payload = binary.AppendUvarint(payload, uint64(len(rows)))
	var last feature
	values := make([]float32, len(m.labels))
	for _, r := range rows {
		clear(values)
		m.score(values, []feature{r.feature})
		var set LabelSet
		for label, value := range values {
			if value != 0 {
				set |= Only(label)
			}
		}
		payload = binary.AppendUvarint(binary.AppendUvarint(payload, uint64(r.feature-last)), uint64(set))
		for _, value := range values {
			if value != 0 {
				payload = appendHalf(payload, value)
			}
		}
		last = r.feature
	}
	return payload
}

func appendHalf(to []byte, value float32) []byte {
	return binary.LittleEndian.AppendUint16(to, float16.Fromfloat32(value).Bits())
}

// Decode reads the model that Append wrote at the start of a payload, and returns what follows it.
func Decode(payload []byte) (m *Model, rest []byte, err error) {
	d := decoder{rest: payload}
	labels := make([]string, d.number(1, MaxLabels))
	for i := range labels {
		labels[i] = string(d.bytes(int(d.number(0, math.MaxUint16))))
	}
	transitions := make([]float32, (len(labels)+1)*(len(labels)+1))
	for i := range transitions {
		transitions[i] = d.half(Never())
	}
	weights, values := newBuilder(), make([]float32, len(labels))
	var last feature
	for left := d.number(0, math.MaxUint32); left > 0 && !d.failed; left-- {
		last += feature(d.number(min(uint64(len(weights.rows)), 1), uint64(math.MaxUint32-last)))
		for set := d.number(1, uint64(Any>>(MaxLabels-len(labels)))); set != 0; set &= set - 1 {
			values[bits.TrailingZeros64(set)] = d.half(-math.MaxFloat32)
		}
		weights.add(last, values)
		clear(values)
	}
	if d.failed {
		return nil, nil, fmt.Errorf("%w: a tagger's weights are cut short or out of range", modelfile.ErrDamaged)
	}
	return weights.model(labels, transitions), d.rest, nil
}

// decoder reads values in turn, and remembers whether any was missing or out of range.
type decoder struct {
	rest   []byte
	failed bool
}

func (d *decoder) number(least, most uint64) uint64 {
	value, size := binary.Uvarint(d.rest)
	if size <= 0 || value < least || value > most {
		d.failed = true
		return least
	}
	d.rest = d.rest[size:]
	return value
}

func (d *decoder) bytes(count int) []byte {
	if count > len(d.rest) {
		d.failed = true
		return make([]byte, count)
	}
	taken := d.rest[:count]
	d.rest = d.rest[count:]
	return taken
}

func (d *decoder) half(least float32) float32 {
	value := float16.Frombits(binary.LittleEndian.Uint16(d.bytes(2))).Float32()
	inRange := value >= least && value <= math.MaxFloat32
	d.failed = d.failed || !inRange
	return value
}
