package pipeline

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/contes"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/ontology"
	"github.com/termhood/termhood/lib/tabular"
)

// SpaceOptions describe a concept space. The zero value is the paper's, unreduced.
type SpaceOptions = link.SpaceOptions

// A ConceptSpace gives each concept of an ontology a vector: the paper's VSO.
type ConceptSpace struct {
	ontology *Ontology
	space    *link.Space
	tied     bool
}

// EmbedConcepts makes the concept vectors of Equations 3 and 4, and reduces them if asked to.
func EmbedConcepts(ctx context.Context, ontology *Ontology, opts SpaceOptions) (*ConceptSpace, error) {
	if err := needs(ontology); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	d, err := decomposeOntology(ctx, ontology, opts)
	if err != nil {
		return nil, err
	}
	space, err := opts.Space(ctx, ontology.graph, d)
	if err != nil {
		return nil, err
	}
	return &ConceptSpace{ontology, space, d != nil && d.Tied(opts.ConceptDim)}, nil
}

// decomposeOntology returns what serves every dimension of a reduction, or nil for no reduction.
func decomposeOntology(ctx context.Context, ontology *Ontology, opts SpaceOptions) (*link.Decomposition, error) {
	if opts.Reduction == link.Unreduced {
		return nil, nil
	}
	opts.ConceptDim = 0
	return stored(ctx, recipe("decomposeOntology", opts, ontology.id), func() (*link.Decomposition, error) {
		return link.Decompose(ctx, ontology.graph, opts.Decay, opts.Reduction)
	})
}

// Table has one row: the numbers of concepts and of dimensions; most_ancestors, the
// most that any concept has, itself included; and tied, which is 1 if the reduction cuts through equal eigenvalues.
func (s *ConceptSpace) Table() *tabular.Table {
	most := 0
	for c := range s.ontology.graph.Len() {
		most = max(most, len(s.ontology.graph.Ancestors(c)))
	}
	return titled("Concept space", tabular.FromRecords(records.ConceptSpace{
		Concepts: s.ontology.graph.Len(), Dimensions: s.space.Dim(), MostAncestors: most, Tied: s.tied,
	}))
}

// MIMEBundle shows the space's size in a notebook.
func (s *ConceptSpace) MIMEBundle() (map[string][]byte, error) { return s.Table().MIMEBundle() }

// findConcept finds a concept by its id or else, in any letter case, by its label or a synonym.
func (o *Ontology) findConcept(name string) (int, error) {
	if c, ok := o.graph.Index(name); ok {
		return c, nil
	}
	same := func(text string) bool { return strings.EqualFold(text, strings.TrimSpace(name)) }
	labels, bySynonym := make([]string, o.graph.Len()), -1
	for c := range labels {
		concept := o.graph.Concept(c)
		if labels[c] = concept.Label; same(concept.Label) {
			return c, nil
		}
		if bySynonym < 0 && slices.ContainsFunc(concept.Synonyms, func(s ontology.Name) bool { return same(s.Text) }) {
			bySynonym = c
		}
	}
	if bySynonym < 0 {
		return 0, fault.Inputf("the ontology has no concept %q; %s", name, fault.Suggest(name, labels))
	}
	return bySynonym, nil
}

func (o *Ontology) conceptCells(c int) []tabular.Cell {
	concept := o.graph.Concept(c)
	return []tabular.Cell{tabular.Text(concept.ID), tabular.Text(concept.Label)}
}

// ConceptVector has a row for each axis on which a concept, given by its id or
// label, is not 0: the axis's concept and label, and the value. That is Equation 4.
func ConceptVector(ontology *Ontology, concept string) (*tabular.Table, error) {
	if err := needs(ontology); err != nil {
		return nil, err
	}
	c, err := ontology.findConcept(concept)
	if err != nil {
		return nil, err
	}
	t := tabular.New("concept", "label", "value")
	for _, x := range contes.ConceptVector(ontology.graph, c, 1) {
		t.Add(append(ontology.conceptCells(x.Axis), tabular.Number(x.Value))...)
	}
	return t, nil
}

// WangSimilarity returns the similarity by which predictions are scored, of two concepts given by id or label.
func WangSimilarity(ontology *Ontology, a, b string) (float64, error) {
	if err := needs(ontology); err != nil {
		return 0, err
	}
	first, err := ontology.findConcept(a)
	if err != nil {
		return 0, err
	}
	second, err := ontology.findConcept(b)
	if err != nil {
		return 0, err
	}
	return link.Wang(ontology.graph, first, second), nil
}

