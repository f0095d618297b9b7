package network

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/gomlx/backends"
	"github.com/gomlx/gomlx/pkg/core/graph"
	"github.com/gomlx/gomlx/pkg/core/tensors"
	"github.com/gomlx/gomlx/pkg/ml/context"
	"github.com/gomlx/gomlx/pkg/ml/train/optimizers"

	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// Learning holds the optimiser's settings.
type Learning struct {
	// Rate is Adam's learning rate.
	Rate        float64 `json:"rate"`
	WeightDecay float64 `json:"weight_decay"`
	// Dropout is the share of filters that each page goes without, and BranchDropout that of whole branches.
	Dropout       float64 `json:"dropout"`
	BranchDropout float64 `json:"branch_dropout"`
	// Averaging is the decay per step of the moving average of the weights, which is what Save keeps.
	Averaging float64 `json:"averaging"`
}

// Learner fits a model by cross-entropy, one batch at a time.
type Learner struct {
	model    *model.Model
	settings Learning
	ctx      *context.Context
	exec     *context.Exec
	bias     parameter
	branches [][]parameter // in the order of model.Branch.Tensors
}

type parameter struct{ current, average *context.Variable }

// NewLearner starts from the weights that m has.
func NewLearner(backend backends.Backend, m *model.Model, settings Learning) (*Learner, error) {
	l := &Learner{model: m, settings: settings, ctx: context.New().Checked(false)}
	l.bias = l.newParameter("bias", m.Bias, len(m.Kinds))
	l.branches = make([][]parameter, len(m.Branches))
	for i, b := range m.Branches {
		for j, t := range b.Tensors(len(m.Kinds)) {
			l.branches[i] = append(l.branches[i], l.newParameter(fmt.Sprintf("branch%d-%d", i, j), *t.Values, t.Dims...))
		}
	}
	var err error
	if l.exec, err = context.NewExec(backend, l.ctx, l.step); err != nil {
		return nil, fmt.Errorf("build the training graph: %w", err)
	}
	return l, nil
}

func (l *Learner) newParameter(name string, values []float32, dims ...int) parameter {
	variable := func(name string) *context.Variable {
		return l.ctx.In(name).VariableWithValue("weights", tensors.FromFlatDataAndDimensions(values, dims...))
	}
	return parameter{current: variable(name), average: variable(name + "-average").SetTrainable(false)}
}

// step takes each branch's ids and dropout, then the targets. It updates the weights and returns the loss.
func (l *Learner) step(ctx *context.Context, inputs []*graph.Node) *graph.Node {
	targets := inputs[len(inputs)-1]
	g := targets.Graph()
	logits := graph.InsertAxes(l.bias.current.ValueGraph(g), 0)
	tables := make([]*graph.Node, len(l.branches))
	for i, p := range l.branches {
		tables[i] = graph.Identity(graph.StopGradient(fold(p[0].current.ValueGraph(g), p[1].current.ValueGraph(g))))
		features := activate(poolForTraining(tables[i], inputs[2*i]), p[2].current.ValueGraph(g))
		logits = graph.Add(logits, weigh(graph.Mul(features, inputs[2*i+1]), p[3].current.ValueGraph(g)))
	}
	loss := graph.ReduceAllMean(graph.Sub(logSumExp(logits), logSumExp(graph.Add(logits, targets))))

	// GoMLX differentiates a matrix product by broadcasting, which is far too slow for a fold.
	// These terms have the fold's gradient, from two more matrix products.
	objective := loss
	for i, slope := range graph.Gradient(loss, tables...) {
		embedding, kernel := l.branches[i][0].current.ValueGraph(g), l.branches[i][1].current.ValueGraph(g)
		objective = graph.Add(objective, withGradient(embedding, graph.Einsum("iof,odf->id", slope, kernel)))
		objective = graph.Add(objective, withGradient(kernel, graph.Einsum("iof,id->odf", slope, embedding)))
	}
	optimizers.Adam().LearningRate(l.settings.Rate).WeightDecay(l.settings.WeightDecay).Done().UpdateGraph(ctx, g, objective)

	for _, p := range append(slices.Concat(l.branches...), l.bias) {
		p.follow(g, l.settings.Averaging)
	}
	return loss
}

