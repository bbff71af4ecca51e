package significance

// Tallies hold one system's counts, with a row for each unit. A row might be a
// document's true, predicted and gold spans, or its summed score and its mentions.
type Tallies [][]float64

// OfTallies returns the pair of two systems whose score is a function of the
// sums of their rows, as a mean or an F-measure is. Both have a row for each unit.
func OfTallies(system, base Tallies, score func(sums []float64) float64) Pair {
	width := 0
	if len(system) > 0 {
		width = len(system[0])
	}
	first, second := make([]float64, width), make([]float64, width)

	// difference sums the rows that rowsOf gives for each unit, and scores the sums.
	difference := func(rowsOf func(unit int) (a, b []float64, weight float64)) float64 {
		clear(first)
		clear(second)
		for unit := range system {
			a, b, weight := rowsOf(unit)
			for i := range width {
				first[i] += float64(weight * a[i])
				second[i] += float64(weight * b[i])
			}
		}
		return score(first) - score(second)
	}

	return Pair{
		Units: len(system),
		Swapped: func(marked []bool) float64 {
			return difference(func(unit int) (a, b []float64, weight float64) {
				if marked[unit] {
					return base[unit], system[unit], 1
				}
				return system[unit], base[unit], 1
			})
		},
		Drawn: func(times []int32) float64 {
			return difference(func(unit int) (a, b []float64, weight float64) {
				return system[unit], base[unit], float64(times[unit])
			})
		},
	}
}

// Mean is the score of tallies whose rows hold a sum and the number of its items.
func Mean(sums []float64) float64 { return sums[0] / sums[1] }
