package rank

import (
	"slices"

	"github.com/termhood/termhood/lib/cvalue"
)

// A Judgement is a ranking compared with gold terms. Its methods give the
// scores of package cvalue, and others that count every gold term.
//
// The talk does not say whether its "annotated terms" are all of them, or those
// among the candidates. Recall, FMeasure, RPrecision and AveragePrecision take
// the second reading, which judges the order alone. Those that end in OfAll take
// the first, and only they can compare two extractors.
type Judgement struct {
	hits  cvalue.Hits // hits[k] counts the gold terms among the first k ranked
	found []int32     // found[k] counts the distinct entries of the gold list that those match
	// Gold is the size of the gold list, and Selected the rank of the cut-off.
	Gold, Selected int
}

// Judge compares ranked terms, the best first, with a gold list. Each is given
// as its spellings, and is gold if any of them is.
func Judge(ranked [][]string, gold *Gold) Judgement {
	j := newJudge(gold.Len(), gold.Len())
	for _, spellings := range ranked {
		j.add(gold.appendMatches(nil, spellings...))
	}
	j.Selected = len(ranked)
	return j.Judgement
}

// A judge builds a Judgement, one ranked term at a time.
type judge struct {
	Judgement
	seen []bool // by gold term
}

func newJudge(gold, listed int) *judge {
	return &judge{Judgement{hits: []int32{0}, found: []int32{0}, Gold: gold}, make([]bool, listed)}
}

// add ranks next a term that matches the given gold terms.
func (j *judge) add(matches []int32) {
	hits, found := j.hits[j.Len()], j.found[j.Len()]
	for _, g := range matches {
		if !j.seen[g] {
			j.seen[g] = true
			found++
		}
	}
	j.hits, j.found = append(j.hits, hits+int32(min(1, len(matches)))), append(j.found, found)
}

// Len returns the number of ranked terms.
func (j Judgement) Len() int { return len(j.hits) - 1 }

// Hits returns the number of gold terms among the first k.
func (j Judgement) Hits(k int) int { return j.hits.At(k) }

// Precision is the share of the first k terms that are gold.
func (j Judgement) Precision(k int) float64 { return cvalue.Precision(j.hits, k) }

// Recall is the share of the ranked gold terms that are among the first k.
func (j Judgement) Recall(k int) float64 { return cvalue.Recall(j.hits, k) }

// FMeasure is 2·P·R / (P + R) for the first k terms.
func (j Judgement) FMeasure(k int) float64 { return cvalue.FMeasure(j.Precision(k), j.Recall(k)) }

// RPrecision is the precision at rank R, the number of ranked gold terms.
func (j Judgement) RPrecision() float64 { return cvalue.RPrecision(j.hits) }

// AveragePrecision is the mean of the precision at each gold term among the
// first k (Buckley and Voorhees 2005). With k = Len it is the whole ranking's.
func (j Judgement) AveragePrecision(k int) float64 {
	return cvalue.AveragePrecision(j.hits, k)
}

// RecallOfAll is the share of the gold list that is among the first k terms.
// With k = Len it is the coverage.
func (j Judgement) RecallOfAll(k int) float64 {
	return ratio(float64(j.found[min(k, j.Len())]), j.Gold)
}

// FMeasureOfAll is the F-measure of the first k terms against the whole gold list.
func (j Judgement) FMeasureOfAll(k int) float64 {
	return cvalue.FMeasure(j.Precision(k), j.RecallOfAll(k))
}

// RPrecisionOfAll is the precision at the rank that equals the size of the gold list.
func (j Judgement) RPrecisionOfAll() float64 { return j.Precision(j.Gold) }

// AveragePrecisionOfAll is the mean, over the whole gold list, of the precision
// at the rank where each term is first found. One that is never found counts as 0.
func (j Judgement) AveragePrecisionOfAll() float64 {
	sum := 0.0
	for k := 1; k < len(j.found); k++ {
		sum += float64(float64(j.found[k]-j.found[k-1]) * j.Precision(k))
	}
	return ratio(sum, j.Gold)
}

// ratio returns x/n, or 0 if n is 0.
func ratio(x float64, n int) float64 {
	if n == 0 {
		return 0
	}
	return x / float64(n)
}

// bestCut returns the step, from 0 to steps, at which the judgements' F-measures
// against all gold have the highest sum. rankAt gives a step's rank in judgement i.
func bestCut(judgements []Judgement, steps int, rankAt func(i, step int) int) int {
	sums := make([]float64, steps+1)
	for step := range sums {
		for i, j := range judgements {
			sums[step] += j.FMeasureOfAll(rankAt(i, step))
		}
	}
	return slices.Index(sums, slices.Max(sums))
}
