package pubse

import (
	"slices"
	"testing"

	"github.com/gleaner-project/gleaner/internal/publist"
)

func TestLabelsDecodeToTheStringsTheyCameFrom(t *testing.T) {
	e := example(t, "ada", "<h2>Papers</h2><p>On trees<br>Ødegård, 2019<p>On codes, 2020<p>New: On proofs, 2021 (to appear)",
		"On trees Ødegård, 2019", "On codes, 2020", "On proofs, 2021")
	for l, want := range [][]string{
		lineLevel: {"On trees", "Ødegård, 2019", "On codes, 2020", "On proofs, 2021"},
		pageLevel: {"On trees\nØdegård, 2019", "On codes, 2020", "On proofs, 2021"},
	} {
		var got []string
		for _, s := range labelled(e, level(l)) {
			for _, span := range s.spans(s.truth()) {
				got = append(got, publist.Text(e.Tree, span))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s level: got %q, want %q", level(l), got, want)
		}
	}
}

func TestSpansLeaveOutLineBreaksAtTheirEnds(t *testing.T) {
	s := sequences(example(t, "ada", "a<br>b<br>c<br>d").Tree, pageLevel)[0]
	got := s.spans([]int{outside, inside, inside, inside, outside, inside, outside})
	if want := []publist.Span{s[2].span}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestVocabularyHasWhatSeveralSitesUse(t *testing.T) {
	v := newVocabulary([]publist.Example{
		example(t, "a", "In 2019 Xu"), example(t, "a", "Xu Xu"), example(t, "b", "in 1987 Xu"), example(t, "c", "IN 2011"),
	})
	if want := []string{"0000", "in"}; !slices.Equal(v.Words, want) || string(v.Characters) != "1" {
		t.Fatalf("got the words %q and the characters %q", v.Words, string(v.Characters))
	}
	want := []int32{reserved, wordStart, reserved, unknown, unknown, reserved, wordEnd, padding}
	if got := v.describe("1991"); !slices.Equal(got[:len(want)], want) {
		t.Errorf("got %v, want it to start with %v", got, want)
	}
	if got := v.describe("Donaudampfschifffahrt"); len(got) != descriptionSize || got[0] != unknown || got[descriptionSize-1] != wordEnd {
		t.Errorf("a long word is %v", got)
	}
}
