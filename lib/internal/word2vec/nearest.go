package word2vec

import (
	"cmp"
	"slices"

	"github.com/termhood/termhood/lib/internal/numeric/linalg"
)

// A Neighbour is a word with the cosine between its vector and another's.
type Neighbour struct {
	Word   string
	Cosine float64
}

// Nearest returns up to n other words by falling cosine with word i, ties in
// the order of their ids. A vector of zeros has the cosine 0.
func (v *Vectors) Nearest(i, n int) []Neighbour {
	x, y := v.unit(make([]float64, v.dim), i), make([]float64, v.dim)
	all := make([]Neighbour, 0, v.Len())
	for j, word := range v.words {
		if j != i {
			all = append(all, Neighbour{word, linalg.Dot(x, v.unit(y, j))})
		}
	}
	slices.SortStableFunc(all, func(a, b Neighbour) int { return cmp.Compare(b.Cosine, a.Cosine) })
	return slices.Clone(all[:max(0, min(n, len(all)))])
}

// unit sets x to word i's vector at length 1.
func (v *Vectors) unit(x []float64, i int) []float64 {
	for k, value := range v.Row(i) {
		x[k] = float64(value)
	}
	if length := linalg.Norm(x); length > 0 {
		linalg.Scale(1/length, x)
	}
	return x
}
