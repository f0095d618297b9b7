package pubse

import (
	"fmt"

	"github.com/gomlx/gomlx/backends"
	"github.com/gomlx/gomlx/pkg/core/graph"
	"github.com/gomlx/gomlx/pkg/ml/context"
	"github.com/gomlx/gomlx/pkg/ml/train/optimizers"
)

// maxGradient bounds the norm of a step's gradient. It also gives a long page no more say than a batch of lines.
const maxGradient = 5

// optimizer is Adam over the vector of weights.
type optimizer struct {
	ctx  *context.Context
	exec *context.Exec
	// average is a moving average of the weights. It is steadier than they are, one page at a time.
	weights, average []float32
}

func newOptimizer(backend backends.Backend, weights []float32, o Options) (*optimizer, error) {
	ctx := context.New().Checked(false)
	current := ctx.VariableWithValue("weights", vector(weights))
	average := ctx.VariableWithValue("average", vector(weights)).SetTrainable(false)
	exec, err := context.NewExec(backend, ctx, func(ctx *context.Context, gradient *graph.Node) (_, _ *graph.Node) {
		g := gradient.Graph()
		clipped := graph.Div(gradient, graph.MaxScalar(graph.DivScalar(graph.L2Norm(gradient), maxGradient), 1))
		// Adam wants a loss, and this one has the gradient that we were given.
		loss := graph.ReduceAllSum(graph.Mul(current.ValueGraph(g), clipped))
		optimizers.Adam().LearningRate(o.Rate).Done().UpdateGraph(ctx, g, loss)
		average.SetValueGraph(graph.Add(graph.MulScalar(average.ValueGraph(g), o.Averaging), graph.MulScalar(current.ValueGraph(g), 1-o.Averaging)))
		return current.ValueGraph(g), average.ValueGraph(g)
	})
	if err != nil {
		return nil, fmt.Errorf("build PubSE's optimiser: %w", err)
	}
	return &optimizer{ctx, exec, weights, weights}, nil
}

func (o *optimizer) step(gradient []float32) error {
	out, err := call(o.exec, vector(gradient))
	if err != nil {
		return err
	}
	o.weights, o.average = out[0], out[1]
	return nil
}

func (o *optimizer) close() {
	o.exec.Finalize()
	o.ctx.Finalize()
}
