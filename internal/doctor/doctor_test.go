package doctor

import (
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt/pjrttest"
)

func TestXLAIsTriedAgainstTheCPU(t *testing.T) {
	finding := Inference(pjrt.ThisHost(), homepage.Shipped(), "xla:"+pjrttest.Plugin(t))
	if finding.Failed || !strings.Contains(finding.Text, "was asked for") || !strings.Contains(finding.Text, "agrees with cpu") {
		t.Errorf("got %+v", finding)
	}
}

func TestTrainingFailsOnlyIfItsBackendWasAskedFor(t *testing.T) {
	empty := t.TempDir()
	for _, c := range []struct {
		host    pjrt.Host
		backend string
		failed  bool
	}{
		{pjrt.Host{Lib: empty}, "xla", false},
		{pjrt.Host{Lib: empty}, "xla:cpu", true},
		{pjrt.Host{Lib: empty, Preferred: "xla:cuda"}, "xla", true},
	} {
		if got := Training(c.host, nil, c.backend); got.Failed != c.failed || !strings.HasPrefix(got.Text, "cannot run") {
			t.Errorf("%+v, %s: got %+v", c.host, c.backend, got)
		}
	}
}

func TestReason(t *testing.T) {
	empty := t.TempDir()
	for want, host := range map[string]pjrt.Host{
		"there is no GPU":            {Lib: empty, Preferred: "xla:cpu"},
		"no XLA plugin at " + empty:  {Lib: empty, GPU: true},
		"(GOMLX_BACKEND is xla:cpu)": {Lib: empty, GPU: true, Preferred: "xla:cpu"},
		"GOMLX_BACKEND names it":     {Lib: empty, GPU: true, Preferred: "xla:cuda"},
	} {
		if got := reason(host, "auto"); !strings.Contains(got, want) {
			t.Errorf("%+v: got %q, want %q", host, got, want)
		}
	}
}
