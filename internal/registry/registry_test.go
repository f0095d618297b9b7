package registry

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gleaner-project/gleaner/schemas"
)

func TestPromotionNeedsEnoughLabelsAndNoWorseF1(t *testing.T) {
	r := newRig(t)
	builtIn, same, worse := r.read(BuiltIn), eager(t, "same"), shy(t, "worse")
	promote := func(file File, homepages, others int, force bool) (*Comparison, error) {
		return r.Promote(t.Context(), Promotion{Model: file, HeldOut: labelled(homepages, others), Scoring: onCPU, Force: force})
	}
	_, err := promote(same, 9, 30, false)
	wantError(t, err, "9 for homepages and 30 for other pages")
	_, err = promote(same, 30, 9, false)
	wantError(t, err, "too few")
	comparison, err := promote(worse, 10, 30, false)
	wantError(t, err, "on 40 held-out pages, with F1 0.000 against 0.400")
	if old := comparison.Models[0]; !errors.Is(err, ErrRefused) || old.Precision != 0.25 || old.Recall != 1 {
		t.Errorf("got %+v and %v", old, err)
	}
	if d := comparison.Disagreements; len(d) != 40 || d[9].Right != builtIn.Version || d[10].Right != worse.Version {
		t.Errorf("the disagreements are %+v", d)
	}
	r.wantServing(builtIn)

	_, err = promote(worse, 10, 10, true)
	must(t, err)
	_, err = promote(same, 10, 10, true)
	must(t, err)
	_, err = promote(builtIn, 10, 10, false)
	must(t, err)
	state, err := r.State(t.Context())
	must(t, err)
	var forced []bool
	for _, event := range state.Events {
		if event.GetAction() == schemas.ModelEvent_ACTION_PROMOTE {
			forced = append(forced, event.GetForced())
		}
	}
	if !slices.Equal(forced, []bool{true, false, false}) {
		t.Errorf("forced: %v; only the first needed it", forced)
	}
}

func TestRollbacksWalkBackToTheBuiltInModel(t *testing.T) {
	r := newRig(t)
	builtIn, a, b, broken, c := r.read(BuiltIn), eager(t, "a"), eager(t, "b"), eager(t, "broken"), eager(t, "c")
	r.force(a, b, b, a, broken, c)
	r.damage(broken)
	for _, want := range []File{a, b, a, builtIn} {
		r.rollBack()
		r.wantServing(want)
	}
	_, _, err := r.RollBack(t.Context(), By{})
	wantError(t, err, "no promotion to roll back")
}

func TestAnUpgradeChangesOnlyTheBuiltInModel(t *testing.T) {
	r := newRig(t)
	second, third, own := eager(t, "second release"), eager(t, "third release"), eager(t, "own")
	r.Remember(t.Context(), r.read(BuiltIn))
	r.builtIn = second.Bytes
	r.wantServing(second)

	r.force(own)
	r.builtIn = third.Bytes
	r.wantServing(own)
	r.rollBack()
	r.wantServing(third)

	versions, err := r.List(t.Context())
	must(t, err)
	var got []string
	for _, v := range versions {
		got = append(got, fmt.Sprint(r.read(v.Version).Provenance["trained_on"], "/", v.BuiltIn, "/", v.Role))
	}
	if want := []string{"built in/true/", "second release/true/", "own/false/", "third release/true/serving"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFileOfTheFirstFormatCanBePromoted(t *testing.T) {
	r := newRig(t)
	file := r.read(format1)
	for _, want := range []bool{true, false} {
		if changed, err := r.Add(t.Context(), file, By{}); err != nil || changed != want {
			t.Fatalf("changed: %v, %v", changed, err)
		}
	}
	r.force(r.read(file.Version[:len(file.Version)-4]))
	original, err := os.ReadFile(format1)
	must(t, err)
	if !slices.Equal(r.read("").Bytes, original) {
		t.Error("another file serves")
	}
}

func TestDamagedFilesAreRefused(t *testing.T) {
	r := newRig(t)
	sound := eager(t, "sound")
	newer := slices.Clone(sound.Bytes[:len(sound.Bytes)-sha256.Size])
	newer[len("GLEANCNN")] = 99
	sum := sha256.Sum256(newer)
	for _, c := range []struct {
		data []byte
		want string
	}{
		{flipped(sound.Bytes), "damaged"},
		{sound.Bytes[:len(sound.Bytes)/2], "damaged"},
		{append(newer, sum[:]...), "upgrade Gleaner"},
		{[]byte("<html>"), "not a model file"},
		{nil, "not a model file"},
	} {
		path := filepath.Join(t.TempDir(), "new.model")
		must(t, os.WriteFile(path, c.data, 0o600))
		_, err := r.Read(t.Context(), path)
		wantError(t, err, c.want)
	}

	for want, spoil := range map[string]func(){
		"is damaged":            func() { r.damage(sound) },
		"not in the blob store": func() { must(t, os.Remove(r.blob(sound))) },
	} {
		_, err := r.Add(t.Context(), sound, By{})
		must(t, err)
		r.read(sound.Version)
		spoil()
		_, err = r.Read(t.Context(), sound.Version)
		wantError(t, err, want)
	}
}

func TestResolve(t *testing.T) {
	state := &State{builtIn: "cnn-aa11"}
	for i, version := range []string{"cnn-aa11", "cnn-ab22", "cnn-cc33"} {
		state.apply(&schemas.ModelEvent{Id: fmt.Sprint(i), Task: task, Action: schemas.ModelEvent_ACTION_PROMOTE, Version: version})
	}
	for name, want := range map[string]string{"built-in": "cnn-aa11", "aa": "cnn-aa11", "cnn-ab": "cnn-ab22", "serving": "cnn-cc33"} {
		if got, err := state.Resolve(name); got != want || IsPath(name) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	for name, want := range map[string]string{"a": "cnn-aa11 or cnn-ab22", "22": "neither", "shadow": "no model is in shadow"} {
		_, err := state.Resolve(name)
		wantError(t, err, want)
	}
}

func TestRepeatedAndForeignEventsChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		once, noisy := &State{builtIn: "z"}, &State{builtIn: "z"}
		var events []*schemas.ModelEvent
		for i := range rapid.IntRange(1, 30).Draw(t, "events") {
			event := &schemas.ModelEvent{
				Id: fmt.Sprint(i), Task: task, Action: schemas.ModelEvent_Action(rapid.IntRange(1, 5).Draw(t, "action")),
				Version: rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "version"),
			}
			events = append(events, event)
			once.apply(event)
			noisy.apply(event)
			noisy.apply(rapid.SampledFrom(events).Draw(t, "repeat"))
			noisy.apply(&schemas.ModelEvent{Id: "other" + event.Id, Task: "citations", Action: event.Action, Version: "d"})
			if event.Action == schemas.ModelEvent_ACTION_ROLL_BACK { // Somebody else did the same at the same time.
				noisy.apply(&schemas.ModelEvent{Id: "twin" + event.Id, Task: task, Action: event.Action, Version: event.Version})
			}
			if !slices.Equal(once.line(), noisy.line()) || once.shadow != noisy.shadow {
				t.Fatalf("%v and %q, against %v and %q", once.line(), once.shadow, noisy.line(), noisy.shadow)
			}
		}
	})
}
