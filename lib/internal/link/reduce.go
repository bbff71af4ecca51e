package link

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/internal/numeric/linalg"
	"github.com/termhood/termhood/lib/ontology"
)

// A Reduction is a way to give concept vectors fewer dimensions.
type Reduction string

const (
	// Unreduced keeps an axis for every concept.
	Unreduced Reduction = "none"
	// PCA keeps the principal components of the concept vectors.
	PCA Reduction = "pca"
	// MDS is classical scaling of the distances between concept vectors of
	// length 1, which is what a cosine measures. On the plain vectors it is PCA again.
	MDS Reduction = "mds"
)

const (
	// maxReduced bounds the concepts of a decomposition, which is quadratic in memory and cubic in time.
	maxReduced = 8000
	// tieTolerance is the gap, as a share of the largest, within which eigenvalues are equal.
	tieTolerance = 1e-11
)

// A Decomposition holds all the principal axes of a concept space, so that one
// serves every dimension. Where eigenvalues tie, any rotation of their axes is
// as good; it holds the one that canonicalBasis picks.
type Decomposition struct {
	// Values are the positive eigenvalues of the centred inner products, largest first.
	Values []float64
	// Coordinates holds, axis after axis, each concept's place on it.
	Coordinates []float64
}

// Decompose finds the principal axes of an ontology's concept vectors.
func Decompose(ctx context.Context, o *ontology.Ontology, decay float64, by Reduction) (*Decomposition, error) {
	if by != PCA && by != MDS {
		return nil, fault.Inputf("the reduction must be pca or mds, not %q", by)
	}
	if o.Len() < 2 || o.Len() > maxReduced {
		return nil, fault.Inputf("%s needs from 2 to %d concepts, and the ontology has %d", by, maxReduced, o.Len())
	}
	defer progress.Start(ctx, fmt.Sprintf("%s of %d concepts", by, o.Len()), 0).Done()
	products, err := innerProducts(ctx, NewSpace(o, decay), by == MDS)
	if err != nil {
		return nil, err
	}
	values, axes, err := eigenWithTwins(ctx, centre(products), twins(o))
	if err != nil {
		return nil, err
	}
	d, tolerance := &Decomposition{Coordinates: axes.Data[:0]}, tieTolerance*values[0]
	for from, to := 0, 0; from < len(values) && values[from] > tolerance; from = to {
		for to < len(values) && values[from]-values[to] <= tolerance {
			to++
		}
		basis, err := canonicalBasis(ctx, axes.Slice(from, to))
		if err != nil {
			return nil, err
		}
		linalg.Scale(math.Sqrt(values[from]), basis.Data)
		d.Values = append(d.Values, slices.Repeat(values[from:from+1], to-from)...)
		d.Coordinates = append(d.Coordinates, basis.Data...)
	}
	return d, nil
}

// Reduce returns the space of the first dim axes, or of all if there are fewer.
// Its origin is the mean concept, for targets and candidates alike.
func (d *Decomposition) Reduce(dim int) *Space {
	all := linalg.Matrix{Rows: len(d.Values), Cols: len(d.Coordinates) / len(d.Values), Data: d.Coordinates}
	s := &Space{dense: all.Slice(0, min(dim, all.Rows)).T(), norms: make([]float64, all.Cols)}
	for c := range s.norms {
		s.norms[c] = linalg.Norm(s.dense.Row(c))
	}
	return s
}

// Tied reports whether dim cuts through equal eigenvalues, so that another
// program's reduction may be as right as this one and give other cosines.
func (d *Decomposition) Tied(dim int) bool {
	return dim > 0 && dim < len(d.Values) && d.Values[dim-1] == d.Values[dim]
}

func innerProducts(ctx context.Context, s *Space, unitLength bool) (*linalg.Matrix, error) {
	products := linalg.New(len(s.norms), len(s.norms))
	for a := 0; a < products.Rows && ctx.Err() == nil; a++ {
		for b := range a + 1 {
			x := s.dot(a, b)
			if unitLength {
				x /= s.norms[a] * s.norms[b]
			}
			products.Set(a, b, x)
			products.Set(b, a, x)
		}
	}
	return products, ctx.Err()
}

