//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/chdb/chdbtest"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt"
	"github.com/gleaner-project/gleaner/internal/testenv"
)

func smallModel() string {
	return filepath.Join(testenv.Root(), "internal", "homepage", "model", "testdata", "format1.model")
}

func TestAskingForAMissingGPUIsAnError(t *testing.T) {
	t.Parallel()
	if pjrt.ThisHost().GPU {
		t.Skip("this machine has a GPU")
	}
	l := newLibrary(t, site{})
	l.command(t, "submit", "--urls", file(t, "http://example.org/")).succeeds(t)
	plugin := filepath.Join(t.TempDir(), "xla_cuda_plugin.so")
	must(t, os.WriteFile(plugin, nil, 0o600))
	for flag, commands := range map[string][][]string{
		"--backend": {
			{"run", "--until-idle", "--data", l.data},
			{"replay", "fetched-pages", "--through", "classify", "--data", l.data},
			{"models", "promote", smallModel(), "--force", "--data", l.data},
			{"inspect", file(t, homepageHTML("Ada Example"))},
			{"doctor"},
		},
		"--xla": {{"train", "--replay", "--data", l.data}, {"doctor"}},
	} {
		for _, args := range commands {
			const refusal = "needs an NVIDIA GPU"
			startProcess(t, l.env, append(args, flag, "xla:cuda")).fails(t, refusal)
			startProcess(t, l.env, append(args, flag, "xla:"+plugin)).fails(t, refusal)
			startProcess(t, slices.Concat(l.env, []string{"GOMLX_BACKEND=xla:cuda"}), args).fails(t, "GOMLX_BACKEND", refusal)
		}
	}
}

func TestDoctorExplainsTheBackendAndMakesNoLibrary(t *testing.T) {
	t.Parallel()
	l := newLibrary(t, site{})
	report := l.command(t, "doctor", "--backend", "cpu").succeeds(t).stdout.String()
	wantMention(t, report, "cpu was asked for", "CUDA plugin", "libchdb.so", "threshold")
	l.command(t, "doctor", "--brokers", deadAddress(t), "--clickhouse", "clickhouse://"+deadAddress(t)).
		fails(t, "cannot reach Kafka", "cannot reach ClickHouse")
	notCreatedYet := strings.Replace(chdbtest.Start(t).Access().WriterDSN, "/gleaner", "/later", 1)
	l.command(t, "doctor", "--clickhouse", notCreatedYet).succeeds(t)
	if _, err := os.Stat(l.data); err == nil {
		t.Error("doctor made the data folder")
	}
}

func TestAPinnedModelIgnoresPromotions(t *testing.T) {
	t.Parallel()
	l := newLibrary(t, site{"http://a.example.org/": page(), "http://b.example.org/": page()})
	l.command(t, "submit", "--urls", file(t, "http://a.example.org/")).succeeds(t)
	small := l.command(t, "models", "add", smallModel()).succeeds(t).stdout.lines()[0]
	l.command(t, "models", "promote", small, "--force").succeeds(t)

	wantMention(t, l.run(t, "--model", "built-in").stderr.String(), "ignores promotions")
	l.run(t, "--urls", file(t, "http://b.example.org/"))
	l.wantRows(t, "SELECT host, model_version = '"+small+"' FROM pages", "a.example.org\t0", "b.example.org\t1")
}
