package contes

import (
	"math"

	"github.com/termhood/termhood/lib/internal/numeric/linalg"
	"github.com/termhood/termhood/lib/internal/words"
)

// TermVector is Equations 1 and 2: the mean of the vectors of a term's words, stop
// words aside. The function lookup gives the vector of a word in lower case. Words
// that have no vector are skipped, and if none has one, the result is nil.
func TermVector(term string, lookup func(word string) (vector []float32, ok bool)) []float64 {
	var sum []float64
	known := 0
	for _, word := range words.Content(term) {
		vector, ok := lookup(word)
		if !ok {
			continue
		}
		if known++; known == 1 {
			sum = make([]float64, len(vector))
		}
		for i, x := range vector {
			sum[i] += float64(x)
		}
	}
	if known > 0 {
		linalg.Scale(1/float64(known), sum)
	}
	return sum
}

// Cosine returns the cosine of the angle between two vectors of one length, or 0 if
// either is zero. It is how the paper compares terms and concepts.
func Cosine(a, b []float64) float64 {
	lengths := math.Sqrt(linalg.Dot(a, a) * linalg.Dot(b, b))
	if lengths == 0 {
		return 0
	}
	return linalg.Dot(a, b) / lengths
}
