package cvalue

// Hits is the talk's function r, from which every score of a ranking follows:
// r[i] is the number of annotated terms among the i highest ranked, so r[0] is 0.
// An annotated term is one that is in the corpus's list of true terms.
type Hits []int32

// CountHits returns the Hits of a ranking, given whether each of its terms is
// annotated, the highest ranked first.
func CountHits(annotated ...bool) Hits {
	r := make(Hits, len(annotated)+1)
	for i, hit := range annotated {
		if r[i+1] = r[i]; hit {
			r[i+1]++
		}
	}
	return r
}

// At returns r(i). Past the end of the ranking, that is all its annotated terms.
func (r Hits) At(i int) int {
	if len(r) == 0 || i < 0 {
		return 0
	}
	return int(r[min(i, len(r)-1)])
}

// Fitness returns Σ r(i) over the five [FitnessRanks] of n terms. It is what the
// genetic algorithm maximises, from the slide "Parameter optimisation".
func Fitness(r Hits, n int) int {
	sum := 0
	for _, i := range FitnessRanks(n) {
		sum += r.At(i)
	}
	return sum
}

// FitnessRanks returns I = {N/6, 2N/6, 3N/6, 4N/6, 5N/6}, each rounded down, from
// the slide "Parameter optimisation". N is the total number of terms.
func FitnessRanks(n int) [5]int { return [...]int{n / 6, 2 * n / 6, 3 * n / 6, 4 * n / 6, 5 * n / 6} }

// Precision returns the share of the k highest ranked terms that are annotated,
// from the slide "Evaluation". Like every share here, it is 0 if it is of nothing.
func Precision(r Hits, k int) float64 { return share(float64(r.At(k)), k) }

// Recall returns the share of the annotated terms that are among the k highest
// ranked, from the slide "Evaluation". The talk does not say whether annotated
// terms that are no candidates count, and here they do not.
func Recall(r Hits, k int) float64 { return share(float64(r.At(k)), r.At(len(r))) }

// FMeasure returns 2·P·R / (P + R), from the slide "Evaluation".
func FMeasure(precision, recall float64) float64 {
	if precision+recall == 0 {
		return 0
	}
	return float64(2*precision*recall) / (precision + recall)
}

// RPrecision returns the precision at the rank R, from the slide "Evaluation".
// R is the number of annotated terms in the ranking.
func RPrecision(r Hits) float64 { return Precision(r, r.At(len(r))) }

// AveragePrecision returns the mean of the precision at the rank of each annotated
// term among the k highest, from the slide "Evaluation" (Buckley and Voorhees 2005).
func AveragePrecision(r Hits, k int) float64 {
	sum := 0.0
	for i := 1; i <= k && i < len(r); i++ {
		sum += float64(float64(r[i]-r[i-1]) * Precision(r, i))
	}
	return share(sum, r.At(k))
}

func share(part float64, whole int) float64 {
	if whole <= 0 {
		return 0
	}
	return part / float64(whole)
}
