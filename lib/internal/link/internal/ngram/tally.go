package ngram

// A Tally holds sums under small whole numbers. Clearing it takes time for
// the keys that were used alone, so one tally serves any number of queries.
type Tally struct {
	// Values holds the sum of every key. It is 0 for those that are not in use.
	Values []float64
	// Keys are those in use, in the order of their first use.
	Keys []int
	used []bool
}

// NewTally returns an empty tally for the keys from 0 to n-1.
func NewTally(n int) *Tally { return &Tally{Values: make([]float64, n), used: make([]bool, n)} }

// Add adds x to the sum of a key.
func (t *Tally) Add(key int, x float64) {
	if !t.used[key] {
		t.used[key], t.Keys = true, append(t.Keys, key)
	}
	t.Values[key] += x
}

// Has reports whether a key is in use.
func (t *Tally) Has(key int) bool { return t.used[key] }

// Clear empties the tally.
func (t *Tally) Clear() {
	for _, key := range t.Keys {
		t.Values[key], t.used[key] = 0, false
	}
	t.Keys = t.Keys[:0]
}

// Best returns, in no order, the n keys with the highest sums, or all if there are fewer.
// Of equal sums, the lower key wins. It is Hoare's selection, on a copy of the keys.
func (t *Tally) Best(n int) []int {
	type item struct {
		key int
		sum float64
	}
	items := make([]item, len(t.Keys))
	for i, key := range t.Keys {
		items[i] = item{key, t.Values[key]}
	}
	before := func(a, b item) bool { return a.sum > b.sum || a.sum == b.sum && a.key < b.key }

	for low, high := 0, len(items)-1; low < n && n <= high; {
		pivot, i, j := items[(low+high)/2], low, high
		for i <= j {
			for before(items[i], pivot) {
				i++
			}
			for before(pivot, items[j]) {
				j--
			}
			if i <= j {
				items[i], items[j] = items[j], items[i]
				i, j = i+1, j-1
			}
		}
		if n <= j {
			high = j
		} else {
			low = i
		}
	}

	keys := make([]int, min(n, len(items)))
	for i := range keys {
		keys[i] = items[i].key
	}
	return keys
}