func withGradient(x, gradient *graph.Node) *graph.Node {
	return graph.ReduceAllSum(graph.Mul(x, graph.StopGradient(gradient)))
}

func logSumExp(logits *graph.Node) *graph.Node {
	top := graph.StopGradient(graph.ReduceMax(logits, 1))
	return graph.Add(top, graph.Log(graph.ReduceSum(graph.Exp(graph.Sub(logits, graph.InsertAxes(top, -1))), 1)))
}

// follow moves the average towards the current weights.
func (p parameter) follow(g *graph.Graph, decay float64) {
	p.average.SetValueGraph(graph.Add(graph.MulScalar(p.average.ValueGraph(g), decay), graph.MulScalar(p.current.ValueGraph(g), 1-decay)))
}

// Step learns from one batch and returns its loss. A branch whose ids are nil has no say on that page.
// All chance comes from random, so that a run can be resumed exactly.
func (l *Learner) Step(pages []model.Encoded, labels []pagekind.Kind, random *rand.Rand) (float32, error) {
	var inputs []*tensors.Tensor
	for i, b := range l.model.Branches {
		inputs = append(inputs, layOut(pages, i, len(pages), roomFor(pages, i, b)), l.dropout(pages, i, random))
	}
	inputs = append(inputs, l.targets(labels))
	defer release(inputs...)
	loss, err := l.exec.Exec1(inputs)
	if err != nil {
		return 0, fmt.Errorf("train on XLA: %w", err)
	}
	defer release(loss)
	return tensors.ToScalar[float32](loss), nil
}

// roomFor returns one of a few lengths, since XLA compiles for each shape.
func roomFor(pages []model.Encoded, branch int, b *model.Branch) int {
	const stride = 256
	longest := 0
	for _, p := range pages {
		longest = max(longest, len(p[branch]))
	}
	return min(b.MaxTokens, (longest/stride+1)*stride) + b.Width
}

// dropout returns a factor for each page and filter, which is 1 on average.
func (l *Learner) dropout(pages []model.Encoded, branch int, random *rand.Rand) *tensors.Tensor {
	filters := l.model.Branches[branch].Filters
	factors := make([]float32, len(pages)*filters)
	kept := float32(1 / (1 - l.settings.Dropout) / (1 - l.settings.BranchDropout))
	for i, p := range pages {
		if p[branch] == nil || random.Float64() < l.settings.BranchDropout {
			continue
		}
		for filter := range filters {
			if random.Float64() >= l.settings.Dropout {
				factors[i*filters+filter] = kept
			}
		}
	}
	return tensors.FromFlatDataAndDimensions(factors, len(pages), filters)
}

// targets rules out, for each page, the kinds that its label excludes: [page, kind]. A label that
// is not among the model's kinds, such as pagekind.NotHomepage, rules out only a homepage.
func (l *Learner) targets(labels []pagekind.Kind) *tensors.Tensor {
	const ruledOut = -1e4
	kinds := l.model.Kinds
	targets := make([]float32, 0, len(labels)*len(kinds))
	for _, label := range labels {
		exact := slices.Contains(kinds, label)
		for _, kind := range kinds {
			if kind == label || !exact && kind != pagekind.Homepage {
				targets = append(targets, 0)
			} else {
				targets = append(targets, ruledOut)
			}
		}
	}
	return tensors.FromFlatDataAndDimensions(targets, len(labels), len(kinds))
}

// Save writes the averaged weights into the model that NewLearner was given.
func (l *Learner) Save() (err error) {
	if l.model.Bias, err = l.bias.read(); err != nil {
		return err
	}
	for i, b := range l.model.Branches {
		for j, t := range b.Tensors(len(l.model.Kinds)) {
			if *t.Values, err = l.branches[i][j].read(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p parameter) read() ([]float32, error) {
	value, err := p.average.Value()
	if err != nil {
		return nil, fmt.Errorf("read trained weights: %w", err)
	}
	return tensors.CopyFlatData[float32](value)
}

// Close frees the device's memory. The backend stays open.
func (l *Learner) Close() {
	l.exec.Finalize()
	l.ctx.Finalize()
}
