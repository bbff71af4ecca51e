package link

import (
	"math"

	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/numeric/linalg"
	"github.com/termhood/termhood/lib/internal/word2vec"
)

// TermVector is Equations 1 and 2: the mean of the vectors of a term's words,
// stop words aside. Words without a vector are skipped; if none has one, it is nil.
func TermVector(vectors *word2vec.Vectors, term string) []float64 {
	sum, n := make([]float64, vectors.Dim()), 0
	for _, word := range corpus.Words(term) {
		if v, ok := vectors.Lookup(word); ok {
			for i, x := range v {
				sum[i] += float64(x)
			}
			n++
		}
	}
	if n == 0 {
		return nil
	}
	linalg.Scale(1/float64(n), sum)
	return sum
}

// Cosine returns the cosine of two vectors, or 0 if either is zero.
func Cosine(a, b []float64) float64 {
	return ratio(linalg.Dot(a, b), math.Sqrt(linalg.Dot(a, a)*linalg.Dot(b, b)))
}

// ratio is a/b, with 0 for what has nothing to be a share of.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

// unit scales v to length 1, unless it is zero.
func unit(v []float64) []float64 {
	linalg.Scale(ratio(1, linalg.Norm(v)), v)
	return v
}
