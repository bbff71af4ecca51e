package link

import (
	"context"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/numeric/linalg"
)

// CONTES is the paper's method: it projects a term's vector into the concept
// space and takes the nearest concept by cosine.
const CONTES Method = "contes"

var _ = methods.Define(string(CONTES), method{fit: fitCONTES, vectors: true})

type contes struct {
	*Model
	space      *Space
	projection *projection
}

func fitCONTES(ctx context.Context, m *Model, t Training, _ []query) (ranker, error) {
	if m.vectors == nil {
		return nil, fault.Inputf("the method contes needs word vectors: give it vectors, such as \"termhood embed\" trains")
	}
	space, err := m.opts.Space(ctx, m.ontology, t.Decomposition)
	if err != nil {
		return nil, err
	}
	r := &contes{Model: m, space: space}
	examples := m.examples
	if m.opts.Labels || len(examples) == 0 {
		examples = append(m.names(), examples...)
	}
	x := &linalg.Matrix{Cols: m.vectors.Dim(), Data: make([]float64, 0, len(examples)*m.vectors.Dim())}
	var concepts []int
	for _, e := range examples {
		if term := r.term(e.Text); term != nil {
			for _, c := range e.Concepts {
				x.Rows, x.Data, concepts = x.Rows+1, append(x.Data, term...), append(concepts, c)
			}
		}
	}
	if x.Rows == 0 {
		return nil, fault.Inputf("no word of the %d training examples has a vector; train the vectors on text of this field", len(examples))
	}
	r.projection, err = fitProjection(ctx, x, concepts, space, m.opts.Ridge)
	return r, err
}

func (r *contes) term(text string) []float64 {
	v := TermVector(r.vectors, text)
	if v != nil && r.opts.Ridge > 0 {
		unit(v)
	}
	return v
}

func (r *contes) terms(queries []query) [][]float64 {
	terms := make([][]float64, len(queries))
	for i, q := range queries {
		terms[i] = r.term(q.text)
	}
	return terms
}

func (r *contes) project(_ context.Context, queries []query) (*Space, [][]float64, error) {
	terms := r.terms(queries)
	points := r.projection.apply(terms)
	for i, term := range terms {
		if term != nil {
			terms[i] = points.Row(i)
		}
	}
	return r.space, terms, nil
}

func (r *contes) rank(_ context.Context, queries []query, top int) ([]answer, error) {
	terms := r.terms(queries)
	cosines := r.space.cosines(r.projection.apply(terms))
	answers := make([]answer, len(queries))
	for i, term := range terms {
		if term != nil {
			answers[i] = answer{ranked: best(cosines.Row(i), r.allowed, top)}
		}
	}
	return answers, nil
}

// explain splits the cosine among the words and the intercept, as the projection is affine.
func (r *contes) explain(_ context.Context, queries []query, concept int) ([]Reason, error) {
	text := queries[0].text
	whole := r.term(text)
	if whole == nil {
		return nil, nil
	}
	reasons := []Reason{{Kind: "prior", Text: "intercept"}}
	terms := [][]float64{whole, make([]float64, len(whole))}
	for _, word := range corpus.Words(text) {
		if v := TermVector(r.vectors, word); v != nil {
			reasons, terms = append(reasons, Reason{Kind: "word", Text: word, Value: linalg.Norm(v)}), append(terms, v)
		}
	}
	points, target := r.projection.apply(terms), unit(r.space.Vector(concept))
	part := func(i int) float64 { return ratio(linalg.Dot(points.Row(i), target), linalg.Norm(points.Row(0))) }
	share := ratio(linalg.Norm(whole), linalg.Norm(TermVector(r.vectors, text))*float64(len(terms)-2))
	reasons[0].Weight = part(1)
	for i := 1; i < len(reasons); i++ {
		reasons[i].Weight = share * (part(i+1) - part(1))
	}
	return reasons, nil
}
