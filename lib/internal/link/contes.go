package link

import (
	"context"
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/contes"
	"github.com/termhood/termhood/lib/internal/numeric/linalg"
	"github.com/termhood/termhood/lib/internal/words"
)

// CONTES is the paper's method: it projects a term's vector into the concept
// space and takes the nearest concept by cosine.
const CONTES Method = "contes"

var _ = methods.Define(string(CONTES), method{fit: fitCONTES, vectors: true})

// A projector is the trained method contes.
type projector struct {
	*Model
	encode     encoding
	dim        int // of a term vector, or 0 before the first
	space      *Space
	projection *contes.Projection
}

func fitCONTES(ctx context.Context, m *Model, t Training, _ []query) (ranker, error) {
	if m.vectors == nil && !m.opts.Encoder.IsOwn() {
		return nil, fault.Inputf("the method contes needs word vectors: give it vectors, such as \"termhood embed\" trains")
	}
	space, err := m.opts.Space(ctx, m.ontology, t.Decomposition)
	if err != nil {
		return nil, err
	}
	r := &projector{Model: m, space: space, encode: encoders.Get(string(m.opts.Encoder))}
	examples := m.examples
	if m.opts.Labels || len(examples) == 0 {
		examples = slices.Concat(m.names(), examples)
	}

	// Each pair of a term and one of its concepts is a row of X and of Y.
	x := new(linalg.Matrix)
	var y []int
	for _, e := range examples {
		term, err := r.term(ctx, e.Text)
		if err != nil {
			return nil, err
		}
		for i := 0; i < len(e.Concepts) && term != nil; i++ {
			r.dim, x.Data, y = len(term), append(x.Data, term...), append(y, e.Concepts[i])
		}
	}
	if x.Rows, x.Cols = len(y), r.dim; x.Rows == 0 {
		return nil, fault.Inputf("no word of the %d training examples has a vector; train the vectors on text of this field", len(examples))
	}
	r.projection, err = contes.Fit(ctx, x.Gonum(), y, space.coordinates, space.Dim(), m.opts.Ridge)
	return r, err
}

// term returns the vector of a text, or nil if it has none.
func (r *projector) term(ctx context.Context, text string) ([]float64, error) {
	v, err := r.encode(ctx, r.vectors, text)
	switch {
	case err != nil || len(v) == 0:
		return nil, err
	case r.dim != 0 && len(v) != r.dim:
		return nil, fault.Inputf("the encoder %s gives %q %d numbers, and other terms %d", r.opts.Encoder, text, len(v), r.dim)
	case r.opts.Ridge > 0:
		unit(v)
	}
	return v, nil
}

// apply carries term vectors into the concept space. It reads nil as the zero vector.
func (r *projector) apply(terms [][]float64) *linalg.Matrix {
	x := linalg.New(max(len(terms), 1), r.dim)
	for i, term := range terms {
		copy(x.Row(i), term)
	}
	return &linalg.Matrix{Rows: x.Rows, Cols: r.space.Dim(), Data: r.projection.Apply(x.Gonum()).RawMatrix().Data}
}

// points returns each query's term vector, or nil, and as rows their points in the concept space.
func (r *projector) points(ctx context.Context, queries []query) (terms [][]float64, points *linalg.Matrix, err error) {
	terms = make([][]float64, len(queries))
	for i, q := range queries {
		if terms[i], err = r.term(ctx, q.text); err != nil {
			return nil, nil, err
		}
	}
	return terms, r.apply(terms), nil
}

func (r *projector) project(ctx context.Context, queries []query) (*Space, [][]float64, error) {
	terms, points, err := r.points(ctx, queries)
	for i, term := range terms {
		if term != nil {
			terms[i] = points.Row(i)
		}
	}
	return r.space, terms, err
}

func (r *projector) rank(ctx context.Context, queries []query, top int) ([]answer, error) {
	terms, points, err := r.points(ctx, queries)
	if err != nil {
		return nil, err
	}
	cosines, answers := r.space.cosines(points), make([]answer, len(queries))
	for i, term := range terms {
		if term != nil {
			answers[i] = answer{ranked: best(cosines.Row(i), r.allowed, top)}
		}
	}
	return answers, nil
}

// explain splits the cosine among the words and the intercept, as the projection is affine.
// Only the paper's encoder is a sum over words: for any other, the term is one piece.
func (r *projector) explain(ctx context.Context, queries []query, concept int) ([]Reason, error) {
	text := queries[0].text
	whole, err := r.term(ctx, text)
	if whole == nil {
		return nil, err
	}
	pieces := []string{text}
	if r.opts.Encoder == meanEncoder {
		pieces = words.Content(text)
	}

	reasons, terms, sum := []Reason{{Kind: "prior", Text: "intercept"}}, [][]float64{whole, nil}, make([]float64, r.dim)
	for _, piece := range pieces {
		v, err := r.encode(ctx, r.vectors, piece)
		if err != nil {
			return nil, err
		}
		if v != nil {
			reasons, terms = append(reasons, Reason{Kind: "word", Text: piece, Value: linalg.Norm(v)}), append(terms, v)
			linalg.Axpy(1, v, sum)
		}
	}

	points, target := r.apply(terms), unit(r.space.Vector(concept))
	part := func(i int) float64 { return ratio(linalg.Dot(points.Row(i), target), linalg.Norm(points.Row(0))) }
	share := ratio(linalg.Norm(whole), linalg.Norm(sum))
	reasons[0].Weight = part(1)
	for i := 1; i < len(reasons); i++ {
		reasons[i].Weight = share * (part(i+1) - part(1))
	}
	return reasons, nil
}

// Projection returns the projection of the method contes, or nil for any other method.
func (m *Model) Projection() *contes.Projection {
	if r, ok := m.ranker.(*projector); ok {
		return r.projection
	}
	return nil
}
