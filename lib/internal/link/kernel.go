package link

import (
	"context"

	"github.com/termhood/termhood/lib/internal/numeric/exact"
	"github.com/termhood/termhood/lib/internal/numeric/linalg"
)

// These were chosen by leaving out each training document in turn.
const (
	headWeight    = 0.25 // of the head's likeness, beside 1 for the whole phrase's
	sharpness     = 2
	ridgePenalty  = 0.2
	neighbourhood = 64 // entries in a query's regression
)

// leastKnown is the least cosine of characters at which a query with no known word is answered.
const leastKnown = 0.25

// A likeness is the four ways in which two phrases are compared, each from 0 to 1.
type likeness struct{ chars, headChars, meaning, headMeaning float64 }

// closeness turns the cosine of word vectors into a kernel that only near synonyms score high on.
func closeness(cosine float64) float64 { return exact.Exp(sharpness * (cosine - 1)) }

// kernelWeights returns the weight of each likeness, summing to 1.
func (mem *memory) kernelWeights() likeness {
	w := likeness{1, headWeight, 1, headWeight}
	if mem.words == nil {
		w.meaning, w.headMeaning = 0, 0
	} else if !mem.opts.has(partCharacters) {
		w.chars, w.headChars = 0, 0
	}
	if !mem.opts.has(partHeads) {
		w.headChars, w.headMeaning = 0, 0
	}
	sum := w.chars + w.headChars + w.meaning + w.headMeaning
	return likeness{w.chars / sum, w.headChars / sum, w.meaning / sum, w.headMeaning / sum}
}

func (l likeness) weighted(w likeness) float64 {
	return float64(l.chars*w.chars) + float64(l.headChars*w.headChars) + float64(l.meaning*w.meaning) + float64(l.headMeaning*w.headMeaning)
}

func (s *searcher) visibleUses(e int) int {
	n := 0
	for _, u := range s.entries[e].uses {
		if !u.hiddenFrom(s.query) {
			n++
		}
	}
	return n
}

// A neighbour is an entry near the query, and its coefficient in the regression.
type neighbour struct {
	entry  int
	weight float64
}

// regress is kernel ridge regression on the query's nearest entries alone, so
// that its cost does not grow with the ontology: the weights are (K + λI)⁻¹k.
// An entry with several uses counts as that many examples. The nearest comes first.
func (s *searcher) regress(ctx context.Context) ([]neighbour, error) {
	var entries []int
	k := &linalg.Matrix{Cols: 1}
	for _, near := range best(s.kernels.Values, s.kernels.Best(neighbourhood), neighbourhood) {
		if near.Score > 0 {
			entries, k.Rows, k.Data = append(entries, near.Concept), k.Rows+1, append(k.Data, near.Score)
		}
	}
	if len(entries) == 0 {
		return nil, nil
	}
	gram := s.gram(entries)
	for i, e := range entries {
		gram.Row(i)[i] += ridgePenalty / float64(s.visibleUses(e))
	}
	factor, err := linalg.Cholesky(ctx, gram)
	if err != nil {
		return nil, err
	}
	weights, err := factor.Solve(ctx, k)
	if err != nil {
		return nil, err
	}
	neighbours := make([]neighbour, len(entries))
	for i, e := range entries {
		neighbours[i] = neighbour{e, weights.Data[i]}
	}
	return neighbours, nil
}

// gram returns the kernel among some entries.
func (s *searcher) gram(entries []int) *linalg.Matrix {
	n := len(entries)
	cosines, headCosines := s.vectorCosines(entries)
	gram := linalg.New(n, n)
	for i, e := range entries {
		s.entryChars.SetText(e)
		s.entryHead.SetText(int(s.sketches[e].headGram))
		for j, other := range entries[:i+1] {
			l := likeness{chars: s.entryChars.Cosine(other), headChars: s.entryHead.Cosine(int(s.sketches[other].headGram))}
			if s.sketches[e].length > 0 && s.sketches[other].length > 0 {
				l.meaning = closeness(cosines.At(i, j))
			}
			if s.sketches[e].headWord >= 0 && s.sketches[other].headWord >= 0 {
				l.headMeaning = closeness(headCosines.At(i, j))
			}
			gram.Set(i, j, l.weighted(s.weights))
			gram.Set(j, i, gram.At(i, j))
		}
	}
	return gram
}

func (s *searcher) vectorCosines(entries []int) (whole, heads *linalg.Matrix) {
	if s.words == nil {
		return nil, nil
	}
	whole, heads = linalg.New(len(entries), s.words.Cols), linalg.New(len(entries), s.words.Cols)
	for i, e := range entries {
		unit(s.sumWords(e, whole.Row(i)))
		if w := s.sketches[e].headWord; w >= 0 {
			copy(heads.Row(i), s.words.Row(int(w)))
		}
	}
	return linalg.MulT(whole, whole), linalg.MulT(heads, heads)
}

// eachVote shares a neighbour's weight among the uses that the query may see.
func (s *searcher) eachVote(neighbours []neighbour, visit func(u use, weight float64)) {
	for _, n := range neighbours {
		share := n.weight / float64(s.visibleUses(n.entry))
		for _, u := range s.entries[n.entry].uses {
			if !u.hiddenFrom(s.query) {
				visit(u, share)
			}
		}
	}
}
