package contes

import "github.com/termhood/termhood/lib/ontology"

// A Vector is a point in the concept space. Most of its values are 0, so it lists
// only the others, in ascending order of their axes.
type Vector []Coordinate

// A Coordinate is the value of a [Vector] on one axis.
type Coordinate struct {
	Axis  int
	Value float64
}

// ConceptVector is Equations 3 and 4. A concept's vector has an axis for every concept,
// and is 1 on its own axis and on those of its ancestors. That is the paper's vector,
// for a decay of 1. In general, an ancestor has decay to the power of its shortest distance.
func ConceptVector(o *ontology.Ontology, concept int, decay float64) Vector {
	ancestors := o.Ancestors(concept)
	vector := make(Vector, len(ancestors))
	for i, a := range ancestors {
		vector[i] = Coordinate{a.Index, 1}
		for range a.Distance {
			vector[i].Value *= decay
		}
	}
	return vector
}

// Dot returns the inner product of two vectors.
func (v Vector) Dot(other Vector) float64 {
	sum := 0.0
	eachShared(v, other, func(x, y float64) { sum += float64(x * y) })
	return sum
}

// eachShared visits the axes on which neither vector is 0.
func eachShared(a, b Vector, visit func(x, y float64)) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i].Axis < b[j].Axis:
			i++
		case a[i].Axis > b[j].Axis:
			j++
		default:
			visit(a[i].Value, b[j].Value)
			i, j = i+1, j+1
		}
	}
}

// WangDecay is the weight of an is_a link in the evaluation of the Bacteria Biotope task.
const WangDecay = 0.65

// Wang is the similarity of Wang et al. (2007), by which Section 3.5 scores an answer.
// It takes two results of [ConceptVector] for the decay [WangDecay]. The concepts are as
// similar as the share of their weights that lies on the ancestors that they have in common.
func Wang(a, b Vector) float64 {
	sharedA, sharedB := 0.0, 0.0
	eachShared(a, b, func(x, y float64) { sharedA, sharedB = sharedA+x, sharedB+y })
	return (sharedA + sharedB) / (a.total() + b.total())
}

func (v Vector) total() float64 {
	sum := 0.0
	for _, x := range v {
		sum += x.Value
	}
	return sum
}
