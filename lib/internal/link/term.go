package link

import (
	"context"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/registry"
	"github.com/termhood/termhood/internal/usercode"
	"github.com/termhood/termhood/lib/contes"
	"github.com/termhood/termhood/lib/internal/numeric/linalg"
	"github.com/termhood/termhood/lib/internal/word2vec"
)

// An Encoder is a way to give a term its vector, for the method contes.
type Encoder string

// An encoding gives a term's vector, or nil if it knows nothing of the term.
type encoding func(ctx context.Context, vectors *word2vec.Vectors, term string) ([]float64, error)

var encoders = registry.New[encoding]("encoder")

// meanEncoder is the paper's encoder.
const meanEncoder Encoder = "mean"

var (
	_ = encoders.Define(string(meanEncoder), func(_ context.Context, vectors *word2vec.Vectors, term string) ([]float64, error) {
		return contes.TermVector(term, vectors.Lookup), nil
	})
	_ = encoders.Define("whole", encodeWhole)
)

// Choices lists the encoders.
func (Encoder) Choices() []string { return encoders.Names() }

// IsOwn reports whether a user defined the encoder.
func (e Encoder) IsOwn() bool { return encoders.IsOwn(string(e)) }

// encodeWhole takes the vector that stands under the whole term, in lower case and
// with _ for each space. A term that has none is the mean of its words.
func encodeWhole(_ context.Context, vectors *word2vec.Vectors, term string) ([]float64, error) {
	if i, ok := vectors.Index(strings.Join(strings.Fields(strings.ToLower(term)), "_")); ok {
		return wordVector(vectors, i), nil
	}
	return contes.TermVector(term, vectors.Lookup), nil
}

// DefineEncoder makes a user's function an encoder.
func DefineEncoder(name string, encode func(term string) []float64) error {
	guard := &usercode.Guard{What: "the encoder " + name}
	return encoders.DefineOwn(name, func(ctx context.Context, _ *word2vec.Vectors, term string) (vector []float64, err error) {
		err = guard.Do(ctx, func() error { vector = slices.Clone(encode(term)); return nil })
		if err == nil && slices.ContainsFunc(vector, notFinite) {
			err = fault.Inputf("%s gives %q a value that is not a finite number", guard.What, term)
		}
		return vector, err
	})
}

// notFinite reports whether x is infinite or not a number.
func notFinite(x float64) bool { return x*0 != 0 }

// wordVector returns a copy of a word's vector in double precision.
func wordVector(vectors *word2vec.Vectors, word int) []float64 {
	v := make([]float64, vectors.Dim())
	for i, x := range vectors.Row(word) {
		v[i] = float64(x)
	}
	return v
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
