package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/contes"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/tabular"
)

// TermVector returns a term's vector by Equation 1: the mean of its words' vectors.
func TermVector(ctx context.Context, vectors *Vectors, term string) ([]float64, error) {
	if err := needs(vectors); err != nil {
		return nil, err
	}
	words, err := vectors.load(ctx)
	if err != nil {
		return nil, err
	}
	v := contes.TermVector(term, words.Lookup)
	if v == nil {
		return nil, fault.Inputf("no word of %q has a vector", term)
	}
	return v, nil
}

// NearestTerms lists the mentions whose term vectors are nearest to a term's by
// cosine, as in Tables 5 to 8: rank (from 1), term and similarity. Mentions that
// differ only in letter case are listed once, and the term itself is not.
func NearestTerms(ctx context.Context, vectors *Vectors, among *Mentions, term string, opts NearestOptions) (*tabular.Table, error) {
	if err := needs(vectors, among); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	target, err := TermVector(ctx, vectors, term)
	if err != nil {
		return nil, err
	}
	words, err := vectors.load(ctx)
	if err != nil {
		return nil, err
	}
	texts := slices.Clone(opts.Also)
	for _, m := range among.list {
		texts = append(texts, m.Text)
	}
	cosines, spelled := map[string]float64{}, map[string]bool{strings.ToLower(term): true}
	for i, text := range texts {
		if folded := strings.ToLower(text); i < len(opts.Also) || !spelled[folded] {
			if spelled[folded] = true; ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if v := contes.TermVector(text, words.Lookup); v != nil {
				cosines[text] = contes.Cosine(target, v)
			}
		}
	}
	var rows []records.NearTerm
	nearer := func(a, b string) int { return cmp.Or(cmp.Compare(cosines[b], cosines[a]), cmp.Compare(a, b)) }
	for i, text := range slices.SortedFunc(maps.Keys(cosines), nearer) {
		if i < opts.Top || slices.Contains(opts.Also, text) {
			rows = append(rows, records.NearTerm{Rank: i + 1, Term: text, Similarity: cosines[text]})
		}
	}
	return tabular.FromRecords(rows...), nil
}

// ExplainOptions say what [ExplainMention] explains.
type ExplainOptions struct {
	// The id or label of the concept to explain; by default, the one predicted.
	Concept string `key:"concept"`
	// The most reasons of each kind.
	Top int `key:"top" default:"8" min:"1"`
}

// ExplainMention says why a phrase gets its concept. Each row is a reason, with the
// columns kind, text, value and weight that [link.Reason] describes.
func ExplainMention(ctx context.Context, n *Normalizer, phrase string, opts ExplainOptions) (*tabular.Table, error) {
	if err := needs(n); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	t := tabular.New("kind", "text", "value", "weight")
	p, err := NormalizeText(ctx, n, phrase, NormalizeOptions{})
	if err != nil {
		return nil, err
	}
	if p.list[0].unknown {
		t.Title = fmt.Sprintf("Nothing is known of %q", phrase)
		return t, nil
	}
	concept, err := n.ontology.findConcept(cmp.Or(opts.Concept, p.list[0].concepts[0]))
	if err != nil {
		return nil, err
	}
	model, err := n.load(ctx)
	if err != nil {
		return nil, err
	}
	reasons, err := model.Explain(progress.With(ctx, nil), NewMentions(phrase).forModel(), concept)
	if err != nil {
		return nil, err
	}
	c, shown := n.ontology.graph.Concept(concept), map[string]int{}
	t.Title = fmt.Sprintf("%q as %s (%s)", phrase, c.Label, c.ID)
	for _, r := range reasons {
		if shown[r.Kind]++; shown[r.Kind] <= opts.Top {
			t.Add(tabular.Text(r.Kind), tabular.Text(r.Text), tabular.Number(r.Value), tabular.Number(r.Weight))
		}
	}
	return t, nil
}

// MapOptions say how much a [ConceptMap] shows.
type MapOptions struct {
	// How many distinct mentions to place, from the first on.
	Top int `key:"top" default:"25" min:"1" max:"1000"`
}

// A ConceptMap places terms and their concepts on a plane, as in the paper's Figure 5.
type ConceptMap struct{ rows [][]tabular.Cell }

// MapConcepts projects mentions into the normalizer's concept space, and lays
// them and their predicted concepts on the plane that keeps their cosines best.
func MapConcepts(ctx context.Context, n *Normalizer, mentions *Mentions, opts MapOptions) (*ConceptMap, error) {
	if err := needs(n, mentions); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	var phrases []string
	for _, m := range mentions.list {
		if len(phrases) < opts.Top && !slices.ContainsFunc(phrases, func(p string) bool { return strings.EqualFold(p, m.Text) }) {
			phrases = append(phrases, m.Text)
		}
	}
	rows, points, err := n.mapPoints(progress.With(ctx, nil), NewMentions(phrases...))
	if err != nil {
		return nil, err
	}
	plane, err := link.Plane(ctx, points)
	if err != nil {
		return nil, err
	}
	for i, at := range plane {
		rows[i] = append(rows[i], tabular.Number(at[0]), tabular.Number(at[1]))
	}
	return &ConceptMap{rows}, nil
}

// mapPoints returns the start of a row, and a point of the concept space, for each known mention and its concept.
func (n *Normalizer) mapPoints(ctx context.Context, mentions *Mentions) (rows [][]tabular.Cell, points [][]float64, err error) {
	model, err := n.load(ctx)
	if err != nil {
		return nil, nil, err
	}
	space, projected, err := model.Project(ctx, mentions.forModel())
	if err != nil {
		return nil, nil, err
	}
	predictions, err := model.Predict(ctx, mentions.forModel(), NormalizeOptions{})
	if err != nil {
		return nil, nil, err
	}
	placed := map[int]bool{}
	for i, p := range predictions {
		if p.Unknown {
			continue
		}
		c := p.Concepts[0].Concept
		concept := n.ontology.graph.Concept(c)
		if !placed[c] {
			placed[c], points = true, append(points, space.Vector(c))
			rows = append(rows, []tabular.Cell{tabular.Text("concept"), tabular.Text(concept.Label), tabular.Text(concept.ID)})
		}
		points = append(points, projected[i])
		rows = append(rows, []tabular.Cell{tabular.Text("term"), tabular.Text(mentions.list[i].Text), tabular.Text(concept.ID)})
	}
	return rows, points, nil
}

// Table has a row for each point: kind (term or concept), text, concept (for a term, the one predicted), x and y.
func (m *ConceptMap) Table() *tabular.Table {
	t := tabular.New("kind", "text", "concept", "x", "y")
	for _, row := range m.rows {
		t.Add(row...)
	}
	return t
}

// MIMEBundle shows the points in a notebook.
func (m *ConceptMap) MIMEBundle() (map[string][]byte, error) { return m.Table().MIMEBundle() }
