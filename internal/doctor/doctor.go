// Package doctor finds out where the homepage model would run on this machine, and tries it there.
package doctor

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/homepage/folded"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt"
	"github.com/gleaner-project/gleaner/internal/page"
)

// tolerance is how far a backend's probabilities may be from those of cpu. Rounding stays well below it.
const tolerance = 1e-3

// Finding is the result of one check.
type Finding struct {
	Check string `json:"check"`
	// Failed means that something that was asked for cannot run. A part that is only absent is no failure.
	Failed bool   `json:"failed"`
	Text   string `json:"text"`
}

// Report is the finding of a check that gave a text or an error.
func Report(check, text string, err error) Finding {
	if err != nil {
		return Finding{check, true, err.Error()}
	}
	return Finding{check, false, text}
}

// Machine lists what the choice of a backend depends on.
func Machine(host pjrt.Host) []Finding {
	either := func(check string, holds bool, yes, no string) Finding {
		if holds {
			return Finding{Check: check, Text: yes}
		}
		return Finding{Check: check, Text: no}
	}
	plugin := func(check, path, install string) Finding {
		_, err := os.Stat(path)
		return either(check, err == nil, "found at "+path, fmt.Sprintf("not at %s; %s installs it", path, install))
	}
	return []Finding{
		either("GPU", host.GPU, "an NVIDIA driver is loaded ("+pjrt.Device+")", "none seen (no "+pjrt.Device+")"),
		plugin("CUDA plugin", host.CUDAPlugin(), "deploy/xla/install.sh cuda"),
		plugin("CPU plugin", host.CPUPlugin(), "deploy/xla/install.sh"),
		either("GOMLX_BACKEND", host.Preferred != "", host.Preferred, "not set"),
		either("cgo", pjrt.CanLoad, "yes, so XLA's plugins can be loaded", "no, so XLA cannot run; build with CGO_ENABLED=1"),
		either("AVX2", folded.Fastest().Name != folded.Plain().Name, "yes, so the backend cpu uses it", "no, so the backend cpu uses plain Go"),
	}
}

// Inference tries the model on the backend that classify would use.
func Inference(host pjrt.Host, model []byte, backend string) Finding {
	text, err := try(host, model, backend)
	return Report("inference", text, err)
}

// Training tries the model on the backend that gleaner train would use, which is always one of XLA's.
func Training(host pjrt.Host, model []byte, backend string) Finding {
	if _, err := host.Find(backend); err != nil {
		return Finding{"training", backend != "xla" || host.UsesGPU(), "cannot run: " + err.Error()}
	}
	text, err := try(host, model, backend)
	return Report("training", text, err)
}

func try(host pjrt.Host, model []byte, backend string) (string, error) {
	name, got, err := score(model, backend)
	if err != nil {
		return "", err
	}
	text := fmt.Sprintf("%s, because %s; it scored %d pages", name, reason(host, backend), len(got))
	if !strings.HasPrefix(name, "xla") {
		return text, nil
	}
	_, want, err := score(model, "cpu")
	if err != nil {
		return "", err
	}
	var worst float64
	for i := range want {
		worst = max(worst, math.Abs(got[i].Probability-want[i].Probability))
	}
	if !(worst <= tolerance) {
		return "", fmt.Errorf("%s, but differs from cpu by %.1e, which is more than rounding: use --backend cpu", text, worst)
	}
	return fmt.Sprintf("%s, and agrees with cpu within %.1e", text, worst), nil
}

func reason(host pjrt.Host, backend string) string {
	switch idle := host.IdleGPU(backend); {
	case backend != "auto" && backend != "xla":
		return backend + " was asked for"
	case idle != nil:
		return fmt.Sprintf("the GPU is passed over (%v)", idle)
	case host.Preferred != "" && host.Preferred != "xla" && (backend == "xla" || host.UsesGPU()):
		return "GOMLX_BACKEND names it"
	case host.GPU:
		return "a GPU and its plugin are there"
	default:
		return "there is no GPU"
	}
}

func score(model []byte, backend string) (name string, predictions []homepage.Prediction, err error) {
	classifier, err := homepage.Load(model, homepage.Config{Backend: backend})
	if err != nil {
		return "", nil, err
	}
	predictions, err = classifier.Classify(trialPages())
	return classifier.Backend(), predictions, errors.Join(err, classifier.Close())
}

// trialPages are ever longer starts of a homepage. Some of them are doubtful, and that is where backends differ most.
func trialPages() (pages []*page.Page) {
	words := strings.Fields(`Noor Example. Department of Computer Science, Example University. Office hours are on Tuesday.
		I am an associate professor. My research interests are databases and machine learning. I received my PhD in 2012.
		Publications, teaching, students and CV.`)
	for i := range words {
		pages = append(pages, &page.Page{URL: "https://cs.example.edu/~noor/", Text: strings.Join(words[:i+1], " ")})
	}
	return pages
}
