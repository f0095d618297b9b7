package pjrt

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func libWith(t *testing.T, plugins ...string) string {
	t.Helper()
	lib := t.TempDir()
	for _, plugin := range plugins {
		path := filepath.Join(lib, plugin)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte("not a library"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return lib
}

func TestFind(t *testing.T) {
	none, cpu, both := libWith(t), libWith(t, cpuPlugin), libWith(t, cpuPlugin, cudaPlugin)
	for _, c := range []struct {
		host          Host
		backend, want string // want is part of the plugin's path, or of the error
		usesGPU       bool
	}{
		{Host{Lib: both, GPU: true}, "xla", cudaPlugin, true},
		{Host{Lib: both, GPU: true}, "xla:cpu", cpuPlugin, true},
		{Host{Lib: both, GPU: true, Preferred: "xla:cpu"}, "xla", cpuPlugin, false},
		{Host{Lib: none, GPU: true, Preferred: "xla:" + filepath.Join(both, cudaPlugin)}, "xla", cudaPlugin, true},
		{Host{Lib: both}, "xla", cpuPlugin, false},
		{Host{Lib: cpu, GPU: true}, "xla", cpuPlugin, false},
		{Host{Lib: both}, "xla:cuda", "needs an NVIDIA GPU", false},
		{Host{Lib: both}, "xla:" + filepath.Join(both, cudaPlugin), "needs an NVIDIA GPU", false},
		{Host{Lib: both, Preferred: "xla:cuda"}, "xla", "GOMLX_BACKEND: the backend xla:cuda needs an NVIDIA GPU", true},
		{Host{Lib: both, Preferred: "xla:CUDA,tf32"}, "xla", "needs an NVIDIA GPU", true},
		{Host{Lib: both, Preferred: "xla:" + filepath.Join(both, cudaPlugin)}, "xla", "needs an NVIDIA GPU", true},
		{Host{Lib: cpu, GPU: true, Preferred: "xla:cuda"}, "xla", "install.sh cuda", true},
		{Host{Lib: cpu, GPU: true}, "xla:cuda", "install.sh cuda", false},
		{Host{Lib: none}, "xla", "run deploy/xla/install.sh", false},
		{Host{Lib: cpu}, "go", "unknown backend", false},
	} {
		got, err := c.host.Find(c.backend)
		if err != nil {
			got = strings.ReplaceAll(err.Error(), c.host.Lib+"/xla-", "")
		}
		if !strings.Contains(got, c.want) || c.host.UsesGPU() != c.usesGPU {
			t.Errorf("%+v, %s: got %q and GPU %v", c.host, c.backend, got, c.host.UsesGPU())
		}
	}
}

func TestIdleGPU(t *testing.T) {
	cpu, both := libWith(t, cpuPlugin), libWith(t, cpuPlugin, cudaPlugin)
	for _, c := range []struct {
		host          Host
		backend, want string
	}{
		{Host{Lib: cpu, GPU: true}, "auto", "install.sh cuda"},
		{Host{Lib: cpu, GPU: true}, "xla", "install.sh cuda"},
		{Host{Lib: both, GPU: true, Preferred: "xla:cpu"}, "auto", "GOMLX_BACKEND is xla:cpu"},
		{Host{Lib: cpu, GPU: true}, "cpu", "<nil>"},
		{Host{Lib: both, GPU: true}, "auto", "<nil>"},
		{Host{Lib: cpu}, "auto", "<nil>"},
	} {
		if got := fmt.Sprint(c.host.IdleGPU(c.backend)); !strings.Contains(got, c.want) {
			t.Errorf("%+v, %s: got %s", c.host, c.backend, got)
		}
	}
}

func TestLoadRefusesWhatIsNoPlugin(t *testing.T) {
	plugin := filepath.Join(libWith(t, cpuPlugin), cpuPlugin)
	if _, err := Load(plugin); err == nil || !strings.Contains(err.Error(), plugin) {
		t.Errorf("got %v", err)
	}
}
