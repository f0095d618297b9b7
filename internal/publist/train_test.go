package publist_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/gleaner-project/gleaner/internal/modelfile"
	"github.com/gleaner-project/gleaner/internal/publist"
	"github.com/gleaner-project/gleaner/internal/testenv"
)

func fewExamples(t *testing.T) []publist.Example {
	t.Helper()
	return slices.Repeat([]publist.Example{
		example(t, homepage("<ul>%s</ul>", "<li>$N. $A. $T. $V. <b>Oral</b>"), list("$A. $T. $V.")...),
		example(t, homepage("%s", "<p>$T<br>$A<br>$V<br><a href=p>pdf</a>"), list("$T $A $V")...),
		example(t, top),
	}, 5)
}

func TestTrainingIsRepeatableAndLearns(t *testing.T) {
	examples := fewExamples(t)
	file, err := publist.Train(t.Context(), examples, publist.Options{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	if again, err := publist.Train(t.Context(), examples, publist.Options{Seed: 1}); !bytes.Equal(file, again) {
		t.Errorf("a second training gives another file: %v", err)
	}
	f, err := publist.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	if r := publist.Score(f, examples); r.All.Exact.F1() != 1 {
		t.Errorf("errors on the training pages: %+v", r.Errors[0])
	}
	if _, err := publist.Load(file[:len(file)-1]); !errors.Is(err, modelfile.ErrDamaged) {
		t.Errorf("a cut file gives %v", err)
	}
}

func TestTrainingNeedsAPublication(t *testing.T) {
	if _, err := publist.Train(t.Context(), []publist.Example{example(t, top, "On lakes")}, publist.Options{}); err == nil {
		t.Error("no error")
	}
}

func TestTheBuiltInModelOnTheDevSplit(t *testing.T) {
	examples, err := publist.ReadWeb(testenv.Shared(t, "data/web"), "dev")
	if err != nil {
		t.Fatal(err)
	}
	if r := publist.Score(builtIn(t), examples); r.All.Exact.F1() < 0.9 || r.All.Near.F1() < 0.93 {
		t.Errorf("F1 is %.3f exact and %.3f at 85%%", r.All.Exact.F1(), r.All.Near.F1())
	}
}
