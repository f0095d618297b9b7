package pubse

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/gleaner-project/gleaner/internal/modelfile"
)

// fixedModel is a file of format 1 whose weights follow a formula, so that none has to be stored.
func fixedModel(t *testing.T) []byte {
	t.Helper()
	const h = `{"options": {"word": 2, "character": 2, "filters": 2, "hidden": 3, "epochs": 2, "passes": "alternating", "rate": 1},
		"vocabulary": {"words": ["\n", "0000", "on"], "characters": [44, 79, 101, 110]}}`
	var payload []byte
	for i := range 275 {
		payload = binary.LittleEndian.AppendUint32(payload, math.Float32bits(float32(math.Sin(float64(i*i)))))
	}
	file, err := modelfile.Seal("pubse", 1, json.RawMessage(h), payload)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestFilesOfFormat1KeepTheirMeaning(t *testing.T) {
	m, err := Load(openBackend(t), fixedModel(t))
	if err != nil {
		t.Fatal(err)
	}
	tree := example(t, "ada", "On generalizations<br>Ødegård, 2019").Tree
	scores, err := m.network.forward(m.network.split(m.weights), newBatch(m.header.Vocabulary, sequences(tree, pageLevel)), nil)
	if err != nil {
		t.Fatal(err)
	}
	want := []float32{0.296, -0.994, 0.371, -1.035, 0.393, -1.685, 0.295, -1.344, 0.196, -1.534, 0.370, -1.648}
	if got := lattice(scores, nil).Scores; !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 2e-3 }) {
		t.Errorf("got the scores %.3f", got)
	}

	m.Close()
	if got := m.Find(tree); got != nil || m.Err() == nil {
		t.Errorf("without its graphs, a model finds %v and reports %v", got, m.Err())
	}
}

func TestLoadRefusesDamage(t *testing.T) {
	backend, whole := openBackend(t), fixedModel(t)
	flipped := slices.Clone(whole)
	flipped[len(flipped)/2] ^= 1
	seal := func(o Options) []byte {
		file, err := modelfile.Seal(Task, format, header{Options: o}, make([]byte, 40))
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	huge := tiny()
	huge.Hidden = math.MaxInt
	for name, file := range map[string][]byte{
		"cut short": whole[:len(whole)-1], "a flipped bit": flipped, "too few weights": seal(tiny()), "an impossible size": seal(huge),
	} {
		if _, err := Load(backend, file); !errors.Is(err, modelfile.ErrDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
