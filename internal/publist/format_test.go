package publist

import (
	"fmt"
	"math"
	"os"
	"testing"

	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/tagger"
)

// A released model must score a page the same for ever. If this fails, the features have changed, and need a new format.
func TestFormat1IsFrozen(t *testing.T) {
	f, err := Open("testdata/format1.model")
	if err != nil {
		t.Fatal(err)
	}
	body, err := os.ReadFile("testdata/homepage.html")
	if err != nil {
		t.Fatal(err)
	}
	tree, err := page.ParseTree("https://okonkwo.example.org/", "text/html; charset=utf-8", body)
	if err != nil {
		t.Fatal(err)
	}
	s, phrases := read(tree), &tagger.Sequence{}
	describePhrases(phrases, s.phrasesOf(lineRange{0, len(s.lines) - 1}))
	got := [2]float64{f.lines.Lattice(s.describe()).ForwardBackward().LogPartition, f.phrases.Lattice(phrases).ForwardBackward().LogPartition}
	if want := [2]float64{81.0152, 128.2943}; math.Abs(got[0]-want[0]) > 1e-3 || math.Abs(got[1]-want[1]) > 1e-3 {
		t.Errorf("the page scores %.4f, want %.4f", got, want)
	}
	if got, want := fmt.Sprint(f.Find(tree)), "[{{7 0} {10 48}} {{13 0} {15 10}} {{17 4} {17 88}} {{18 4} {18 95}}]"; got != want {
		t.Errorf("the spans are %s, want %s", got, want)
	}
}
