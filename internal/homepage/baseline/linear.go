package baseline

import (
	"math"
	"math/rand/v2"
	"slices"
)

// The defaults of scikit-learn's SGDClassifier. Its test for a stall also counts the penalty.
const (
	penalty       = 1e-4 // of the squared weights
	firstRate     = 10.0 // penalty to the power of -1/4
	interceptRate = 0.01 // relative to the weights', for sparse input
	maxEpochs     = 1000
	tolerance     = 1e-3 // an epoch that lowers the mean loss by less has stalled
	maxStalls     = 5
)

type sample struct {
	x        vector
	homepage bool
}

// loss gives the cost of a margin, which is positive for a right verdict, and how steeply that cost falls.
type loss func(margin float64) (cost, descent float64)

func hinge(margin float64) (cost, descent float64) {
	if margin > 1 {
		return 0, 0
	}
	return 1 - margin, 1
}

func logistic(margin float64) (cost, descent float64) {
	return math.Log1p(math.Exp(-margin)), sigmoid(-margin)
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// linear scores homepages above 0. Its weights are all multiplied by scale, so that one product shrinks them.
type linear struct {
	weights          []float64
	scale, intercept float64
}

func (l linear) score(x vector) float64 {
	var sum float64
	for _, f := range x {
		sum += l.weights[f.index] * f.value
	}
	return l.scale*sum + l.intercept
}

// fitLinear runs stochastic gradient descent, with Bottou's falling rate.
func fitLinear(samples []sample, features int, loss loss, random *rand.Rand) linear {
	l := linear{weights: make([]float64, features), scale: 1}
	samples = slices.Clone(samples)
	step, stalls, best := 0.0, 0, math.Inf(1)
	for epoch := 0; epoch < maxEpochs && stalls < maxStalls; epoch++ {
		random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		var mean float64
		for _, s := range samples {
			mean += l.learn(s, loss, 1/(1/firstRate+penalty*step)) / float64(len(samples))
			step++
		}
		if stalls++; mean <= best-tolerance {
			stalls = 0
		}
		best = min(best, mean)
	}
	return l
}

// learn takes one step, and returns the sample's cost before it.
func (l *linear) learn(s sample, loss loss, rate float64) float64 {
	sign := -1.0
	if s.homepage {
		sign = 1
	}
	cost, descent := loss(sign * l.score(s.x))
	l.scale *= 1 - rate*penalty
	change := sign * rate * descent
	for _, f := range s.x {
		l.weights[f.index] += change * f.value / l.scale
	}
	l.intercept += change * interceptRate
	return cost
}
