package word2vec

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Vectors gives each word of a vocabulary a vector. It does not change once made.
type Vectors struct {
	vocabulary
	index map[string]int32
	dim   int
	data  []float32
}

// New returns the vectors that data holds, one word's after another. It keeps both slices.
func New(words []string, dim int, data []float32) (*Vectors, error) {
	return newVectors(vocabulary{words, make([]uint64, len(words))}, dim, data)
}

func newVectors(words vocabulary, dim int, data []float32) (*Vectors, error) {
	if dim < 1 || len(data)%dim != 0 || len(data)/dim != words.Len() {
		return nil, fmt.Errorf("%d values are not %d vectors of %d dimensions", len(data), words.Len(), dim)
	}
	if i := slices.IndexFunc(data, notFinite); i >= 0 {
		return nil, fmt.Errorf("the vector of %q holds %v", words.Word(i/dim), data[i])
	}
	v := &Vectors{vocabulary: words, index: make(map[string]int32, words.Len()), dim: dim, data: data}
	for i, word := range words.words {
		if v.index[word] = int32(i); len(v.index) <= i {
			return nil, fmt.Errorf("%q has two vectors", word)
		}
	}
	for i, word := range words.words {
		if lower := strings.ToLower(word); lower != word {
			if _, taken := v.index[lower]; !taken {
				v.index[lower] = int32(i)
			}
		}
	}
	return v, nil
}

func notFinite(x float32) bool {
	const exponent = 0xff << 23
	return math.Float32bits(x)&exponent == exponent
}

// Dim returns the number of dimensions.
func (v *Vectors) Dim() int { return v.dim }

// Index returns a word's id. A word in lower case that the vocabulary lacks
// gets that of its first form with capitals.
func (v *Vectors) Index(word string) (i int, ok bool) {
	id, ok := v.index[word]
	return int(id), ok
}

// Row returns the vector of word i, which the caller must not change.
func (v *Vectors) Row(i int) []float32 { return v.data[i*v.dim:][:v.dim:v.dim] }

// Lookup returns a word's vector, which the caller must not change.
func (v *Vectors) Lookup(word string) (vector []float32, ok bool) {
	i, ok := v.Index(word)
	if !ok {
		return nil, false
	}
	return v.Row(i), true
}

// MarshalBinary encodes the vectors with their words' counts.
func (v *Vectors) MarshalBinary() ([]byte, error) { return encode(v.vocabulary, v.dim, v.data), nil }

// UnmarshalBinary decodes what MarshalBinary wrote.
func (v *Vectors) UnmarshalBinary(data []byte) error {
	words, dim, values, err := decode(data)
	if err != nil {
		return err
	}
	decoded, err := newVectors(words, dim, values)
	if err == nil {
		*v = *decoded
	}
	return err
}
