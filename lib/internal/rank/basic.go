package rank

import (
	"context"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/numeric/exact"
)

var _ = measures.Define("basic", definition{
	label:   "Basic",
	formula: "|t| · ln f(t) + 0.72 · e(t), where e(t) counts the candidates that contain t",
	score:   comboBasic{alpha: 0.72}.score,
})

var _ = measures.Define("combobasic", definition{
	label:   "ComboBasic",
	formula: "|t| · ln f(t) + 0.75 · e(t) + 0.1 · e′(t), where e(t) counts the candidates that contain t, and e′(t) those in t",
	score:   comboBasic{alpha: 0.75, beta: 0.1}.score,
})

// comboBasic is |t| · ln f(t) + α·e(t) + β·e′(t). With β = 0 it is Basic.
type comboBasic struct{ alpha, beta float64 }

func (b comboBasic) score(ctx context.Context, _ *Model, set *extract.Set) ([]float64, error) {
	index := set.Index()
	outer, inner := make([]float64, len(set.Candidates)), make([]float64, len(set.Candidates))
	for i := range set.Candidates {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, j := range index.Inner(i) {
			inner[i]++
			outer[j]++
		}
	}
	return each(set, func(i int, c *extract.Candidate) float64 {
		return float64(float64(c.Length)*exact.Log(float64(c.Frequency))) + float64(b.alpha*outer[i]) + float64(b.beta*inner[i])
	}), nil
}