// centre turns inner products into those of the same vectors less their mean.
func centre(products *linalg.Matrix) *linalg.Matrix {
	means := make([]float64, products.Rows)
	for i := range means {
		means[i] = mean(products.Row(i))
	}
	grand := mean(means)
	for i := range means {
		for j, x := range products.Row(i) {
			products.Set(i, j, x-(means[i]+means[j])+grand)
		}
	}
	return products
}

// twins groups the leaves that have the same parents; any other concept is alone.
// Swapping two twins changes no inner product.
func twins(o *ontology.Ontology) [][]int {
	var groups [][]int
	byParents := map[string]int{}
	for c := range o.Len() {
		g := len(groups)
		if len(o.Children(c)) == 0 {
			parents := fmt.Sprint(o.Parents(c))
			if known, ok := byParents[parents]; ok {
				g = known
			}
			byParents[parents] = g
		}
		if g == len(groups) {
			groups = append(groups, nil)
		}
		groups[g] = append(groups[g], c)
	}
	return groups
}

// eigenWithTwins is linalg.SymEigen in a fraction of the time. Every contrast
// among twins is an eigenvector already, and the others are constant on each
// group, so only a matrix with one row for each group is left to decompose.
func eigenWithTwins(ctx context.Context, a *linalg.Matrix, groups [][]int) ([]float64, *linalg.Matrix, error) {
	values, small, err := linalg.SymEigen(ctx, quotient(a, groups))
	if err != nil {
		return nil, nil, err
	}
	vectors := linalg.New(a.Rows, a.Rows)
	for g, group := range groups {
		for i := range small.Rows {
			for _, c := range group {
				vectors.Set(i, c, small.At(i, g)/math.Sqrt(float64(len(group))))
			}
		}
		for k := 1; k < len(group); k++ { // Helmert's contrast of twin k with those before it
			contrast, scale := vectors.Row(len(values)), 1/math.Sqrt(float64(k*(k+1)))
			for _, c := range group[:k] {
				contrast[c] = scale
			}
			contrast[group[k]] = -float64(k) * scale
			values = append(values, a.At(group[0], group[0])-a.At(group[0], group[1]))
		}
	}
	order := count(len(values))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[j], values[i]) })
	sorted := make([]float64, len(order))
	for i, from := range order {
		sorted[i] = values[from]
		copy(a.Row(i), vectors.Row(from))
	}
	return sorted, a, nil
}

// quotient returns a in the basis of the unit vectors that are constant on one group.
func quotient(a *linalg.Matrix, groups [][]int) *linalg.Matrix {
	q := linalg.New(len(groups), len(groups))
	for g, rows := range groups {
		for h, cols := range groups {
			q.Set(g, h, a.At(rows[0], cols[0])*math.Sqrt(float64(len(rows)*len(cols))))
		}
		first, last := rows[0], rows[len(rows)-1]
		q.Set(g, g, a.At(first, first)+float64(float64(len(rows)-1)*a.At(first, last)))
	}
	return q
}

// canonicalBasis returns a basis of the span of some orthonormal rows that does
// not depend on which they are: it projects the concepts' own axes onto the span,
// in order, and keeps what is new in each. For one row, that only fixes the sign.
func canonicalBasis(ctx context.Context, span *linalg.Matrix) (*linalg.Matrix, error) {
	const nothingNew, rounding = 1e-6, 1e-13
	basis, found := linalg.New(span.Rows, span.Cols), 0
	for axis := 0; axis < span.Cols && found < span.Rows; axis++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		left := 0.0 // the squared length of what is new
		for i := range span.Rows {
			left += float64(span.At(i, axis)*span.At(i, axis)) - float64(basis.At(i, axis)*basis.At(i, axis))
		}
		if left < nothingNew {
			continue
		}
		next := basis.Row(found)
		for i := range span.Rows {
			if x := span.At(i, axis); math.Abs(x) > rounding {
				linalg.Axpy(x, span.Row(i), next)
			}
		}
		for i := range found {
			if x := basis.At(i, axis); math.Abs(x) > rounding {
				linalg.Axpy(-x, basis.Row(i), next)
			}
		}
		unit(next)
		found++
	}
	return basis, nil
}

// count returns 0, 1, ..., n-1.
func count(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, x := range values {
		sum += x
	}
	return ratio(sum, float64(len(values)))
}
