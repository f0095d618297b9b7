package model_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/homepage/folded"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/model/modeltest"
	"github.com/gleaner-project/gleaner/internal/homepage/token"
	"github.com/gleaner-project/gleaner/internal/page"
)

func smallModel() *model.Model {
	return modeltest.Random(rand.New(rand.NewPCG(1, 1)),
		model.Shape{Input: token.URL, MaxTokens: 8, Dimensions: 2, Width: 2, Filters: 3},
		model.Shape{Input: token.Content, MaxTokens: 9, Dimensions: 3, Width: 4, Filters: 5})
}

func marshal(t testing.TB, m *model.Model) []byte {
	t.Helper()
	file, err := m.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func withChecksum(body []byte) []byte {
	sum := sha256.Sum256(body)
	return slices.Concat(body, sum[:])
}

func TestRoundTrip(t *testing.T) {
	want := smallModel()
	got, err := model.Unmarshal(marshal(t, want))
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %v", got, err)
	}
}

// The files in testdata stand for those that users hold. Never write them again.
func TestEveryFormatStillOpensAndScoresTheSame(t *testing.T) {
	for name, want := range map[string]string{"format1": "cnn-f1eb3c0b3500 0.565613 other", "format2": "cnn-7f4df81c683b 0.258501 lab"} {
		file, err := os.ReadFile("testdata/" + name + ".model")
		if err != nil {
			t.Fatal(err)
		}
		m, err := model.Unmarshal(file)
		if err != nil {
			t.Fatal(err)
		}
		encoded := m.Encode(&page.Page{URL: "https://a.example/b", Title: "C d", Text: "e Zed f"})
		logits, _ := folded.New(m, folded.Plain()).Score([]model.Encoded{encoded})
		if got := fmt.Sprintf("%s %.6f %s", model.Version(file), m.Probability(logits[0]), m.OtherKind(logits[0])); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestEveryFlippedByteAndEveryCutIsRefused(t *testing.T) {
	file := marshal(t, smallModel())
	for i := range file {
		flipped := slices.Clone(file)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, file[:i]} {
			_, err := model.Unmarshal(damaged)
			if inMagic := i < 8; err == nil || !inMagic && !errors.Is(err, model.ErrDamaged) {
				t.Fatalf("damage at byte %d gives %v", i, err)
			}
		}
	}
}

func TestFilesWithASoundChecksumAreCheckedToo(t *testing.T) {
	for want, change := range map[string]func(*model.Model){
		"does not know: upgrade": func(m *model.Model) { m.Branches[0].Input = "headings/1" },
		"tokens must be from 1":  func(m *model.Model) { m.Branches[0].MaxTokens = 1 << 30 },
		"width must be from 1":   func(m *model.Model) { m.Branches[0].Width = 0 },
		"fewer weights":          func(m *model.Model) { m.Branches[1].Filters++ },
		"more weights":           func(m *model.Model) { m.Branches[1].Filters-- },
		"not a finite number":    func(m *model.Model) { m.Branches[1].Kernel[3] = 1e6 },
		"kinds of page":          func(m *model.Model) { m.Kinds[1] = m.Kinds[0] },
		"each with a bias":       func(m *model.Model) { m.Bias = m.Bias[1:] },
		"lacks a calibration":    func(m *model.Model) { m.Calibration.Scale = 0 },
		"lacks branches":         func(m *model.Model) { m.Branches = nil },
	} {
		m := smallModel()
		change(m)
		if _, err := model.Unmarshal(marshal(t, m)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	file := marshal(t, smallModel())
	newer := bytes.Replace(file[:len(file)-sha256.Size], []byte("CNN\x02"), []byte("CNN\x03"), 1)
	if _, err := model.Unmarshal(withChecksum(newer)); err == nil || !strings.Contains(err.Error(), "has format 3") {
		t.Errorf("a newer format gives %v", err)
	}
}

func FuzzUnmarshal(f *testing.F) {
	file := marshal(f, smallModel())
	f.Add(file[:len(file)-sha256.Size])
	f.Fuzz(func(t *testing.T, body []byte) {
		m, err := model.Unmarshal(withChecksum(body))
		if err != nil {
			return
		}
		if _, err := model.Unmarshal(marshal(t, m)); err != nil {
			t.Fatalf("a model that opened does not open once saved: %v", err)
		}
	})
}
