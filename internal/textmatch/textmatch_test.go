package textmatch

import (
	"slices"
	"testing"
)

func TestWords(t *testing.T) {
	got := Words("Straße_Ǻ-ﬁn, x² (ØRE) Σοφός 李明")
	if want := []string{"strasse", "a", "fin", "x2", "øre", "σοφοσ", "李明"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestComparisons(t *testing.T) {
	mostly := func(a, b string) bool { return Overlap(a, b, 0.75) }
	for _, c := range []struct {
		match func(a, b string) bool
		a, b  string
		want  bool
	}{
		{Same, "Data-base, café", "database CAFE", true},
		{Same, "sheep", "sheeps", false},
		{mostly, "a b c d", "d c b x", true},
		{mostly, "a a a a", "a b b b", false},
		{mostly, "a b", "a b c d", false},
		{SamePerson, "Wei (Will) Q. Zhang 张伟", "wei zhang", true},
		{SamePerson, "Wei Zhang", "Zhang Wei", false},
		{SamePerson, "张伟", "张 伟", true},
		{SameAffiliation, "Department of Wool, University of Example", "The University of Example", true},
		{SameAffiliation, "a b c d e f g Example", "Example", false},
		{SameAffiliation, "Example", "Example Institute", false},
		{SameAffiliation, "Example", "", false},
		{SameAffiliation, "", "", true},
	} {
		if c.match(c.a, c.b) != c.want {
			t.Errorf("%q and %q: want %v", c.a, c.b, c.want)
		}
	}
}

func TestPairedUsesEachPredictionOnce(t *testing.T) {
	c := Paired([]string{"A", "b", "b", "x"}, []string{"a", "a", "b"}, Same)
	c.Add(Counts{Gold: 5})
	if c != (Counts{2, 4, 8}) || c.Precision() != 0.5 || c.Recall() != 0.25 || c.F1() != 1.0/3 || (Counts{}).F1() != 0 {
		t.Errorf("got %+v", c)
	}
}
