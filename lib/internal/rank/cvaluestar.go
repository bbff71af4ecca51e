package rank

import (
	"context"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/numeric/exact"
)

// Parameters are those of C-Value*, for root, head and modifier terms.
type Parameters struct {
	// α weighs a term's length: the higher, the more short terms are preferred.
	AlphaR float64 `json:"alpha_r"`
	AlphaH float64 `json:"alpha_h"`
	AlphaM float64 `json:"alpha_m"`
	// β is the norm that sums the frequencies of the terms that include it.
	BetaH float64 `json:"beta_h"`
	BetaM float64 `json:"beta_m"`
	// c weighs the penalty for being included.
	CH float64 `json:"c_h"`
	CM float64 `json:"c_m"`
}

// Uniform returns the parameters that treat all three roles alike.
// Uniform(1, 1, 1) is the talk's M1.
func Uniform(alpha, beta, c float64) Parameters {
	return Parameters{alpha, alpha, alpha, beta, beta, c, c}
}

// For returns the parameters that apply to a role. A root has no penalty.
func (p Parameters) For(role extract.Role) (alpha, beta, c float64) {
	switch role {
	case extract.Head:
		return p.AlphaH, p.BetaH, p.CH
	case extract.Modifier:
		return p.AlphaM, p.BetaM, p.CM
	}
	return p.AlphaR, 1, 0
}

// check refuses the values for which a score could overflow.
func (p Parameters) check() error {
	within := func(x, low, high float64) bool { return low <= x && x <= high }
	for _, role := range []extract.Role{extract.Root, extract.Head, extract.Modifier} {
		if alpha, beta, c := p.For(role); !within(alpha, -100, 100) || !within(beta, 0.1, 20) || !within(c, -100, 100) {
			return fault.Inputf("%s terms have α = %g, β = %g and c = %g: β must lie between 0.1 and 20, and α and c between -100 and 100", role, alpha, beta, c)
		}
	}
	return nil
}

// LengthWeight is log2((|t|+1) / |t|^α), from the slide "Parametrised C-Value:
// C-Value*". For α > 1 it turns negative on long terms; the talk does not clamp it.
func LengthWeight(length int, alpha float64) float64 {
	return exact.Log2(float64(length+1)) - float64(alpha*exact.Log2(float64(length)))
}

// Norm is the β-norm (Σ f(t′)^β)^(1/β) of the same slide.
func Norm(frequencies []int, beta float64) float64 {
	if len(frequencies) == 1 {
		return float64(frequencies[0])
	}
	sum := 0.0
	for _, f := range frequencies {
		sum += exact.Pow(float64(f), beta)
	}
	return exact.Pow(sum, 1/beta)
}

// CValueStar is the talk's C-Value* of a term t with the given role, length and
// frequency, and the frequencies of the terms T_t that include it:
//
//	log2((|t|+1) / |t|^α) · (f(t) − c · (Σ f(t′)^β)^(1/β))
func CValueStar(p Parameters, role extract.Role, length, frequency int, parents []int) float64 {
	alpha, beta, c := p.For(role)
	return float64(LengthWeight(length, alpha) * (float64(frequency) - float64(c*Norm(parents, beta))))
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

func configure(name Measure, label, constraints string, g genome) bool {
	return register(name, definition{
		label:     label,
		formula:   "log2((|t|+1) / |t|^α) · (f(t) − c · (Σ f(t′)^β)^(1/β)), with " + constraints,
		needsGold: len(g.bounds()) > 0,
		prepare:   g.fit,
		complete:  func(m *Model) bool { return m.Parameters != nil && m.Parameters.check() == nil },
		score:     cValueStars,
	})
}

// WithParameters returns a model of C-Value* with all seven parameters given.
func WithParameters(p Parameters) (*Model, error) {
	return &Model{Measure: "m_a3b2c2", Parameters: &p}, p.check()
}

func cValueStars(_ context.Context, m *Model, set *extract.Set) ([]float64, error) {
	var parents []int
	return each(set, func(_ int, c *extract.Candidate) float64 {
		parents = appendParentFrequencies(parents[:0], set, c)
		return CValueStar(*m.Parameters, c.Role, c.Length, c.Frequency, parents)
	}), nil
}
