// Package pjrt finds and loads XLA's plugins. It never downloads one.
package pjrt

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Where deploy/xla/install.sh leaves the plugins, below lib/.
const (
	cpuPlugin  = "xla-cpu/xla_plugins/xla_cpu_pjrt/xla_cpu_pjrt.so"
	cudaPlugin = "xla-cuda/jax_plugins/xla_cuda13/xla_cuda_plugin.so"
)

// Device is there when an NVIDIA card has its driver.
const Device = "/dev/nvidiactl"

// Host is what the choice of a plugin depends on.
type Host struct {
	// Lib is the folder of installed plugins.
	Lib string
	// Preferred is the backend that plain "xla" stands for, if not empty.
	Preferred string
	// GPU says that there is an NVIDIA card with a driver.
	GPU bool
}

// ThisHost looks in ../lib from the running program, and prefers GOMLX_BACKEND.
func ThisHost() Host {
	program, _ := os.Executable() // Without it no plugin is found, which Find explains.
	_, err := os.Stat(Device)
	return Host{Lib: filepath.Join(filepath.Dir(program), "..", "lib"), Preferred: os.Getenv("GOMLX_BACKEND"), GPU: err == nil}
}

// Find returns the plugin file for "xla" (the GPU if it can be used, else the CPU), "xla:cpu", "xla:cuda" or "xla:FILE".
func (h Host) Find(backend string) (string, error) {
	if backend != "xla" || h.Preferred == "" {
		return h.find(backend)
	}
	plugin, err := h.find(h.Preferred)
	if err != nil {
		return "", fmt.Errorf("GOMLX_BACKEND: %w", err)
	}
	return plugin, nil
}

func (h Host) find(backend string) (string, error) {
	if IsCUDA(backend) && !h.GPU {
		return "", fmt.Errorf("the backend %s needs an NVIDIA GPU with its driver, and this machine shows none (no %s)", backend, Device)
	}
	switch backend {
	case "xla":
		if plugin, err := h.find("xla:cuda"); err == nil {
			return plugin, nil
		}
		return h.find("xla:cpu")
	case "xla:cpu":
		return existing(h.CPUPlugin(), "run deploy/xla/install.sh")
	case "xla:cuda":
		return existing(h.CUDAPlugin(), "run deploy/xla/install.sh cuda")
	}
	file, ok := strings.CutPrefix(backend, "xla:")
	if !ok {
		return "", fmt.Errorf("unknown backend %q: those of XLA are xla, xla:cpu, xla:cuda and xla:PLUGIN_FILE", backend)
	}
	return existing(file, "name a PJRT plugin's .so file, or use xla:cpu or xla:cuda")
}

// CPUPlugin is where the plugin for "xla:cpu" belongs.
func (h Host) CPUPlugin() string { return filepath.Join(h.Lib, cpuPlugin) }

// CUDAPlugin is where the plugin for "xla:cuda" belongs.
func (h Host) CUDAPlugin() string { return filepath.Join(h.Lib, cudaPlugin) }

// UsesGPU reports whether the backend "xla" stands for a GPU here. It does if GOMLX_BACKEND asks for one, even one
// that is not there: Find must then fail, and no caller may fall back to the CPU.
func (h Host) UsesGPU() bool {
	plugin, err := h.Find("xla")
	return IsCUDA(h.Preferred) || err == nil && IsCUDA(plugin)
}

// IdleGPU says why a backend that is free to choose passes over this machine's card. It is nil if it does not.
func (h Host) IdleGPU(backend string) error {
	switch {
	case !h.GPU || backend != "auto" && backend != "xla" || h.UsesGPU():
		return nil
	case h.Preferred != "" && h.Preferred != "xla":
		return fmt.Errorf("GOMLX_BACKEND is %s", h.Preferred)
	}
	_, err := h.find("xla:cuda")
	return err
}

// IsCUDA tells a plugin or backend for NVIDIA GPUs by the words in its name that GoMLX goes by.
func IsCUDA(plugin string) bool {
	name := strings.ToLower(filepath.Base(plugin))
	return strings.Contains(name, "cuda") || strings.Contains(name, "nvidia")
}

func existing(plugin, advice string) (string, error) {
	if info, err := os.Stat(plugin); err != nil || info.IsDir() {
		return "", fmt.Errorf("no XLA plugin at %s: %s", plugin, advice)
	}
	return filepath.Abs(plugin)
}
