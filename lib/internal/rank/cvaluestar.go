package rank

import (
	"context"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/cvalue"
	"github.com/termhood/termhood/lib/internal/extract"
)

// checkParameters refuses the values for which a score could overflow.
func checkParameters(p cvalue.Parameters) error {
	within := func(x, low, high float64) bool { return low <= x && x <= high }
	for _, role := range []cvalue.Role{cvalue.Root, cvalue.Head, cvalue.Modifier} {
		if alpha, beta, c := p.For(role); !within(alpha, -100, 100) || !within(beta, 0.1, 20) || !within(c, -100, 100) {
			return fault.Inputf("%s terms have α = %g, β = %g and c = %g: β must lie between 0.1 and 20, and α and c between -100 and 100", role, alpha, beta, c)
		}
	}
	return nil
}

// The configurations of the slide "Experiments". Each gives, for α_R, α_H, α_M,
// β_H, β_M, c_H and c_M in turn, the gene that holds it; parameters that share a
// gene are equal.
var (
	_ = configure("m1", "M1", "α = β = c = 1", genome{one, one, one, one, one, one, one})
	_ = configure("m_bc", "Mβc", "α = 1, βH = βM, cH = cM", genome{one, one, one, 0, 0, 1, 1})
	_ = configure("m_a3c", "Mα³c", "αR, αH, αM, β = 1, cH = cM", genome{0, 1, 2, one, one, 3, 3})
	_ = configure("m_a3b", "Mα³β", "αR, αH, αM, βH = βM, c = 1", genome{0, 1, 2, 3, 3, one, one})
	_ = configure("m_abc", "Mαβc", "αR = αH = αM, βH = βM, cH = cM", genome{0, 0, 0, 1, 1, 2, 2})
	_ = configure("m_a3bc", "Mα³βc", "αR, αH, αM, βH = βM, cH = cM", genome{0, 1, 2, 3, 3, 4, 4})
	_ = configure("m_a3b2c2", "Mα³β²c²", "αR, αH, αM, βH, βM, cH, cM", genome{0, 1, 2, 3, 4, 5, 6})
)

// configure registers one configuration of C-Value* as a measure.
func configure(name Measure, label, constraints string, g genome) bool {
	return measures.Define(string(name), definition{
		label:     label,
		formula:   "log2((|t|+1) / |t|^α) · (f(t) − c · (Σ f(t′)^β)^(1/β)), with " + constraints,
		needsGold: len(g.bounds()) > 0,
		prepare:   g.fit,
		complete:  func(m *Model) bool { return m.Parameters != nil && checkParameters(*m.Parameters) == nil },
		score:     cValueStars,
	})
}

// WithParameters returns a model of C-Value* with all seven parameters given.
func WithParameters(p cvalue.Parameters) (*Model, error) {
	return &Model{Measure: "m_a3b2c2", Parameters: &p}, checkParameters(p)
}

// cValueStars returns the C-Value* of each candidate, under the model's parameters.
func cValueStars(_ context.Context, m *Model, set *extract.Set) ([]float64, error) {
	var parents []int
	return each(set, func(_ int, c *extract.Candidate) float64 {
		parents = appendParentFrequencies(parents[:0], set, c)
		return cvalue.Star(*m.Parameters, cvalue.Role(c.Role), c.Length, c.Frequency, parents)
	}), nil
}
