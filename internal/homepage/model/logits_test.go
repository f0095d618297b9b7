package model_test

import (
	"math"
	"testing"

	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/model/modeltest"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

func TestLogitsGiveTheProbabilityAndTheKind(t *testing.T) {
	m := smallModel()
	for kind, logits := range map[pagekind.Kind]model.Logits{pagekind.Lab: {2, 1, -1}, pagekind.Other: {900, 899, 901}} {
		if got, want := m.Probability(logits), modeltest.Softmax(logits)[0]; !(math.Abs(got-want) < 1e-9) || m.OtherKind(logits) != kind {
			t.Errorf("%v: %v and %s, want %v and %s", logits, got, m.OtherKind(logits), want, kind)
		}
	}
	m.Calibration = model.Calibration{Scale: 0.5, Shift: -1}
	if got := m.Probability(model.Logits{2, 0, -99}); !(math.Abs(got-0.5) < 1e-9) {
		t.Errorf("calibrated, it is %v", got)
	}
}
