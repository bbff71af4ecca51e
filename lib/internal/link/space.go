package link

import (
	"math"
	"sync"

	"github.com/termhood/termhood/lib/internal/numeric/linalg"
	"github.com/termhood/termhood/lib/ontology"
)

// A Coordinate is one of the few values of a concept vector that are not 0.
type Coordinate struct {
	Axis  int // a concept
	Value float64
}

// ConceptVector is Equations 3 and 4: a concept's vector has an axis for every
// concept, and is 1 on its own and on its ancestors'. That is for a decay of 1;
// in general an ancestor has decay to the power of its shortest distance.
func ConceptVector(o *ontology.Ontology, concept int, decay float64) []Coordinate {
	ancestors := o.Ancestors(concept)
	vector := make([]Coordinate, len(ancestors))
	for i, a := range ancestors {
		vector[i] = Coordinate{a.Index, 1}
		for range a.Distance {
			vector[i].Value *= decay
		}
	}
	return vector
}

// eachShared visits the axes on which neither vector is 0.
func eachShared(a, b []Coordinate, visit func(x, y float64)) {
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

// project returns the inner product of a concept vector and a point.
func project(vector []Coordinate, point []float64) float64 {
	sum := 0.0
	for _, x := range vector {
		sum += float64(x.Value * point[x.Axis])
	}
	return sum
}

// A Space gives every concept of an ontology a vector: the paper's VSO.
type Space struct {
	sparse [][]Coordinate // the vectors, unless the space is reduced
	dense  *linalg.Matrix // the vectors, if it is
	norms  []float64
	// byAxis returns the sparse vectors transposed: for each axis, the concepts that are not 0 on it.
	byAxis func() [][]Coordinate
}

// NewSpace returns the space of an ontology's [ConceptVector]s.
func NewSpace(o *ontology.Ontology, decay float64) *Space {
	s := &Space{sparse: make([][]Coordinate, o.Len()), norms: make([]float64, o.Len())}
	for c := range s.sparse {
		s.sparse[c] = ConceptVector(o, c, decay)
		s.norms[c] = math.Sqrt(s.dot(c, c))
	}
	s.byAxis = sync.OnceValue(func() [][]Coordinate {
		byAxis := make([][]Coordinate, o.Len())
		for c, vector := range s.sparse {
			for _, x := range vector {
				byAxis[x.Axis] = append(byAxis[x.Axis], Coordinate{c, x.Value})
			}
		}
		return byAxis
	})
	return s
}

// Dim returns the number of axes.
func (s *Space) Dim() int {
	if s.dense != nil {
		return s.dense.Cols
	}
	return len(s.sparse)
}

// Vector returns a concept's value on every axis.
func (s *Space) Vector(concept int) []float64 {
	v := make([]float64, s.Dim())
	s.addTo(v, concept, 1)
	return v
}

// Cosine returns the cosine of two concepts' vectors, as in Tables 3, 9 and 10.
func (s *Space) Cosine(a, b int) float64 {
	return ratio(s.dot(a, b), math.Sqrt(s.dot(a, a)*s.dot(b, b)))
}

func (s *Space) dot(a, b int) float64 {
	if s.dense != nil {
		return linalg.Dot(s.dense.Row(a), s.dense.Row(b))
	}
	sum := 0.0
	eachShared(s.sparse[a], s.sparse[b], func(x, y float64) { sum += float64(x * y) })
	return sum
}

// addTo adds weight times a concept's vector to v.
func (s *Space) addTo(v []float64, concept int, weight float64) {
	if s.dense != nil {
		linalg.Axpy(weight, s.dense.Row(concept), v)
		return
	}
	for _, x := range s.sparse[concept] {
		v[x.Axis] += float64(weight * x.Value)
	}
}

// transposeTimes returns Yᵀ·m, where row i of Y is the vector of concepts[i].
func (s *Space) transposeTimes(concepts []int, m *linalg.Matrix) *linalg.Matrix {
	if s.dense != nil {
		y := linalg.New(len(concepts), s.Dim())
		for i, c := range concepts {
			copy(y.Row(i), s.dense.Row(c))
		}
		return linalg.TMul(y, m)
	}
	product := linalg.New(s.Dim(), m.Cols)
	for i, c := range concepts {
		for _, x := range s.sparse[c] {
			linalg.Axpy(x.Value, m.Row(i), product.Row(x.Axis))
		}
	}
	return product
}

// cosines returns the cosine of each point, a row, with each concept.
func (s *Space) cosines(points *linalg.Matrix) *linalg.Matrix {
	out := s.dots(points)
	for i := range points.Rows {
		row, length := out.Row(i), linalg.Norm(points.Row(i))
		for c, norm := range s.norms {
			row[c] = ratio(row[c], norm*length)
		}
	}
	return out
}

// dots goes axis by axis, since a point is 0 on every axis that no example lies under.
func (s *Space) dots(points *linalg.Matrix) *linalg.Matrix {
	if s.dense != nil {
		return linalg.MulT(points, s.dense)
	}
	out, byAxis := linalg.New(points.Rows, len(s.sparse)), s.byAxis()
	for i := range points.Rows {
		row := out.Row(i)
		for axis, x := range points.Row(i) {
			if x != 0 {
				for _, c := range byAxis[axis] {
					row[c.Axis] += float64(c.Value * x)
				}
			}
		}
	}
	return out
}
