package significance

import (
	"cmp"
	"slices"
)

// Holm corrects the p-values of several comparisons (Holm 1979). If those at or
// below 0.05 are then called significant, the chance that any of these calls is
// wrong is at most 0.05. Of m p-values, the smallest is multiplied by m, the next
// by m − 1, and so on, and none is left below the one before it.
func Holm(p []float64) []float64 {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p[a], p[b]) })

	corrected, previous := make([]float64, len(p)), 0.0
	for place, i := range order {
		previous = max(previous, min(1, float64(len(p)-place)*p[i]))
		corrected[i] = previous
	}
	return corrected
}
