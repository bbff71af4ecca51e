package link

import (
	"math"
	"sync"

	"github.com/termhood/termhood/lib/contes"
	"github.com/termhood/termhood/lib/internal/numeric/linalg"
	"github.com/termhood/termhood/lib/ontology"
)

// project returns the inner product of a concept vector and a point.
func project(vector contes.Vector, point []float64) float64 {
	sum := 0.0
	for _, x := range vector {
		sum += float64(x.Value * point[x.Axis])
	}
	return sum
}

// A Space gives every concept of an ontology a vector: the paper's VSO.
type Space struct {
	sparse []contes.Vector // the vectors, unless the space is reduced
	dense  *linalg.Matrix  // the vectors, if it is
	norms  []float64
	// byAxis returns the sparse vectors transposed: for each axis, the concepts that are not 0 on it.
	byAxis func() []contes.Vector
}

// NewSpace returns the space of an ontology's [contes.ConceptVector]s.
func NewSpace(o *ontology.Ontology, decay float64) *Space {
	s := &Space{sparse: make([]contes.Vector, o.Len()), norms: make([]float64, o.Len())}
	for c := range s.sparse {
		s.sparse[c] = contes.ConceptVector(o, c, decay)
		s.norms[c] = math.Sqrt(s.dot(c, c))
	}
	s.byAxis = sync.OnceValue(func() []contes.Vector {
		byAxis := make([]contes.Vector, o.Len())
		for c, vector := range s.sparse {
			for _, x := range vector {
				byAxis[x.Axis] = append(byAxis[x.Axis], contes.Coordinate{Axis: c, Value: x.Value})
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
	return s.sparse[a].Dot(s.sparse[b])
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

// coordinates returns a concept's vector as a list.
func (s *Space) coordinates(concept int) contes.Vector {
	if s.dense == nil {
		return s.sparse[concept]
	}
	vector := make(contes.Vector, s.Dim())
	for axis, value := range s.dense.Row(concept) {
		vector[axis] = contes.Coordinate{Axis: axis, Value: value}
	}
	return vector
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
