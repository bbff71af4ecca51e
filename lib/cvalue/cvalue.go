package cvalue

import "github.com/termhood/termhood/lib/internal/numeric/exact"

// CValue returns the C-value of Frantzi et al. (1997), as the slide "Metrics for
// ranking extracted terms" gives it. It takes a term's length and frequency, and
// the frequencies of its parents, of which there are P(T_t):
//
//	log2(|t|+1) · f(t)                            if t has no parent
//	log2(|t|+1) · (f(t) − 1/P(T_t) · Σ f(t′))     otherwise
func CValue(length, frequency int, parents []int) float64 {
	nested := 0.0
	if len(parents) > 0 {
		nested = Norm(parents, 1) / float64(len(parents))
	}
	return float64(exact.Log2(float64(length+1)) * (float64(frequency) - nested))
}

// LengthWeight returns log2((|t|+1) / |t|^α), the first factor on the slide
// "Parametrised C-Value: C-Value*". The higher α is, the more it favours short
// terms. For α > 1 it is negative on long terms, and the talk does not clamp it.
func LengthWeight(length int, alpha float64) float64 {
	return exact.Log2(float64(length+1)) - float64(alpha*exact.Log2(float64(length)))
}

// Norm returns (Σ f(t′)^β)^(1/β), the β-norm of the parents' frequencies on the
// slide "Parametrised C-Value: C-Value*". It is their sum for β = 1, and tends to
// the greatest of them as β grows. It is 0 if there are none. β must be positive.
func Norm(parents []int, beta float64) float64 {
	if len(parents) == 1 {
		return float64(parents[0])
	}
	sum := 0.0
	for _, f := range parents {
		sum += exact.Pow(float64(f), beta)
	}
	return exact.Pow(sum, 1/beta)
}

// Star returns C-Value*, from the slide "Parametrised C-Value: C-Value*". It takes
// a term's role, which selects α, β and c, its length and frequency, and the
// frequencies of its parents:
//
//	log2((|t|+1) / |t|^α) · (f(t) − c · (Σ f(t′)^β)^(1/β))
func Star(p Parameters, role Role, length, frequency int, parents []int) float64 {
	alpha, beta, c := p.For(role)
	return float64(LengthWeight(length, alpha) * (float64(frequency) - float64(c*Norm(parents, beta))))
}

// M1 returns C-Value* with α = β = c = 1, the first model on the slide
// "Experiments". It is the one that needs no training, and a term's role makes
// no difference to it:
//
//	log2((|t|+1) / |t|) · (f(t) − Σ f(t′))
func M1(length, frequency int, parents []int) float64 {
	return Star(Uniform(1, 1, 1), Head, length, frequency, parents)
}

// A Role is the place that a term has in longer terms.
type Role uint8

// The three roles of the slide "Parametrised C-Value: C-Value*". The talk leaves
// open the term that is a head in one place and a modifier in another, and we
// count it as a modifier.
const (
	Root     Role = iota // The term is nested in no other.
	Head                 // It says what kind of thing a longer term is, as "cell" does in "T cell".
	Modifier             // It says which one, as "T" does.
)

// String returns "root", "head" or "modifier".
func (r Role) String() string { return [...]string{"root", "head", "modifier"}[r] }

// Parameters are the seven parameters of C-Value*. The letters R, H and M stand
// for the role of the terms to which each applies.
type Parameters struct {
	// α weighs a term's length: the higher it is, the more short terms are preferred.
	AlphaR float64 `json:"alpha_r"`
	AlphaH float64 `json:"alpha_h"`
	AlphaM float64 `json:"alpha_m"`
	// β chooses the norm that sums the frequencies of a term's parents.
	BetaH float64 `json:"beta_h"`
	BetaM float64 `json:"beta_m"`
	// c weighs the penalty for having parents.
	CH float64 `json:"c_h"`
	CM float64 `json:"c_m"`
}

// Uniform returns the parameters that treat all three roles alike.
func Uniform(alpha, beta, c float64) Parameters {
	return Parameters{alpha, alpha, alpha, beta, beta, c, c}
}

// For returns the parameters that apply to a role. A root has no parents, so its c is 0.
func (p Parameters) For(role Role) (alpha, beta, c float64) {
	switch role {
	case Head:
		return p.AlphaH, p.BetaH, p.CH
	case Modifier:
		return p.AlphaM, p.BetaM, p.CM
	}
	return p.AlphaR, 1, 0
}
