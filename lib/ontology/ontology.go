// Package ontology holds concepts and their is_a links. To read them from a
// file, call pipeline.LoadOntology and then its Graph method.
//
// An [Ontology] numbers its concepts from 0 in the order of their ids, so the
// order of a file changes no result. Obsolete concepts get no number: they can
// be neither predicted nor parents.
package ontology

import (
	"slices"
	"sync"
)

// An Ontology is a set of concepts whose is_a links form no cycle. It may have
// several roots. It never changes, and callers must not change its slices.
type Ontology struct {
	concepts          []Concept
	parents, children [][]int
	roots             []int
	index             map[string]int // by id and alternative id
	loose             map[string]int // by looseID
	looseOnce         sync.Once
	obsolete          []Concept
	warnings          []string
}

// Len returns the number of concepts.
func (o *Ontology) Len() int { return len(o.concepts) }

// Concept returns concept number i.
func (o *Ontology) Concept(i int) Concept { return o.concepts[i] }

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

// Warnings describe what was doubtful in the concepts that were given.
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
