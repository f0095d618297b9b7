package classify

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"

	"github.com/prometheus/client_golang/prometheus/testutil"

	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/homepage/network"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt/pjrttest"
	"github.com/gleaner-project/gleaner/internal/stage"
	"github.com/gleaner-project/gleaner/schemas"
)

const smallModel = "../../internal/homepage/model/testdata/format1.model"

type pair struct{ serving, shadow *homepage.Classifier }

func (p *pair) Use(use func(serving, shadow *homepage.Classifier) error) error {
	return use(p.serving, p.shadow)
}

func open(t *testing.T, config homepage.Config) *homepage.Classifier {
	t.Helper()
	model, err := homepage.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = model.Close() })
	return model
}

// handle passes on a page in each mode, named after it, and describes what was written.
func handle(t *testing.T, s stage.Stage, modes ...schemas.Mode) (written []string) {
	t.Helper()
	var batch []stage.Input
	for _, mode := range modes {
		batch = append(batch, stage.Input{Message: &schemas.Page{
			Mode: mode, FetchId: mode.String(), Url: "https://example.org/", ContentType: "text/html", Body: []byte("<p>Some words"),
		}})
	}
	var out stage.Output
	if err := s.Handle(t.Context(), batch, &out); err != nil {
		t.Fatal(err)
	}
	for _, record := range out.First {
		switch m := record.Message.(type) {
		case *schemas.Prediction:
			written = append(written, fmt.Sprint(m.GetFetchId(), " predicted in ", m.GetMode(), " by ", m.GetModelVersion()))
			if m.GetKind() == "" || m.GetHomepage() != (m.GetKind() == "homepage") {
				t.Errorf("the kind does not fit the verdict: %v", m)
			}
		case *schemas.ClassifiedPage:
			written = append(written, fmt.Sprint(m.GetPage().GetFetchId(), " passed on in ", m.GetPrediction().GetMode()))
		}
	}
	return written
}

func TestOnlyNewPagesAreShadowedAndNoShadowIsPassedOn(t *testing.T) {
	models := &pair{open(t, homepage.Config{Model: smallModel, Backend: "cpu"}), open(t, homepage.Config{Backend: "cpu"})}
	serving, shadow := models.serving.Version(), models.shadow.Version()
	got := handle(t, New(models, DefaultConfig()), schemas.Mode_MODE_REPLAY, schemas.Mode_MODE_LIVE, schemas.Mode_MODE_SHADOW, schemas.Mode_MODE_IMPORT)
	want := []string{
		"MODE_REPLAY predicted in MODE_REPLAY by " + serving, "MODE_REPLAY passed on in MODE_REPLAY",
		"MODE_LIVE predicted in MODE_LIVE by " + serving, "MODE_LIVE passed on in MODE_LIVE",
		"MODE_SHADOW predicted in MODE_SHADOW by " + serving,
		"MODE_IMPORT predicted in MODE_IMPORT by " + serving, "MODE_IMPORT passed on in MODE_IMPORT",
		"MODE_LIVE predicted in MODE_SHADOW by " + shadow, "MODE_IMPORT predicted in MODE_SHADOW by " + shadow,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestAFailingShadowLeavesLiveWorkAlone(t *testing.T) {
	failing := open(t, homepage.Config{Model: smallModel, Backend: "xla:" + pjrttest.Plugin(t)})
	_ = failing.Close()
	models := &pair{serving: open(t, homepage.Config{Backend: "cpu"})}
	config := DefaultConfig()
	config.Log = slog.New(slog.DiscardHandler)
	s := New(models, config)
	alone := handle(t, s, schemas.Mode_MODE_LIVE)
	for _, models.shadow = range []*homepage.Classifier{failing, failing, new(homepage.Classifier)} { // The last one panics.
		if got := handle(t, s, schemas.Mode_MODE_LIVE); !slices.Equal(got, alone) {
			t.Errorf("got %q, want %q", got, alone)
		}
	}
	if skipped := testutil.ToFloat64(config.Metrics.shadowSkipped); skipped != 3 {
		t.Errorf("%v pages were counted as skipped", skipped)
	}
}

func TestBatchingFollowsTheBackend(t *testing.T) {
	small, large := slices.Min(network.BatchShapes()), slices.Max(network.BatchShapes())
	for _, c := range []struct {
		backend     string
		size, slots int
		waits       bool
	}{{"cpu", 64, 2, false}, {"xla:" + pjrttest.Plugin(t), large, small, true}} {
		model := open(t, homepage.Config{Model: smallModel, Backend: c.backend})
		config := ConfigFor(model)
		s := New(Fixed(model), config)
		handle(t, s, schemas.Mode_MODE_LIVE, schemas.Mode_MODE_IMPORT)
		pages, slots := testutil.ToFloat64(config.Metrics.pages), testutil.ToFloat64(config.Metrics.slots)
		if s.BatchSize != c.size || (s.Linger > 0) != c.waits || pages != 2 || slots != float64(c.slots) {
			t.Errorf("%s: batches of %d within %v, and %v pages in %v slots", c.backend, s.BatchSize, s.Linger, pages, slots)
		}
	}
	for pages, want := range map[int]int{small: small, small + 1: 2 * small, large / 2: large / 2, large/2 + 1: large, large + 1: large + small} {
		if got := slots("xla", pages); got != want {
			t.Errorf("%d pages take %d slots, want %d", pages, got, want)
		}
	}
}