// NearestOptions say which neighbours to list.
type NearestOptions struct {
	// How many of the nearest to list.
	Top int `key:"top" default:"10" min:"1"`
	// Others to list as well, however far they are.
	Also []string `key:"also"`
}

// NearestConcepts lists a concept, given by its id or label, and then the nearest
// to it by cosine, as in Tables 3, 9 and 10: rank (from 0), concept, label, similarity and wang.
func NearestConcepts(s *ConceptSpace, concept string, opts NearestOptions) (*tabular.Table, error) {
	if err := needs(s); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	o := s.ontology
	concepts := make([]int, len(opts.Also)+1)
	for i, name := range append([]string{concept}, opts.Also...) {
		if concepts[i], err = o.findConcept(name); err != nil {
			return nil, err
		}
	}
	var rows []records.NearConcept
	for rank, near := range s.space.Nearest(concepts[0]) {
		if rank <= opts.Top || slices.Contains(concepts, near.Concept) {
			c, wang := o.graph.Concept(near.Concept), link.Wang(o.graph, concepts[0], near.Concept)
			rows = append(rows, records.NearConcept{Rank: rank, Concept: c.ID, Label: c.Label, Similarity: near.Score, Wang: wang})
		}
	}
	return tabular.FromRecords(rows...), nil
}

// MeasureFidelity has one row that says how well a space keeps the ontology's Wang
// similarities: correlation, neighbours and distinct, as [link.Fidelity] defines them.
func MeasureFidelity(ctx context.Context, s *ConceptSpace) (*tabular.Table, error) {
	if err := needs(s); err != nil {
		return nil, err
	}
	f, err := s.space.Fidelity(ctx, s.ontology.graph)
	if err != nil {
		return nil, err
	}
	return tabular.FromRecords(records.Fidelity{Correlation: f.Correlation, Neighbours: f.Neighbours, Distinct: f.Distinct}), nil
}

// PlaceOptions say how much to show around a concept.
type PlaceOptions struct {
	// How many of its siblings, and of each one's children and of its own, to show at most.
	Branches int `key:"branches" default:"6" min:"1"`
}

// A Taxonomy is a part of an ontology around one concept.
type Taxonomy struct {
	ontology *Ontology
	focus    int
	shown    map[int]bool
}

// PlaceConcept finds the place of a concept, given by its id or label: its ancestors,
// its children, and its siblings with theirs, as in Figures 3 and 6.
func PlaceConcept(ontology *Ontology, concept string, opts PlaceOptions) (*Taxonomy, error) {
	if err := needs(ontology); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	focus, err := ontology.findConcept(concept)
	if err != nil {
		return nil, err
	}
	t, graph := &Taxonomy{ontology, focus, map[int]bool{}}, ontology.graph
	for _, a := range graph.Ancestors(focus) {
		t.shown[a.Index] = true
	}
	var siblings []int
	for _, parent := range graph.Parents(focus) {
		siblings = append(siblings, graph.Children(parent)...)
	}
	slices.Sort(siblings)
	siblings = slices.DeleteFunc(slices.Compact(siblings), func(c int) bool { return t.shown[c] })
	few := func(concepts []int) []int { return concepts[:min(len(concepts), opts.Branches)] }
	for _, c := range append([]int{focus}, few(siblings)...) {
		t.shown[c] = true
		for _, child := range few(graph.Children(c)) {
			t.shown[child] = true
		}
	}
	return t, nil
}

// Table has a row for each is_a link among the concepts shown: concept, label,
// parent, and focus, which is 1 for the concept asked about. A root has one row, with no parent.
func (t *Taxonomy) Table() *tabular.Table {
	var rows []records.Link
	graph := t.ontology.graph
	for _, c := range slices.Sorted(maps.Keys(t.shown)) {
		row := records.Link{Concept: graph.Concept(c).ID, Label: graph.Concept(c).Label, Focus: c == t.focus}
		if len(graph.Parents(c)) == 0 {
			rows = append(rows, row)
		}
		for _, parent := range graph.Parents(c) {
			if t.shown[parent] {
				row.Parent = new(graph.Concept(parent).ID)
				rows = append(rows, row)
			}
		}
	}
	return tabular.FromRecords(rows...)
}

// MIMEBundle shows the links in a notebook.
func (t *Taxonomy) MIMEBundle() (map[string][]byte, error) { return t.Table().MIMEBundle() }
