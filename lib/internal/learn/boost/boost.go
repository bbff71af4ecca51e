// Package boost fits gradient-boosted decision trees (Friedman 2001) to yes-or-no
// labels. It runs on one thread and adds in a fixed order, so the same examples
// give the same trees on every processor.
package boost

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/internal/numeric/exact"
)

// A Forest is a sum of trees, whose value is the log-odds of a yes.
type Forest struct {
	Roots []int32 `json:"roots"`
	// The rest are by node. A leaf has Left 0, and its value in Value. Any other
	// node leads to Left if the row's Feature is at most Value, else to Left+1.
	Left    []int32   `json:"left"`
	Feature []int32   `json:"feature"`
	Value   []float32 `json:"value"`
}

// abreast is the number of paths through trees that are followed side by side. On one
// path alone, the processor would wait for each node before it could look for the next.
const abreast = 64

// LogOdds returns the forest's value for each of some rows of features, which are laid end to end.
// All go through one tree before the next, which keeps the tree in the cache.
func (f *Forest) LogOdds(rows []float32, width int) []float64 {
	sums := make([]float64, len(rows)/width)
	var paths [abreast]int32
	for first := 0; first < len(sums); first += abreast {
		nodes := paths[:min(abreast, len(sums)-first)]
		for _, root := range f.Roots {
			for i := range nodes {
				nodes[i] = root
			}
			for f.descend(nodes, rows[first*width:], width) {
			}
			for i, leaf := range nodes {
				sums[first+i] += float64(f.Value[leaf])
			}
		}
	}
	return sums
}

// descend replaces each node that is no leaf by its child for one of the rows, and reports whether any can go further.
func (f *Forest) descend(nodes []int32, rows []float32, width int) bool {
	lefts := f.Left
	features, values := f.Feature[:len(lefts)], f.Value[:len(lefts)]
	var further int32
	for i, node := range nodes {
		if next := lefts[node]; next != 0 {
			var right int32
			if rows[i*width+int(features[node])] > values[node] {
				right = 1
			}
			nodes[i] = next + right
			further |= lefts[next+right]
		}
	}
	return further != 0
}

// Valid reports whether LogOdds ends, within bounds, on rows of the given width.
func (f *Forest) Valid(width int) bool {
	n := int32(len(f.Left))
	if len(f.Feature) != int(n) || len(f.Value) != int(n) {
		return false
	}
	for node, left := range f.Left {
		if left != 0 && (int(left) <= node || left >= n-1 || f.Feature[node] < 0 || int(f.Feature[node]) >= width) {
			return false
		}
	}
	return !slices.ContainsFunc(f.Roots, func(root int32) bool { return root < 0 || root >= n })
}

// Sigmoid turns log-odds into a probability.
func Sigmoid(logOdds float64) float64 { return 1 / (1 + exact.Exp(-logOdds)) }

// Settings shape a forest.
type Settings struct {
	Trees, Depth int
	Rate         float64 // shrinks each tree
	L2           float64 // shrinks the leaves that have few examples
	// Rows and Features are the shares of each that a tree may see.
	Rows, Features float64
	Seed           uint64
}

// Fit learns from the examples listed in train. It also returns the log-odds of
// every example, those left out included, and adds one to bar for each tree.
func Fit(ctx context.Context, x *Examples, train []int32, s Settings, bar progress.Bar) (Forest, []float64, error) {
	g := newGrower(x, s)
	random := rand.New(rand.NewPCG(s.Seed, 0))
	odds := make([]float64, len(x.labels))
	var rows []int32
	for range s.Trees {
		if err := ctx.Err(); err != nil {
			return Forest{}, nil, err
		}
		rows = rows[:0]
		for _, i := range train {
			if random.Float64() < s.Rows {
				p := Sigmoid(odds[i])
				rows, g.slopes[i] = append(rows, i), slope{float32(p) - x.labels[i], float32(p * (1 - p))}
			}
		}
		g.features = random.Perm(x.width)[:max(1, int(s.Features*float64(x.width)))]
		slices.Sort(g.features)
		g.addValues(odds, g.plant(rows))
		bar.Add(1)
	}
	return g.Forest, odds, nil
}
