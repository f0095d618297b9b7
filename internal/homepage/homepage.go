// Package homepage tells researchers' homepages from other pages, with a convolutional network
// over a page's URL, outline, text and links. docs/model.md describes the model that ships.
package homepage

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"sync"

	"github.com/gleaner-project/gleaner/internal/homepage/folded"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/network"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

//go:embed shipped.model
var shipped []byte

// Config chooses a model and where it runs. The zero value is the shipped model on the best backend.
type Config struct {
	// Model is a file that `gleaner train` wrote; empty is the shipped one.
	Model string
	// Backend is "cpu" for the folded path, one of "xla", "xla:cpu", "xla:cuda" and "xla:PLUGIN_FILE",
	// or "auto": XLA when a GPU and its plugin are there, else "cpu".
	Backend string
	// Threshold is the probability from which a page is a homepage; 0 is the model's own.
	Threshold float64
}

// Prediction is the verdict on one page.
type Prediction struct {
	Probability float64
	Homepage    bool
	// Kind is pagekind.Homepage exactly if Homepage is set, and else the likeliest other kind.
	Kind pagekind.Kind
}

// Classifier is a model, ready to run. It is safe for concurrent use.
type Classifier struct {
	model     *model.Model
	version   string
	threshold float64
	backend   string
	scorer    scorer
	release   func()
}

type scorer interface {
	Score([]model.Encoded) ([]model.Logits, error)
}

// Shipped returns the file of the built-in model. The caller must not change it.
func Shipped() []byte { return shipped }

// Open reads the model that cfg names, and loads it.
func Open(cfg Config) (*Classifier, error) {
	if cfg.Model == "" {
		return Load(shipped, cfg)
	}
	file, err := os.ReadFile(cfg.Model)
	if err != nil {
		return nil, fmt.Errorf("read the homepage model: %w", err)
	}
	return Load(file, cfg)
}

// Load checks a model's file and starts its backend. A backend that cannot start is an error, never a fallback.
// Here cfg.Model only names the file in errors.
func Load(file []byte, cfg Config) (*Classifier, error) {
	if !(cfg.Threshold >= 0 && cfg.Threshold <= 1) {
		return nil, fmt.Errorf("the homepage threshold is a probability, from 0 to 1, not %v", cfg.Threshold)
	}
	m, err := model.Unmarshal(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmp.Or(cfg.Model, "the homepage model"), err)
	}
	c := &Classifier{model: m, version: model.Version(file), threshold: cmp.Or(cfg.Threshold, m.Threshold)}
	if err := c.start(cmp.Or(cfg.Backend, "auto")); err != nil {
		return nil, fmt.Errorf("%w (the backend cpu needs no plugin)", err)
	}
	return c, nil
}

func (c *Classifier) start(name string) error {
	host := pjrt.ThisHost()
	if name == "auto" && host.UsesGPU() {
		name = "xla"
	}
	if name == "auto" || name == "cpu" {
		kernels := folded.Fastest()
		c.backend, c.scorer, c.release = "cpu ("+kernels.Name+")", folded.New(c.model, kernels), func() {}
		return nil
	}
	plugin, err := host.Find(name)
	if err != nil {
		return err
	}
	backend, err := pjrt.Load(plugin)
	if err != nil {
		return err
	}
	scorer, err := network.NewScorer(backend, c.model)
	if err != nil {
		backend.Finalize()
		return err
	}
	c.backend, c.scorer = "xla:"+plugin, scorer
	c.release = sync.OnceFunc(func() {
		scorer.Close()
		backend.Finalize()
	})
	return nil
}

// Classify returns one prediction per page. A page's prediction does not depend on the others.
func (c *Classifier) Classify(pages []*page.Page) ([]Prediction, error) {
	encoded := make([]model.Encoded, len(pages))
	for i, p := range pages {
		encoded[i] = c.model.Encode(p)
	}
	scores, err := c.scorer.Score(encoded)
	if err != nil {
		return nil, err
	}
	predictions := make([]Prediction, len(scores))
	for i, logits := range scores {
		p := Prediction{Probability: c.model.Probability(logits), Kind: pagekind.Homepage}
		if p.Homepage = p.Probability >= c.threshold; !p.Homepage {
			p.Kind = c.model.OtherKind(logits)
		}
		predictions[i] = p
	}
	return predictions, nil
}

// Version names the weights by their hash.
func (c *Classifier) Version() string { return c.version }

// Threshold is the probability from which a page is a homepage.
func (c *Classifier) Threshold() float64 { return c.threshold }

// Provenance records how the model was made.
func (c *Classifier) Provenance() map[string]any { return c.model.Provenance }

// Backend says where the model runs.
func (c *Classifier) Backend() string { return c.backend }

// Close frees the backend.
func (c *Classifier) Close() error {
	c.release()
	return nil
}
