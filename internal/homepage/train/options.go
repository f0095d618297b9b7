package train

import (
	"fmt"

	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/network"
	"github.com/gleaner-project/gleaner/internal/homepage/token"
)

// Options are all that decides a model, besides its data. The model file records them.
type Options struct {
	network.Learning
	Branches  []model.Shape `json:"branches"`
	Steps     int           `json:"steps"`
	BatchSize int           `json:"batch_size"`
	// Rounds is the most rounds of self-training, from 0 to 5.
	Rounds int `json:"rounds"`
	// MinSites is how many sites must use a word for it to be in a vocabulary.
	MinSites int `json:"min_sites"`
	// HomepageShare and DatedShare are the shares of those pages in a batch.
	HomepageShare float64 `json:"homepage_share"`
	DatedShare    float64 `json:"dated_share"`
	// WordDropout is the share of content words that are made unknown.
	WordDropout float64 `json:"word_dropout"`
	// Crop is the share of pages whose text is cut short.
	Crop float64 `json:"crop"`
	// Move is the share of today's pages whose site is moved into a folder on an institution's server.
	Move float64 `json:"move"`
	// Templates is the share of homepages that get placeholders, and count as other pages.
	Templates float64 `json:"templates"`
	// Threshold is the probability from which the model calls a page a homepage.
	Threshold float64 `json:"threshold"`
}

// Defaults returns the options of the shipped model.
func Defaults() Options {
	branches, _ := Branches("combined")
	return Options{
		Learning:      network.Learning{Seed: 1, Rate: 0.0005, Dropout: 0.5, Averaging: 0.99},
		Branches:      branches,
		Steps:         2000,
		BatchSize:     64,
		MinSites:      5,
		HomepageShare: 0.35,
		DatedShare:    0.4,
		WordDropout:   0.2,
		Crop:          0.5,
		Move:          0.5,
		Templates:     0.08,
		Threshold:     0.5,
	}
}

// Branches returns one of the paper's three networks: "url", "content" or "combined".
func Branches(name string) ([]model.Shape, error) {
	url := model.Shape{Input: token.URL, MaxTokens: 64, Dimensions: 100, Width: 5, Filters: 100}
	content := model.Shape{Input: token.Content, MaxTokens: 1000, Dimensions: 300, Width: 5, Filters: 100}
	switch name {
	case "url":
		return []model.Shape{url}, nil
	case "content":
		return []model.Shape{content}, nil
	case "combined":
		return []model.Shape{url, content}, nil
	default:
		return nil, fmt.Errorf("unknown network %q: choose url, content or combined", name)
	}
}

// Validate checks the options that a user can set.
func (o Options) Validate() error {
	const maxBatch = 4096
	switch {
	case o.Steps < 1:
		return fmt.Errorf("the number of steps must be at least 1, not %d", o.Steps)
	case o.BatchSize < 1 || o.BatchSize > maxBatch:
		return fmt.Errorf("the batch size must be from 1 to %d, not %d", maxBatch, o.BatchSize)
	case o.MinSites < 1:
		return fmt.Errorf("the number of sites per word must be at least 1, not %d", o.MinSites)
	case !(o.Rate > 0 && o.Rate < 1):
		return fmt.Errorf("the learning rate must be between 0 and 1, not %v", o.Rate)
	case !(o.Threshold > 0 && o.Threshold < 1):
		return fmt.Errorf("the threshold must be between 0 and 1, not %v", o.Threshold)
	}
	return nil
}
