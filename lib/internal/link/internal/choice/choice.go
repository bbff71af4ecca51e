// Package choice is the conditional logit model: one of some alternatives is
// chosen with a probability proportional to exp(weights · features), or none
// of them with a probability proportional to 1.
package choice

import (
	"context"
	"slices"

	"github.com/termhood/termhood/lib/internal/numeric/exact"
	"github.com/termhood/termhood/lib/internal/numeric/linalg"
)

// A Case is one choice that was made.
type Case struct {
	Features *linalg.Matrix // a row for each alternative
	Chosen   []float64      // each alternative's share; what they lack of 1 went to none
}

// Probabilities returns the probability of each row of features.
func Probabilities(weights []float64, features *linalg.Matrix) []float64 {
	p, _ := softmax(weights, features)
	return p
}

// softmax returns the probabilities and the logarithm of their divisor.
func softmax(weights []float64, features *linalg.Matrix) (p []float64, logSum float64) {
	p = make([]float64, features.Rows)
	top := 0.0
	for i := range p {
		p[i] = linalg.Dot(weights, features.Row(i))
		top = max(top, p[i])
	}
	sum := exact.Exp(-top)
	for i := range p {
		p[i] = exact.Exp(p[i] - top)
		sum += p[i]
	}
	linalg.Scale(1/sum, p)
	return p, top + exact.Log(sum)
}

// Fit returns the weights that minimise the cases' cross-entropy plus
// penalty/2 · |weights − prior|², by Newton's method. The problem is convex, so
// there is no seed; with no cases the answer is the prior.
func Fit(ctx context.Context, cases []Case, prior []float64, penalty float64) ([]float64, error) {
	const rounds, halvings, settled = 50, 20, 1e-6
	o := objective{cases, prior, penalty}
	weights := slices.Clone(prior)
	loss := o.loss(weights)
	for range rounds {
		step, err := o.newtonStep(ctx, weights)
		if err != nil {
			return nil, err
		}
		before := loss
		for range halvings {
			next := slices.Clone(weights)
			linalg.Axpy(-1, step, next)
			if l := o.loss(next); l < loss {
				weights, loss = next, l
				break
			}
			linalg.Scale(0.5, step)
		}
		if before-loss <= settled*before {
			break
		}
	}
	return weights, nil
}

type objective struct {
	cases   []Case
	prior   []float64
	penalty float64
}

func (o objective) offset(weights []float64) []float64 {
	offset := slices.Clone(weights)
	linalg.Axpy(-1, o.prior, offset)
	return offset
}

func (o objective) loss(weights []float64) float64 {
	offset := o.offset(weights)
	loss := float64(o.penalty / 2 * linalg.Dot(offset, offset))
	for _, c := range o.cases {
		_, logSum := softmax(weights, c.Features)
		loss += logSum
		for i, share := range c.Chosen {
			if share > 0 {
				loss -= float64(share * linalg.Dot(weights, c.Features.Row(i)))
			}
		}
	}
	return loss
}

// newtonStep returns the inverse of the Hessian times the gradient.
func (o objective) newtonStep(ctx context.Context, weights []float64) ([]float64, error) {
	n := len(weights)
	gradient, hessian := o.offset(weights), linalg.Identity(n)
	linalg.Scale(o.penalty, gradient)
	linalg.Scale(o.penalty, hessian.Data)
	for _, c := range o.cases {
		mean, weighted := make([]float64, n), c.Features.Clone()
		for i, p := range Probabilities(weights, c.Features) {
			linalg.Scale(p, weighted.Row(i))
			linalg.Axpy(1, weighted.Row(i), mean)
			linalg.Axpy(p-c.Chosen[i], c.Features.Row(i), gradient)
		}
		linalg.Axpy(1, linalg.TMul(weighted, c.Features).Data, hessian.Data)
		for j, m := range mean {
			linalg.Axpy(-m, mean, hessian.Row(j))
		}
	}
	factor, err := linalg.Cholesky(ctx, hessian)
	if err != nil {
		return nil, err
	}
	step, err := factor.Solve(ctx, &linalg.Matrix{Rows: n, Cols: 1, Data: gradient})
	if err != nil {
		return nil, err
	}
	return step.Data, nil
}
