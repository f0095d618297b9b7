package pubse

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/gomlx/backends"

	"github.com/gleaner-project/gleaner/internal/publist"
)

// batchSize is the most lines in a batch. As in the paper, a batch is of one page, at either level.
const batchSize = 40

// Fit trains a model, and keeps the epoch that does best on dev, or the last if dev has no publications.
// Progress, if not nil, gets a line for each epoch. On one machine, the same examples and options give the same model.
func Fit(ctx context.Context, backend backends.Backend, train, dev []publist.Example, o Options, progress func(string)) (*Model, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if !hasPublications(train) {
		return nil, errors.New("none of the training pages has a labelled publication to learn from")
	}
	if progress == nil {
		progress = func(string) {}
	}
	if !hasPublications(dev) {
		dev = nil
	}
	t := &trainer{options: o, random: rand.New(rand.NewPCG(o.Seed, 0))}
	for _, e := range train {
		for l := range levels {
			t.batches[l] = slices.AppendSeq(t.batches[l], slices.Chunk(labelled(e, l), batchSize))
		}
	}
	h := header{Options: o, Vocabulary: newVocabulary(train)}
	var err error
	if t.optimizer, err = newOptimizer(backend, h.layout().initial(t.random), o); err != nil {
		return nil, err
	}
	defer t.optimizer.close()
	t.model = newModel(backend, h, nil)
	if err := t.run(ctx, dev, progress); err != nil {
		t.model.Close()
		return nil, err
	}
	return t.model, nil
}

func hasPublications(examples []publist.Example) bool {
	return slices.ContainsFunc(examples, func(e publist.Example) bool {
		return slices.ContainsFunc(e.Gold, func(g publist.Gold) bool { return !g.Empty() })
	})
}

type trainer struct {
	options   Options
	random    *rand.Rand
	batches   [levels][][]sequence
	optimizer *optimizer
	model     *Model
}

// run leaves the best epoch's weights in the model. Only epochs at the level that the model reads at compete.
func (t *trainer) run(ctx context.Context, dev []publist.Example, progress func(string)) error {
	var best float64
	for epoch := 1; epoch <= t.options.Epochs; epoch++ {
		l := t.options.Passes.training(epoch)
		loss, err := t.epoch(ctx, l)
		if err != nil {
			return err
		}
		report := fmt.Sprintf("epoch %d of %d, by %s: loss %.3f", epoch, t.options.Epochs, l, loss)
		if l == t.options.Passes.decoding() {
			candidate := &Model{header: t.model.header, weights: t.optimizer.average, network: t.model.network}
			match := publist.Score(candidate, dev).All
			if err := candidate.Err(); err != nil {
				return err
			}
			if merit := match.Exact.F1() + match.Near.F1(); merit >= best {
				best, t.model.weights, t.model.header.Epoch = merit, candidate.weights, epoch
			}
			if dev != nil {
				report += fmt.Sprintf(", dev F1 %.3f exact, %.3f at 85%%", match.Exact.F1(), match.Near.F1())
			}
		}
		progress(report)
	}
	progress(fmt.Sprintf("kept epoch %d", t.model.header.Epoch))
	return nil
}

// epoch learns from every batch of a level, and returns their mean loss.
func (t *trainer) epoch(ctx context.Context, l level) (float64, error) {
	all := t.batches[l]
	t.random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	var total float64
	for _, sequences := range all {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		b := newBatch(t.model.header.Vocabulary, sequences)
		b.obscure(t.options, t.random)
		loss, gradient, err := t.options.objective(l).gradient(t.model.network, t.optimizer.weights, b)
		if err != nil {
			return 0, err
		}
		if math.IsNaN(loss) || math.IsInf(loss, 0) {
			return 0, errors.New("PubSE's loss is no longer a number: train with a lower learning rate")
		}
		if err := t.optimizer.step(gradient); err != nil {
			return 0, err
		}
		total += loss
	}
	return total / float64(len(all)), nil
}
