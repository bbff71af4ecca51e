package pipeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/termhood/termhood/lib/cvalue"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/rank"
	"github.com/termhood/termhood/lib/tabular"
)

// Explain works out a term's score step by step, under the columns quantity,
// value and note.
func (r *Ranking) Explain(term string) (*tabular.Table, error) {
	i, err := r.candidates.find(term)
	if err != nil {
		return nil, err
	}
	c := &r.candidates.set.Candidates[i]
	t := tabular.New("quantity", "value", "note")
	t.Title, t.Note = fmt.Sprintf("%s, a %s term", c.Term, c.Role), r.formula()
	add := func(quantity string, value tabular.Cell, note string) {
		t.Add(tabular.Text(quantity), value, tabular.Text(note))
	}

	parents, listed := r.candidates.parents(c)
	add("|t|", tabular.Int(c.Length), "its words")
	add("f(t)", tabular.Int(c.Frequency), fmt.Sprintf("its occurrences, %d of them on its own", c.Alone))
	add("P(T_t)", tabular.Int(len(parents)), "the terms that include it"+listed)
	for _, f := range r.factors(i, parents) {
		add(f.name, tabular.Number(f.value), f.note)
	}
	add("score", tabular.Number(r.ranking.Scores[i]), "")
	add("rank", tabular.Int(slices.Index(r.ranking.Order, int32(i))+1), fmt.Sprintf("of %d", r.Len()))
	return t, nil
}

// A factor is a number on the way to a score.
type factor struct {
	name  string
	value float64
	note  string
}

// factors returns the parts of a candidate's score, for the measures that have
// such parts. It takes the frequencies of the candidate's parents.
func (r *Ranking) factors(candidate int, parents []int) []factor {
	c := &r.candidates.set.Candidates[candidate]
	var factors []factor
	switch {
	case r.model.Parameters != nil:
		alpha, beta, weight := r.model.Parameters.For(cvalue.Role(c.Role))
		factors = []factor{{"length weight", cvalue.LengthWeight(c.Length, alpha), fmt.Sprintf("log2((|t|+1) / |t|^α), with α = %.4g", alpha)}}
		if norm := cvalue.Norm(parents, beta); len(parents) > 0 {
			factors = append(factors,
				factor{"norm", norm, fmt.Sprintf("(Σ f(t′)^β)^(1/β), with β = %.4g", beta)},
				factor{"penalty", weight * norm, fmt.Sprintf("c · norm, with c = %.4g", weight)})
		}
	case r.model.Measure == "cvalue":
		factors = []factor{{"length weight", cvalue.LengthWeight(c.Length, 0), "log2(|t|+1)"}}
		if len(parents) > 0 {
			factors = append(factors, factor{"penalty", cvalue.Norm(parents, 1) / float64(len(parents)), "the mean of f(t′)"})
		}
	case r.model.Measure == "contrast":
		s := rank.SignalsOf(r.candidates.set)[candidate]
		factors = []factor{
			{"uses", s.Uses, "its occurrences on its own, and a fiftieth of the others"},
			{"contrast", s.Contrast, "ln(rate here / rate in general language), between its words' mean and their least"},
			{"spread", s.Spread, fmt.Sprintf("√(1 + ln documents), for %d of them", c.Documents)},
			{"shape", s.Shape, "more for a compound, and less with a preposition or a number after it"},
		}
	}
	return factors
}

// parents returns the frequencies of a candidate's parents, and names the most frequent.
func (c *Candidates) parents(of *extract.Candidate) (frequencies []int, listed string) {
	all := c.set.Candidates
	parents := slices.Clone(of.Parents)
	slices.SortStableFunc(parents, func(a, b int32) int { return cmp.Compare(all[b].Frequency, all[a].Frequency) })
	const named = 4
	var names []string
	for i, parent := range parents {
		frequencies = append(frequencies, all[parent].Frequency)
		if i < named {
			names = append(names, fmt.Sprintf("%s (%d)", all[parent].Term, all[parent].Frequency))
		} else if i == named {
			names = append(names, "…")
		}
	}
	if names == nil {
		return nil, ""
	}
	return frequencies, ": " + strings.Join(names, ", ")
}
