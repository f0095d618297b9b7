// Package network is the CNN as GoMLX graphs: one that scores, and one that learns.
package network

import (
	"math/bits"

	"github.com/gomlx/gomlx/pkg/core/dtypes"
	"github.com/gomlx/gomlx/pkg/core/graph"
	"github.com/gomlx/gomlx/pkg/core/shapes"
	"github.com/gomlx/gomlx/pkg/core/tensors"

	"github.com/gleaner-project/gleaner/internal/homepage/model"
)

// fold multiplies an embedding [id, dimension] by a kernel [offset, dimension, filter], which gives what
// each word adds to each filter from each place in the window: [id, offset, filter].
// A batch has many more tokens than the vocabulary has words, so convolving this way is several times cheaper.
func fold(embedding, kernel *graph.Node) *graph.Node {
	return graph.Einsum("id,odf->iof", embedding, kernel)
}

// convolve returns every filter's response to every window of ids [page, position]: [page, window, filter].
func convolve(table, ids *graph.Node) *graph.Node {
	width := table.Shape().Dim(1)
	rows := graph.Reshape(table, -1, table.Shape().Dim(2))
	windows := ids.Shape().Dim(1) - width + 1
	var sum *graph.Node
	for offset := range width {
		words := graph.SliceAxis(ids, 1, graph.AxisRange(offset, offset+windows))
		share := lookUp(rows, graph.AddScalar(graph.MulScalar(words, width), offset))
		if sum == nil {
			sum = share
		} else {
			sum = graph.Add(sum, share)
		}
	}
	return sum
}

// poolForTraining equals the maximum of convolve over the windows: [page, filter]. Only the winning
// window of each filter has a gradient, so it finds those first, and differentiates them alone.
func poolForTraining(table, ids *graph.Node) *graph.Node {
	g := ids.Graph()
	width, filters := table.Shape().Dim(1), table.Shape().Dim(2)
	winners := graph.StopGradient(strongest(convolve(graph.StopGradient(table), ids)))

	// The places of the winners' words among all ids of the batch: [page, filter, offset].
	shape := shapes.Make(dtypes.Int32, ids.Shape().Dim(0), filters, width)
	filter, offset := graph.Iota(g, shape, 1), graph.Iota(g, shape, 2)
	pageStarts := graph.MulScalar(graph.Iota(g, shape, 0), ids.Shape().Dim(1))
	words := lookUp(graph.Reshape(ids, -1), graph.Add(graph.Add(pageStarts, graph.InsertAxes(winners, -1)), offset))

	cells := graph.Add(graph.MulScalar(graph.Add(graph.MulScalar(words, width), offset), filters), filter)
	return graph.ReduceSum(lookUp(graph.Reshape(table, -1), cells), 2)
}

// strongest is an ArgMax over the windows, but for near ties. It writes each window's number into the lowest bits
// of its response and takes the maximum, in one pass that XLA vectorises. On a CPU its own ArgMax is far slower.
func strongest(responses *graph.Node) *graph.Node {
	g := responses.Graph()
	lowest := int32(1)<<bits.Len(uint(responses.Shape().Dim(1))) - 1
	raw := graph.Bitcast(responses, dtypes.Int32)
	numbered := graph.BitwiseOr(graph.BitwiseAnd(raw, graph.Const(g, ^lowest)), graph.Iota(g, raw.Shape(), 1))
	top := graph.ReduceMax(graph.Bitcast(numbered, dtypes.Float32), 1)
	return graph.BitwiseAnd(graph.Bitcast(top, dtypes.Int32), graph.Const(g, lowest))
}

// activate turns pooled responses [page, filter] into features.
func activate(pooled, filterBias *graph.Node) *graph.Node {
	return graph.MaxScalar(graph.Add(pooled, graph.InsertAxes(filterBias, 0)), 0)
}

// weigh turns features [page, filter] into a branch's share of the logits: [page, kind].
// It avoids a matrix product, whose inputs a GPU would round to TF32.
func weigh(features, output *graph.Node) *graph.Node {
	return graph.ReduceSum(graph.Mul(graph.InsertAxes(features, -1), graph.InsertAxes(output, 0)), 1)
}

// lookUp replaces every index with that row of the table.
func lookUp(table, indices *graph.Node) *graph.Node {
	return graph.Gather(table, graph.InsertAxes(indices, -1))
}

// layOut puts one branch's ids in a [size, length] tensor. The room that is left holds padding, whose id is zero.
func layOut(pages []model.Encoded, branch, size, length int) *tensors.Tensor {
	batch := tensors.FromShape(shapes.Make(dtypes.Int32, size, length))
	tensors.MustMutableFlatData(batch, func(ids []int32) { // A new tensor is local and of this type.
		for i, p := range pages {
			copy(ids[i*length:], p[branch])
		}
	})
	return batch
}

// release frees tensors at once: the garbage collector does not feel the weight of device memory.
func release(all ...*tensors.Tensor) {
	for _, t := range all {
		_ = t.FinalizeAll() // Nothing can be done about a buffer that will not be freed.
	}
}
