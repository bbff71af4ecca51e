package link

import (
	"math/rand/v2"
	"slices"

	"github.com/termhood/termhood/lib/ontology"
)

// A Score rates the concepts predicted for one mention, or is the mean of such ratings.
type Score struct {
	// Wang is the shared task's measure, by [Wang] similarity. It is 0 with no prediction.
	Wang float64
	// Strict is hits / (2·gold − hits), where hits counts the gold concepts that were predicted.
	Strict float64
	// Accuracy is 1 if the first prediction is a gold concept.
	Accuracy float64
}

// Evaluate rates the ids predicted for a mention against its gold ids. An id
// that the ontology lacks counts, and is similar to nothing; a repeated one counts once.
func Evaluate(o *ontology.Ontology, gold, predicted []string) Score {
	g, p := resolve(o, gold), resolve(o, predicted)
	s := Score{Strict: strict(g, p), Wang: setSimilarity(g, p, func(a, b int) float64 {
		if a < 0 || b < 0 {
			return 0
		}
		return Wang(o, a, b)
	})}
	if len(p) > 0 && p[0] >= 0 && slices.Contains(g, p[0]) {
		s.Accuracy = 1
	}
	return s
}

// resolve returns the distinct concepts of some ids, with -1 for each unknown id.
func resolve(o *ontology.Ontology, ids []string) []int {
	var concepts []int
	seen, unknown := map[int]bool{}, map[string]bool{}
	for _, id := range ids {
		if c, ok := o.Index(id); ok && !seen[c] {
			concepts, seen[c] = append(concepts, c), true
		} else if !ok && !unknown[id] {
			concepts, unknown[id] = append(concepts, -1), true
		}
	}
	return concepts
}

// Mean returns the mean of each measure, or zeros for no scores.
func Mean(scores []Score) Score {
	var sum Score
	for _, s := range scores {
		sum = Score{sum.Wang + s.Wang, sum.Strict + s.Strict, sum.Accuracy + s.Accuracy}
	}
	n := float64(len(scores))
	return Score{ratio(sum.Wang, n), ratio(sum.Strict, n), ratio(sum.Accuracy, n)}
}

// Interval returns the 95% percentile bootstrap interval of the mean of values.
// It draws whole documents, since the mentions of one rise and fall together.
func Interval(values []float64, documents []string, seed uint64) (low, high float64) {
	const draws = 2000
	type tally struct{ sum, n float64 }
	var tallies []tally
	for _, members := range groupBy(len(values), func(i int) string { return documents[i] }) {
		t := tally{n: float64(len(members))}
		for _, i := range members {
			t.sum += values[i]
		}
		tallies = append(tallies, t)
	}
	random, means := rand.NewPCG(seed, 0), make([]float64, draws)
	for d := range means {
		var drawn tally
		for range tallies {
			t := tallies[random.Uint64()%uint64(len(tallies))]
			drawn = tally{drawn.sum + t.sum, drawn.n + t.n}
		}
		means[d] = ratio(drawn.sum, drawn.n)
	}
	slices.Sort(means)
	return means[draws/40], means[draws-1-draws/40]
}

// groupBy groups the numbers below n by their keys, in order of first appearance.
func groupBy[K comparable](n int, key func(int) K) [][]int {
	var groups [][]int
	index := map[K]int{}
	for i := range n {
		k := key(i)
		g, ok := index[k]
		if !ok {
			g, index[k], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[g] = append(groups[g], i)
	}
	return groups
}
