package pubse

import (
	"errors"
	"fmt"
)

// Passes says which levels a model learns from.
type Passes string

// Alternating is PubSE itself. The other two are from the paper's ablation.
const (
	Alternating Passes = "alternating"
	LinesOnly   Passes = "lines"
	PagesOnly   Passes = "pages"
)

// training returns the level of an epoch, counted from 1. The paper's H(cos(k/T)), with T = 1/π, changes every epoch.
func (p Passes) training(epoch int) level {
	if p == LinesOnly || p == Alternating && epoch%2 == 1 {
		return lineLevel
	}
	return pageLevel
}

// decoding returns the level at which a trained model reads.
func (p Passes) decoding() level {
	if p == LinesOnly {
		return lineLevel
	}
	return pageLevel
}

// Options says how to train. Start from Defaults.
type Options struct {
	Sizes
	Seed uint64 `json:"seed"`
	// Epochs counts the passes over the examples, at either level.
	Epochs int    `json:"epochs"`
	Passes Passes `json:"passes"`
	// LineLoss and PageLoss weigh the auxiliary losses against the tokens' loss. Zero leaves one out.
	LineLoss float64 `json:"line_loss"`
	PageLoss float64 `json:"page_loss"`
	// Rate is Adam's learning rate.
	Rate float64 `json:"rate"`
	// Dropout is the share of its vector that a token goes without, and WordDropout the share of a batch's distinct
	// words that pass for unknown.
	Dropout     float64 `json:"dropout"`
	WordDropout float64 `json:"word_dropout"`
	// Averaging is the decay per step of the moving average of the weights, which is what the model keeps.
	Averaging float64 `json:"averaging"`
}

// Defaults has the paper's weights for the losses, and sizes that a processor trains in minutes.
func Defaults() Options {
	return Options{
		Sizes: Sizes{Word: 32, Character: 16, Filters: 32, Hidden: 64},
		Seed:  1, Epochs: 30, Passes: Alternating, LineLoss: 0.05, PageLoss: 0.3,
		Rate: 0.003, Dropout: 0.3, WordDropout: 0.1, Averaging: 0.98,
	}
}

// maxSize is far above any useful width, and keeps the number of weights from overflowing.
const maxSize = 4096

func (o Options) check() error {
	switch {
	case min(o.Word, o.Character, o.Filters, o.Hidden) < 1 || max(o.Word, o.Character, o.Filters, o.Hidden) > maxSize:
		return fmt.Errorf("the sizes of PubSE's layers must be from 1 to %d", maxSize)
	case o.Passes != Alternating && o.Passes != LinesOnly && o.Passes != PagesOnly:
		return fmt.Errorf("PubSE's passes must be %s, %s or %s, not %q", Alternating, LinesOnly, PagesOnly, o.Passes)
	case o.Epochs < 1 || o.Passes == Alternating && o.Epochs < 2:
		return errors.New("PubSE needs at least one epoch for each level that it learns from")
	case o.Rate <= 0 || min(o.LineLoss, o.PageLoss) < 0:
		return errors.New("PubSE's learning rate must be positive, and the weights of its losses not negative")
	case min(o.Dropout, o.WordDropout, o.Averaging) < 0 || max(o.Dropout, o.WordDropout, o.Averaging) >= 1:
		return errors.New("PubSE's dropout and averaging must be at least 0 and less than 1")
	}
	return nil
}

func (o Options) objective(l level) objective {
	return objective{l, [...]float64{lineLevel: o.LineLoss, pageLevel: o.PageLoss}[l]}
}
