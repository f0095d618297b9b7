package train

import (
	"fmt"
	"slices"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/network"
	"github.com/gleaner-project/gleaner/internal/homepage/token"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// MaxRounds is the paper's limit on rounds of self-training.
const MaxRounds = 5

// Options are all that decides a model, besides its data and its start. The model file records them.
type Options struct {
	network.Learning
	Seed     int64           `json:"seed"`
	Branches []model.Shape   `json:"branches"`
	Kinds    []pagekind.Kind `json:"kinds"`
	// Steps is the number of batches. If it is 0, they make Epochs passes over the pages, within bounds.
	Steps     int `json:"steps"`
	Epochs    int `json:"epochs"`
	BatchSize int `json:"batch_size"`
	// Rounds is the most rounds of self-training.
	Rounds int `json:"rounds"`
	// MinSites is how many sites must use a word for Gleaner's own branches to know it.
	MinSites int `json:"min_sites"`
	// Shares weighs the data sets in a batch, and HomepageShare the homepages within each.
	// Without Shares, all pages are equally likely.
	Shares        map[dataset.Source]float64 `json:"shares,omitempty"`
	HomepageShare float64                    `json:"homepage_share,omitempty"`
	Variation     Variation                  `json:"variation"`
	// Calibrate fits the probabilities to the dev pages.
	Calibrate bool `json:"calibrate"`
	// Threshold is the probability from which the model calls a page a homepage; 0 keeps that of the start.
	Threshold float64 `json:"threshold"`
}

// Recipe returns the options of a named network: Gleaner's own ("combined", which ships, or its halves "url" and
// "content"), or the paper's ("cnn-url", "cnn-content" and "cnn-combined").
func Recipe(name string) (Options, error) {
	var (
		address = model.Shape{Input: token.Address, MaxTokens: 32, Dimensions: 24, Width: 3, Filters: 48}
		outline = model.Shape{Input: token.Outline, MaxTokens: 96, Dimensions: 48, Width: 3, Filters: 64}
		text    = model.Shape{Input: token.Text, MaxTokens: 500, Dimensions: 64, Width: 3, Filters: 104}
		links   = model.Shape{Input: token.Links, MaxTokens: 96, Dimensions: 24, Width: 2, Filters: 48}

		paperURL     = model.Shape{Input: token.PaperURL, MaxTokens: 16, Dimensions: 100, Width: 5, Filters: 100}
		paperContent = model.Shape{Input: token.PaperContent, MaxTokens: 1000, Dimensions: 300, Width: 5, Filters: 100}
	)
	switch name {
	case "combined":
		return gleaners(address, outline, text, links), nil
	case "url":
		return gleaners(address), nil
	case "content":
		return gleaners(outline, text, links), nil
	case "cnn-combined":
		return papers(paperURL, paperContent), nil
	case "cnn-url":
		return papers(paperURL), nil
	case "cnn-content":
		return papers(paperContent), nil
	default:
		return Options{}, fmt.Errorf("unknown network %q: choose combined, url, content, cnn-combined, cnn-url or cnn-content", name)
	}
}

func gleaners(branches ...model.Shape) Options {
	o := Options{
		Learning: network.Learning{Rate: 0.002, WeightDecay: 0.01, Dropout: 0.4, Averaging: 0.995},
		Seed:     1, Branches: branches, Kinds: pagekind.All(), Epochs: 30, BatchSize: 64, MinSites: 5,
		Shares: map[dataset.Source]float64{
			dataset.Crawl: 1, pseudoLabelled: 1, dataset.Web: 0.45, dataset.WebKB: 0.45, dataset.Faculty: 0.08, dataset.AMiner: 0.02,
		},
		HomepageShare: 0.4,
		Variation: Variation{
			Move: 0.5, Reroot: 0.3, Bury: 0.1, Crop: 0.5, Translate: 0.15, Templates: 0.05, Portfolios: 0.07, Labs: 0.05, Forget: 0.2,
		},
		Calibrate: true,
		Threshold: 0.35,
	}
	if len(branches) > 1 {
		o.BranchDropout = 0.1
	}
	return o
}

// papers has what the paper states. It does not state the dropout, which is that of Kim's network that it follows.
func papers(branches ...model.Shape) Options {
	return Options{
		Learning: network.Learning{Rate: 0.0005, Dropout: 0.5},
		Seed:     1, Branches: branches, Kinds: []pagekind.Kind{pagekind.Homepage, pagekind.Other},
		Epochs: 8, BatchSize: 64, MinSites: 1, Threshold: 0.5,
	}
}

// ForFineTuning returns the options for going on from a trained model, whose knowledge a high rate would wipe out.
func (o Options) ForFineTuning() Options {
	o.Rate, o.Epochs, o.Threshold = 0.0005, 10, 0
	return o
}

// NeedsDictionary reports whether a Trainer with these options must have a Dictionary.
func (o Options) NeedsDictionary() bool {
	return slices.ContainsFunc(o.Branches, func(s model.Shape) bool { return s.Input == token.PaperURL })
}

func (o Options) stepsFor(pages int) int {
	const fewest, most = 100, 1500
	if o.Steps > 0 {
		return o.Steps
	}
	return min(max(o.Epochs*pages/o.BatchSize, fewest), most)
}

// Validate checks the options that a user can set.
func (o Options) Validate() error {
	const maxBatch = 4096
	switch {
	case o.Steps < 0:
		return fmt.Errorf("the number of steps must be at least 1, or 0 to suit the data, not %d", o.Steps)
	case o.BatchSize < 1 || o.BatchSize > maxBatch:
		return fmt.Errorf("the batch size must be from 1 to %d, not %d", maxBatch, o.BatchSize)
	case o.Rounds < 0 || o.Rounds > MaxRounds:
		return fmt.Errorf("the rounds of self-training must be from 0 to %d, not %d", MaxRounds, o.Rounds)
	case o.MinSites < 1:
		return fmt.Errorf("the number of sites per word must be at least 1, not %d", o.MinSites)
	case !(o.Rate > 0 && o.Rate < 1):
		return fmt.Errorf("the learning rate must be between 0 and 1, not %v", o.Rate)
	case !(o.Threshold >= 0 && o.Threshold < 1):
		return fmt.Errorf("the threshold must be between 0 and 1, not %v", o.Threshold)
	}
	return nil
}
