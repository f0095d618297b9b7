package tagger

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gleaner-project/gleaner/internal/modelfile"
)

func sequenceOf(text string) *Sequence {
	var s Sequence
	for word := range strings.FieldsSeq(text) {
		s.Next()
		s.Add("word", word)
	}
	return &s
}

// brackets labels the words within brackets 1, which only the transitions can tell.
func brackets() []Example {
	return []Example{
		{Sequence: sequenceOf("x ( x x ) x"), Allowed: Exactly([]int{0, 1, 1, 1, 2, 0})},
		{Sequence: sequenceOf("x x x ( ) x x"), Allowed: Exactly([]int{0, 0, 0, 1, 2, 0, 0})},
		{Sequence: sequenceOf("( x x x )"), Allowed: []LabelSet{Only(1), Any, Any, Any &^ Only(0), Only(2)}},
	}
}

func options() Options {
	return Options{Labels: []string{"out", "in", "close"}, Epochs: 60, Rate: 0.5, Dropout: 0.1, Seed: 1}
}

func mustTrain(t testing.TB, examples []Example, o Options) *Model {
	t.Helper()
	m, err := Train(t.Context(), examples, o)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestLearnsFromWholeAndPartialLabels(t *testing.T) {
	m := mustTrain(t, brackets(), options())
	s := sequenceOf("x x ( x unseen x ) x")
	if got, want := m.Tag(s), []int{0, 0, 1, 1, 1, 1, 2, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if p := m.Marginals(s); len(p) != s.Len() || p[3][1] < 0.8 {
		t.Errorf("the marginals are %v", p)
	}
	if empty := new(Sequence); len(m.Tag(empty))+len(m.Marginals(empty)) > 0 {
		t.Error("an empty sequence has labels")
	}
}

func TestNeverTakesAForbiddenTransition(t *testing.T) {
	o := options()
	o.Forbidden = func(from, to int) bool { return to == 2 && from != 1 || from == 1 && to == Edge }
	m := mustTrain(t, brackets(), o)
	if got := m.Tag(sequenceOf(") x (")); got[0] == 2 || got[2] == 1 {
		t.Errorf("got %v", got)
	}
	impossible := append(brackets(), Example{Sequence: sequenceOf(")"), Allowed: Exactly([]int{2})})
	if _, err := Train(t.Context(), impossible, o); err == nil || !strings.Contains(err.Error(), "example 4") {
		t.Errorf("an impossible example gave %v", err)
	}
}

func TestWeightsSettleAConflict(t *testing.T) {
	for heavy := range 2 {
		examples := []Example{{Sequence: sequenceOf("x"), Allowed: Exactly([]int{0})}, {Sequence: sequenceOf("x"), Allowed: Exactly([]int{1})}}
		examples[heavy].Weight = 4
		if p := mustTrain(t, examples, options()).Marginals(sequenceOf("x"))[0][heavy]; p < 0.7 || p > 0.9 {
			t.Errorf("label %d has four fifths of the weight, and the probability %v", heavy, p)
		}
	}
}

func TestPenaltiesAndLimitsDropWeights(t *testing.T) {
	full := len(mustTrain(t, brackets(), options()).Append(nil))
	for name, change := range map[string]func(*Options){
		"L1":        func(o *Options) { o.L1 = 2 },
		"L2":        func(o *Options) { o.L2 = 1e12 },
		"MinCount":  func(o *Options) { o.MinCount = 4 },
		"MinWeight": func(o *Options) { o.MinWeight = 1 },
	} {
		o := options()
		change(&o)
		if size := len(mustTrain(t, brackets(), o).Append(nil)); size >= full {
			t.Errorf("with %s the model has %d bytes, and without it %d", name, size, full)
		}
	}
}

func TestTheSeedDecidesTheModel(t *testing.T) {
	other := options()
	other.Seed++
	file := func(o Options) []byte { return mustTrain(t, brackets(), o).Append(nil) }
	if first := file(options()); !bytes.Equal(first, file(options())) || bytes.Equal(first, file(other)) {
		t.Error("the model must be the same for one seed, and differ for another")
	}
}

func TestRefusesWhatItCannotTrain(t *testing.T) {
	for name, change := range map[string]func(*[]Example, *Options){
		"no labels":   func(_ *[]Example, o *Options) { o.Labels = nil },
		"all dropped": func(_ *[]Example, o *Options) { o.Dropout = 1 },
		"no examples": func(e *[]Example, _ *Options) { *e = nil },
		"too few":     func(e *[]Example, _ *Options) { (*e)[0].Allowed = nil },
	} {
		examples, o := brackets(), options()
		change(&examples, &o)
		if _, err := Train(t.Context(), examples, o); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, brackets(), options()); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled training gave %v", err)
	}
}

func TestSeveralModelsShareAPayload(t *testing.T) {
	blank := options()
	blank.MinCount = 100
	models := []*Model{mustTrain(t, brackets(), options()), mustTrain(t, brackets(), blank)}
	payload, s := models[1].Append(models[0].Append(nil)), sequenceOf("x ( y )")
	for _, want := range models {
		got, rest, err := Decode(payload)
		if err != nil || !reflect.DeepEqual(got.Lattice(s), want.Lattice(s)) || !slices.Equal(got.Labels(), want.Labels()) {
			t.Fatalf("the model changed: %v", err)
		}
		payload = rest
	}
	whole := models[0].Append(payload)
	for length := range whole {
		if _, _, err := Decode(whole[:length]); !errors.Is(err, modelfile.ErrDamaged) {
			t.Fatalf("the first %d bytes gave %v", length, err)
		}
	}
}

func TestFeaturesHashAsInReleasedModels(t *testing.T) {
	var s Sequence
	s.Next()
	s.Add("word", "a", "b")
	s.AddHash("word", HashOf("a"), HashLower("B"))
	s.AddInt("length", -1, 7)
	s.AddIf("flag", true)
	s.AddIf("unset", false)
	if want := []feature{4173042377, 1463926852, 1463926852, 4039694012, 1786941100}; !slices.Equal(s.features, want) {
		t.Errorf("got %v, want %v", s.features, want)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(mustTrain(f, brackets(), options()).Append(nil))
	f.Fuzz(func(t *testing.T, payload []byte) {
		if m, _, err := Decode(payload); err == nil && len(m.Tag(sequenceOf("x ( )"))) != 3 {
			t.Error("some items have no label")
		}
	})
}

func TestScoresAreTheSumsOfSparseAndDenseWeights(t *testing.T) {
	const labels = 9
	rapid.Check(t, func(t *rapid.T) {
		b, s, want := newBuilder(), Sequence{starts: []int32{0}}, make([]float32, labels)
		for i := range rapid.IntRange(0, 2*lookAhead).Draw(t, "features") {
			values := make([]float32, labels)
			for _, label := range rapid.SliceOfN(rapid.IntRange(0, labels-1), 0, 6).Draw(t, "labels") {
				values[label] += float32(i-20) / 4
				want[label] += float32(i-20) / 4
			}
			// These all want the same place in the table.
			b.add(feature(i<<16), values)
			s.features = append(s.features, feature(i<<16))
		}
		if got := b.model(make([]string, labels), nil).Lattice(&s).Scores; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
