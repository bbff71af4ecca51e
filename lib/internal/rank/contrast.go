package rank

import (
	"context"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/numeric/exact"
)

var _ = measures.Define("contrast", definition{
	label: "Contrast",
	formula: "ln(1 + uses) · contrast³ · √(1 + ln documents) · shape, where uses are the occurrences of t on its own, " +
		"and contrast says how much more frequent its words are here than in general language",
	// The measure was chosen on the wide candidates, so it asks for them.
	prepare: func(_ context.Context, m *Model, _ Training) error { m.Candidates.Wide = true; return nil },
	score:   statistic(contrasts),
})

// The weights of the measure. They were chosen from a grid on ACTER's English
// domains. docs/ranking.md gives the scores with each domain left out.
const (
	nestedUse       = 0.02 // what an occurrence inside a longer phrase counts for
	severalWords    = 1.5  // the factor for a phrase of more than one word
	withPreposition = 0.1  // the factor for a phrase that holds a preposition
)

// Signals are what the measure "contrast" sees in a candidate.
type Signals struct {
	// Uses counts its occurrences as a whole chunk, and a little for the nested ones.
	Uses float64
	// Contrast lies halfway between the mean and the least of its words' contrasts,
	// so that one everyday word is enough to lower it. See [wordContrasts].
	Contrast float64
	// Spread grows with the number of documents that hold it.
	Spread float64
	// Shape favours compounds over single words, and both over phrases with a
	// preposition. It falls with the share of occurrences that a number follows,
	// as one does a label: "Figure 3", "Article 12".
	Shape float64
}

// Score returns the value of the measure.
func (s Signals) Score() float64 {
	return exact.Log(1+s.Uses) * exact.Pow(s.Contrast, 3) * s.Spread * s.Shape
}

// contrasts returns the measure's score for each candidate.
func contrasts(set *extract.Set) []float64 {
	signals := SignalsOf(set)
	return each(set, func(i int, _ *extract.Candidate) float64 { return signals[i].Score() })
}

// SignalsOf returns the signals of each candidate.
func SignalsOf(set *extract.Set) []Signals {
	words, labels := wordContrasts(set.Text), countLabels(set)
	signals := make([]Signals, len(set.Candidates))
	isLink := make([]bool, len(set.Text.Tags))
	for i, tag := range set.Text.Tags {
		isLink[i] = extract.ClassOf(tag) == extract.Preposition || extract.ClassOf(tag) == extract.Determiner
	}
	var content []wordContrast
	for i := range signals {
		c := &set.Candidates[i]
		content = content[:0]
		for j, token := range set.Tokens(i) {
			if j == 0 || !isLink[token.Tag] {
				content = append(content, words[token.Form])
			}
		}

		// A label's occurrences are no uses of a term.
		unlabelled := 1 - float64(labels[i])/float64(c.Frequency+1)
		signals[i] = Signals{
			Uses:     (float64(c.Alone) + float64(nestedUse*float64(c.Frequency-c.Alone))) * unlabelled,
			Contrast: phraseContrast(content),
			Spread:   math.Sqrt(1 + exact.Log(float64(c.Documents))),
			Shape:    shapeFactor(c.Length, content) * unlabelled,
		}
	}
	return signals
}

// phraseContrast combines the contrasts of a phrase's words. A letter that names
// something, as in "T cell", says nothing either way.
func phraseContrast(words []wordContrast) float64 {
	sum, least, counted := 0.0, math.Inf(1), 0
	for _, w := range words {
		if !w.letter {
			sum, least, counted = sum+w.value, min(least, w.value), counted+1
		}
	}
	if counted == 0 {
		return 0
	}
	return (sum/float64(counted) + least) / 2
}

// shapeFactor weighs a phrase of so many tokens by its form. A phrase that repeats
// a word gets 0, since it is nearly always a row of a table.
func shapeFactor(tokens int, content []wordContrast) float64 {
	for i, w := range content {
		if slices.ContainsFunc(content[:i], func(other wordContrast) bool { return other.family == w.family }) {
			return 0
		}
	}
	switch {
	case tokens == 1:
		return 1
	case tokens > len(content):
		return severalWords * withPreposition
	}
	return severalWords
}

// countLabels counts, for each candidate, the occurrences that a number follows in their sentence.
func countLabels(set *extract.Set) []int32 {
	text, rest := set.Text, set.Occurrences
	labels := make([]int32, len(set.Candidates))
	for _, end := range text.Bounds() {
		for ; len(rest) > 0 && int(rest[0].From) < end; rest = rest[1:] {
			if next := int(rest[0].To); next < end {
				if first, _ := utf8.DecodeRuneInString(text.Forms[text.Tokens[next].Form]); unicode.IsDigit(first) {
					labels[rest[0].Candidate]++
				}
			}
		}
	}
	return labels
}
