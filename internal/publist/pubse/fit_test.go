package pubse

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gomlx/gomlx/backends"

	"github.com/gleaner-project/gleaner/internal/publist"
)

func fit(t *testing.T, backend backends.Backend, train, dev []publist.Example, o Options) (m *Model, progress []string) {
	t.Helper()
	m, err := Fit(t.Context(), backend, train, dev, o, func(line string) { progress = append(progress, line) })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	return m, progress
}

// TestFit trains once for all its parts, since compiling the graphs takes seconds.
func TestFit(t *testing.T) {
	backend := openBackend(t)
	train, dev, unseen := homepages(t, 1, 20), homepages(t, 2, 6), homepages(t, 3, 12)
	m, progress := fit(t, backend, train, dev, tiny())
	t.Log(strings.Join(progress, "\n"))

	t.Run("learns what no line shows alone", func(t *testing.T) {
		if got := publist.Score(m, unseen).All.Exact; got.F1() < 0.8 { // Taking the talks too gives about 0.67.
			t.Errorf("got %+v on new pages", got)
		}
	})
	t.Run("alternates", func(t *testing.T) {
		for i, want := range []string{"by line", "by page", "by line"} {
			if !strings.Contains(progress[i], want) {
				t.Errorf("got %q, want an epoch %s", progress[i], want)
			}
		}
	})
	t.Run("finds nothing on an empty page", func(t *testing.T) {
		if got := m.Find(example(t, "blank", "").Tree); got != nil || m.Err() != nil {
			t.Errorf("got %v, %v", got, m.Err())
		}
	})
	t.Run("repeats itself, and keeps the epoch that it names", func(t *testing.T) {
		o := tiny()
		o.Epochs = m.header.Epoch
		if again, _ := fit(t, backend, train, nil, o); !slices.Equal(again.weights, m.weights) {
			t.Error("a second run, stopped at that epoch, has other weights")
		}
	})
	t.Run("finds the same from its file, on many pages at once", func(t *testing.T) {
		file, err := m.Marshal()
		if err != nil {
			t.Fatal(err)
		}
		loaded, err := Load(backend, file)
		if err != nil {
			t.Fatal(err)
		}
		defer loaded.Close()
		var readers sync.WaitGroup
		for _, e := range unseen {
			readers.Go(func() {
				if got, want := loaded.Find(e.Tree), m.Find(e.Tree); !slices.Equal(got, want) {
					t.Errorf("got %v, want %v", got, want)
				}
			})
		}
		readers.Wait()
	})
}

func TestAblationsKeepToTheirLevel(t *testing.T) {
	for passes, want := range map[Passes]level{LinesOnly: lineLevel, PagesOnly: pageLevel} {
		if got := []level{passes.training(1), passes.training(2), passes.decoding()}; !slices.Equal(got, []level{want, want, want}) {
			t.Errorf("%s: got %v", passes, got)
		}
	}
}

func TestFitRefuses(t *testing.T) {
	backend, train := openBackend(t), homepages(t, 1, 4)
	for want, spoil := range map[string]func(*Options){
		"sizes":         func(o *Options) { o.Hidden = 0 },
		"passes":        func(o *Options) { o.Passes = "both" },
		"epoch":         func(o *Options) { o.Epochs = 1 },
		"learning rate": func(o *Options) { o.Rate = 0 },
		"dropout":       func(o *Options) { o.Dropout = 1 },
	} {
		o := tiny()
		spoil(&o)
		if _, err := Fit(t.Context(), backend, train, nil, o, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
	if _, err := Fit(t.Context(), backend, []publist.Example{example(t, "ada", "Hello")}, nil, tiny(), nil); err == nil {
		t.Error("it trained without a publication")
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Fit(cancelled, backend, train, nil, tiny(), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}
