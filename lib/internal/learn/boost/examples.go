package boost

import (
	"context"
	"slices"
)

// bins is the most values that the trees tell apart in one feature.
const bins = 64

// Examples are labelled rows of features, each feature reduced to its quantile.
type Examples struct {
	width  int
	edges  [][]float32 // by feature, the greatest value in each bin but the last
	cells  []uint8     // by feature, then by example
	labels []float32
}

// NewExamples takes a row for each label, laid end to end.
func NewExamples(ctx context.Context, rows []float32, labels []bool) (*Examples, error) {
	n := len(labels)
	x := &Examples{width: len(rows) / n, cells: make([]uint8, len(rows)), labels: make([]float32, n)}
	const sampled = 8000
	var sample []float32
	for feature := range x.width {
		sample = sample[:0]
		for i := 0; i < n; i += n/sampled + 1 {
			sample = append(sample, rows[i*x.width+feature])
		}
		x.edges = append(x.edges, quantiles(sample))
	}
	for i, yes := range labels {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for feature, edges := range x.edges {
			bin, _ := slices.BinarySearch(edges, rows[i*x.width+feature])
			x.cells[feature*n+i] = uint8(bin)
		}
		if yes {
			x.labels[i] = 1
		}
	}
	return x, nil
}

// quantiles returns the edges of bins of about equal size. A value that fills
// more than one leaves the other bins to the rarer values.
func quantiles(sample []float32) []float32 {
	slices.Sort(sample)
	var edges []float32
	for len(edges) < bins-1 {
		end := len(sample) / (bins - len(edges))
		for end+1 < len(sample) && sample[end+1] == sample[end] {
			end++
		}
		if end+1 >= len(sample) {
			break
		}
		edges, sample = append(edges, sample[end]), sample[end+1:]
	}
	return edges
}

// column returns each example's bin in one feature.
func (x *Examples) column(feature int) []uint8 {
	return x.cells[feature*len(x.labels):][:len(x.labels)]
}
