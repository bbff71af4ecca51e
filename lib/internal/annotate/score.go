package annotate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/words"
	"github.com/termhood/termhood/lib/ontology"
)

// A Tally counts the spans of a document, or of several.
type Tally struct {
	Gold, Found float64
	// Right counts the found spans that are gold ones, and Linked those of them whose first concept is a gold one.
	Right, Linked float64
}

// Add returns the sum of two tallies.
func (t Tally) Add(u Tally) Tally {
	return Tally{t.Gold + u.Gold, t.Found + u.Found, t.Right + u.Right, t.Linked + u.Linked}
}

// Measures returns the precision, recall and F1 of so many hits. A share of nothing is 0.
func (t Tally) Measures(hits float64) (precision, recall, f1 float64) {
	if hits == 0 {
		return 0, 0, 0
	}
	return hits / t.Found, hits / t.Gold, 2 * hits / (t.Found + t.Gold)
}

// The kinds of mistake.
const (
	missed       = "missed"
	spurious     = "spurious"
	wrongConcept = "wrong concept"
)

// A Mistake is a gold span that was missed, a spurious one that was found, or a right one with a wrong concept.
type Mistake struct {
	Kind, Text string
	// Extent runs from the mention's first character to its last. It is empty if the mention has no offsets.
	Extent      corpus.Span
	Gold, Found []string // concept ids
}

// Score compares the mentions found in a document with its gold mentions. A
// span is right only if it has exactly the offsets of a gold one, and a span
// that is listed twice counts once. The mistakes are in the order of the text.
func Score(o *ontology.Ontology, gold corpus.Document, found []corpus.Mention) (Tally, []Mistake) {
	text := []rune(gold.Text)
	truths, guesses := byOffsets(gold.Mentions, text), byOffsets(found, text)
	tally := Tally{Gold: float64(len(truths.list)), Found: float64(len(guesses.list))}

	var mistakes []Mistake
	for _, truth := range truths.list {
		i, ok := guesses.index[fmt.Sprint(truth.Spans)]
		if !ok {
			mistakes = append(mistakes, Mistake{missed, truth.Text, outerSpan(truth), truth.Concepts, nil})
			continue
		}
		tally.Right++
		if guess := guesses.list[i].Concepts; len(guess) > 0 && isAmong(o, guess[0], truth.Concepts) {
			tally.Linked++
		} else {
			mistakes = append(mistakes, Mistake{wrongConcept, truth.Text, outerSpan(truth), truth.Concepts, guess})
		}
	}
	for _, guess := range guesses.list {
		if _, ok := truths.index[fmt.Sprint(guess.Spans)]; !ok {
			mistakes = append(mistakes, Mistake{spurious, guess.Text, outerSpan(guess), nil, guess.Concepts})
		}
	}

	slices.SortStableFunc(mistakes, func(a, b Mistake) int { return cmp.Or(a.Extent.Start-b.Extent.Start, b.Extent.End-a.Extent.End) })
	return tally, mistakes
}

// placedMentions are mentions with distinct offsets.
type placedMentions struct {
	list  []corpus.Mention
	index map[string]int // by their printed spans; a mention without offsets is left out, and so matches none
}

// byOffsets merges the mentions that have the same offsets into one with all their concepts.
func byOffsets(mentions []corpus.Mention, text []rune) placedMentions {
	placed := placedMentions{index: map[string]int{}}
	for _, m := range mentions {
		m.Spans = joinFragments(m.Spans, text)
		key := fmt.Sprint(m.Spans)
		if i, again := placed.index[key]; again {
			placed.list[i].Concepts = slices.Concat(placed.list[i].Concepts, m.Concepts)
			continue
		}
		if len(m.Spans) > 0 {
			placed.index[key] = len(placed.list)
		}
		placed.list = append(placed.list, m)
	}
	return placed
}

// joinFragments makes one span of those that only white space parts, as brat writes a mention that runs over a line's end.
func joinFragments(spans []corpus.Span, text []rune) []corpus.Span {
	var joined []corpus.Span
	for _, s := range spans {
		if n := len(joined) - 1; n >= 0 && joined[n].End <= s.Start && s.Start <= len(text) && strings.TrimSpace(string(text[joined[n].End:s.Start])) == "" {
			joined[n].End = s.End
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

func outerSpan(m corpus.Mention) corpus.Span {
	if len(m.Spans) == 0 {
		return corpus.Span{}
	}
	return corpus.Span{Start: m.Spans[0].Start, End: m.Spans[len(m.Spans)-1].End}
}

// isAmong reports whether one of the ids names the same concept as id.
func isAmong(o *ontology.Ontology, id string, ids []string) bool {
	concept, known := o.Index(id)
	return known && slices.ContainsFunc(ids, func(other string) bool {
		c, ok := o.Index(other)
		return ok && c == concept
	})
}

// Misplaced returns the mentions whose words do not stand in a text at their offsets.
func Misplaced(mentions []corpus.Mention, text string) []corpus.Mention {
	characters := []rune(text)
	return slices.DeleteFunc(slices.Clone(mentions), func(m corpus.Mention) bool {
		var there []string
		for _, s := range m.Spans {
			there = append(there, string(characters[min(s.Start, len(characters)):min(s.End, len(characters))]))
		}
		return len(there) == 0 || slices.Equal(words.Runs(strings.Join(there, " ")), words.Runs(m.Text))
	})
}
