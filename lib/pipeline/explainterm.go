package pipeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/termhood/termhood/lib/cvalue"
	"github.com/termhood/termhood/lib/internal/extract"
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
	if p := r.model.Parameters; p != nil {
		alpha, beta, weight := p.For(cvalue.Role(c.Role))
		add("length weight", tabular.Number(cvalue.LengthWeight(c.Length, alpha)), fmt.Sprintf("log2((|t|+1) / |t|^α), with α = %.4g", alpha))
		if len(parents) > 0 {
			add("norm", tabular.Number(cvalue.Norm(parents, beta)), fmt.Sprintf("(Σ f(t′)^β)^(1/β), with β = %.4g", beta))
			add("penalty", tabular.Number(weight*cvalue.Norm(parents, beta)), fmt.Sprintf("c · norm, with c = %.4g", weight))
		}
	} else if r.model.Measure == "cvalue" {
		add("length weight", tabular.Number(cvalue.LengthWeight(c.Length, 0)), "log2(|t|+1)")
		if len(parents) > 0 {
			add("penalty", tabular.Number(cvalue.Norm(parents, 1)/float64(len(parents))), "the mean of f(t′)")
		}
	}
	add("score", tabular.Number(r.ranking.Scores[i]), "")
	add("rank", tabular.Int(slices.Index(r.ranking.Order, int32(i))+1), fmt.Sprintf("of %d", r.Len()))
	return t, nil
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
