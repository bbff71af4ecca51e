// Package ontology holds concepts and their is_a links, and reads them from
// OBO files and from tables.
//
// An [Ontology] numbers its concepts from 0 in the order of their ids, so the
// order of a file changes no result. Obsolete concepts get no number: they can
// be neither predicted nor parents.
package ontology

import (
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
)

// maxDepth bounds a chain of is_a links, and with it each concept's ancestors.
const maxDepth = 1000

// An Ontology is a set of concepts whose is_a links form no cycle. It may have
// several roots. It never changes, and callers must not change its slices.
type Ontology struct {
	concepts          []Concept
	parents, children [][]int
	roots             []int
	index             map[string]int // by id and alternative id
	loose             map[string]int // by looseID; ambiguous if negative
	obsolete          []Concept
	warnings          []string
}

// New builds an ontology. Concepts that share an id are merged, a parent that
// is not among the concepts is dropped with a warning, and a cycle is an error.
func New(concepts []Concept) (*Ontology, error) {
	var d draft
	for _, c := range concepts {
		e := entry{Concept: c}
		for _, p := range c.Parents {
			e.links = append(e.links, link{to: p})
		}
		d.entries = append(d.entries, e)
	}
	return d.build()
}

// Len returns the number of concepts.
func (o *Ontology) Len() int { return len(o.concepts) }

// Concept returns concept number i.
func (o *Ontology) Concept(i int) Concept { return o.concepts[i] }

// Index returns the number of the concept with the given id. It also knows
// alternative ids, obsolete ids that have one replacement and, where only one
// concept fits, ids in another letter case, as an OBO address ("…/GO_0005623"),
// without their prefix ("D003920" for "MESH:D003920") or, as brat writes them,
// after the name of a database.
func (o *Ontology) Index(id string) (int, bool) {
	if i, ok := o.index[id]; ok {
		return i, true
	}
	if i, ok := o.loose[looseID(id)]; ok && i >= 0 {
		return i, true
	}
	_, inner, _ := strings.Cut(id, ":")
	i, ok := o.index[inner]
	return i, ok
}

func looseID(id string) string {
	if _, name, ok := strings.Cut(id, "/obo/"); ok {
		id = name
	}
	return strings.ToUpper(strings.ReplaceAll(strings.TrimSpace(id), "_", ":"))
}

// Parents returns the concepts that i is_a, in ascending order.
func (o *Ontology) Parents(i int) []int { return o.parents[i] }

// Children returns the concepts that have i as a parent, in ascending order.
func (o *Ontology) Children(i int) []int { return o.children[i] }

// Roots returns the concepts that have no parent, in ascending order.
func (o *Ontology) Roots() []int { return o.roots }

// Obsolete returns the obsolete concepts, which have no number, in the order of
// their ids. Their labels lack the word "obsolete" that ontologies put before
// them. [Ontology.Index] finds the replacement of one by its id.
func (o *Ontology) Obsolete() []Concept { return o.obsolete }

// Warnings describe what was doubtful in the input, with file and line.
func (o *Ontology) Warnings() []string { return o.warnings }

// An Ancestor is a concept and the fewest is_a links that lead up to it.
type Ancestor struct{ Index, Distance int }

// Ancestors returns concept i itself, at distance 0, and every concept above
// it, in ascending order of Index.
func (o *Ontology) Ancestors(i int) []Ancestor { return reach(i, o.parents) }

// Descendants returns concept i itself and every concept below it, in ascending order.
func (o *Ontology) Descendants(i int) []int {
	found := reach(i, o.children)
	indices := make([]int, len(found))
	for k, d := range found {
		indices[k] = d.Index
	}
	return indices
}

// reach searches breadth first, so it meets each concept at its least distance.
func reach(from int, links [][]int) []Ancestor {
	found, seen := []Ancestor{{from, 0}}, map[int]bool{from: true}
	for k := 0; k < len(found); k++ {
		for _, next := range links[found[k].Index] {
			if !seen[next] {
				seen[next] = true
				found = append(found, Ancestor{next, found[k].Distance + 1})
			}
		}
	}
	slices.SortFunc(found, func(a, b Ancestor) int { return a.Index - b.Index })
	return found
}

// checkAcyclic visits parents before children; what it cannot reach lies in or
// below a cycle.
func (o *Ontology) checkAcyclic(where func(i int) string) error {
	waiting, depth := make([]int, o.Len()), make([]int, o.Len())
	for i := range waiting {
		waiting[i] = len(o.parents[i])
	}
	queue := slices.Clone(o.roots)
	for k := 0; k < len(queue); k++ {
		i := queue[k]
		if depth[i] > maxDepth {
			return fault.Inputf("%s%s lies deeper than the limit of %d is_a links", where(i), o.concepts[i].ID, maxDepth)
		}
		for _, c := range o.children[i] {
			depth[c] = max(depth[c], depth[i]+1)
			if waiting[c]--; waiting[c] == 0 {
				queue = append(queue, c)
			}
		}
	}
	if len(queue) == o.Len() {
		return nil
	}
	var ids []string
	visited := map[int]int{}
	for i := slices.IndexFunc(waiting, func(n int) bool { return n > 0 }); ; {
		ids = append(ids, o.concepts[i].ID)
		if at, again := visited[i]; again {
			return fault.Inputf("%sis_a forms a cycle: %s", where(i), strings.Join(ids[at:], " -> "))
		}
		visited[i] = len(ids) - 1
		i = o.parents[i][slices.IndexFunc(o.parents[i], func(p int) bool { return waiting[p] > 0 })]
	}
}
