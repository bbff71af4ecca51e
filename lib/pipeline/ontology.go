package pipeline

import (
	"cmp"
	"context"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/internal/formats/ontologies"
	"github.com/termhood/termhood/lib/internal/load"
	"github.com/termhood/termhood/lib/ontology"
	"github.com/termhood/termhood/lib/tabular"
)

// An Ontology is concepts and their is_a links, with the root under which to predict.
type Ontology struct {
	id    store.Recipe
	from  origin
	graph *ontology.Ontology
	root  int // -1 if every concept may be predicted
}

// LoadOntology reads a dataset's ontology, a file in OBO, OWL, OBO Graphs or SKOS, or a
// table of ids, labels, parents and synonyms. Several sources make one ontology.
func LoadOntology(ctx context.Context, sources ...string) (*Ontology, error) {
	return LoadOntologyWith(ctx, ReadOptions{}, sources...)
}

// LoadOntologyWith is [LoadOntology] with a root, another encoding or other headers.
func LoadOntologyWith(ctx context.Context, opts ReadOptions, sources ...string) (*Ontology, error) {
	opts, from, err := startReading(ctx, opts, sources...)
	if err != nil {
		return nil, err
	}
	graph, err := load.Ontology(ctx, opts.FileOptions, opts.Language, sources...)
	if err != nil {
		return nil, err
	}
	// A dataset's own root would hide the concepts of any other source.
	if info, ok := load.Lookup(sources[0]); ok && len(sources) == 1 {
		opts.Root = cmp.Or(opts.Root, load.Root(sources[0], cmp.Or(opts.Type, info.Type)))
	}
	opts.Type = ""
	return rootedOntology(recipe("LoadOntologyWith", opts, from.content), from, graph, opts.Root)
}

// ParseOntology reads an ontology from the text of an OBO file or of a table, such as
//
//	id,label,parents
//	0,habitat,
//	1,soil,0
//
// The root may be empty.
func ParseOntology(ctx context.Context, text, root string) (*Ontology, error) {
	var draft ontologies.Draft
	if err := draft.Parse(ctx, "the ontology's text", text); err != nil {
		return nil, err
	}
	graph, err := draft.Build(ctx)
	if err != nil {
		return nil, err
	}
	return rootedOntology(recipe("ParseOntology", []string{text, root}), origin{}, graph, root)
}

func rootedOntology(id store.Recipe, from origin, graph *ontology.Ontology, root string) (*Ontology, error) {
	if root == "" {
		return &Ontology{id, from, graph, -1}, nil
	}
	i, ok := graph.Index(root)
	if !ok {
		example := graph.Concept(graph.Roots()[0])
		return nil, fault.Inputf("the root %q is not the id of a concept in the ontology, as %s (%s) is", root, example.ID, example.Label)
	}
	return &Ontology{id, from, graph, i}, nil
}

// Graph returns the concepts and their links.
func (o *Ontology) Graph() *ontology.Ontology { return o.graph }

// Table has one row: the numbers of concepts, synonyms, is_a links, concepts
// with several parents, roots and obsolete concepts, and the id of the root.
func (o *Ontology) Table() *tabular.Table {
	synonyms, links, several := 0, 0, 0
	for i := range o.graph.Len() {
		c := o.graph.Concept(i)
		if synonyms, links = synonyms+len(c.Synonyms), links+len(c.Parents); len(c.Parents) > 1 {
			several++
		}
	}
	r := records.Ontology{
		Concepts: o.graph.Len(), Synonyms: synonyms, Links: links, SeveralParents: several,
		Roots: len(o.graph.Roots()), Obsolete: len(o.graph.Obsolete()),
	}
	if o.root >= 0 {
		r.Root = new(o.graph.Concept(o.root).ID)
	}
	return tabular.FromRecords(r)
}

// List has a row for each concept: id, label, parents and synonyms.
// [LoadOntology] reads such a table.
func (o *Ontology) List() *tabular.Table {
	t := tabular.New("id", "label", "parents", "synonyms")
	for i := range o.graph.Len() {
		c := o.graph.Concept(i)
		var synonyms []string
		for _, s := range c.Synonyms {
			synonyms = append(synonyms, s.Text)
		}
		t.Add(tabular.Text(c.ID), tabular.Text(c.Label), tabular.Text(strings.Join(c.Parents, "|")), tabular.Text(strings.Join(synonyms, "|")))
	}
	return t
}

// predictable lists the concepts that may be predicted: those under the root, or all if there is none.
func (o *Ontology) predictable() []int {
	if o.root >= 0 {
		return o.graph.Descendants(o.root)
	}
	all := make([]int, o.graph.Len())
	for i := range all {
		all[i] = i
	}
	return all
}
