package extract

import (
	"iter"
	"slices"

	"github.com/termhood/termhood/lib/internal/words"
)

// This file holds the patterns of [Options.Wide], which find terms that the
// talk's chunks of nouns and adjectives cut in two.

// widenClasses lets into the chunks of one sentence the words that act as a noun
// or an adjective there, although their tag is another.
func (c *chunker) widenClasses(from, to int) {
	for i := from; i < to; i++ {
		if c.classes[i] == Other {
			c.classes[i] = c.lang.widen(c.around(i, from, to))
		}
	}
}

// A taggedWord is a token in lower case, with its part of speech.
type taggedWord struct {
	word, tag string
	class     Class
}

// around returns token i of a sentence with its neighbours. A neighbour beyond
// the sentence counts as punctuation.
func (c *chunker) around(i, from, to int) (before, this, after taggedWord) {
	at := func(j int) taggedWord {
		if j < from || j >= to {
			return taggedWord{class: Punctuation}
		}
		token := c.text.Tokens[j]
		return taggedWord{c.words[token.Form], c.text.Tags[token.Tag], c.tagClasses[token.Tag]}
	}
	return at(i - 1), at(i), at(i + 1)
}

// widenEnglish takes a participle for an adjective where no verb can stand, as in
// "the rated power", and for a noun where it ends a compound, as in "money laundering".
func widenEnglish(before, this, after taggedWord) Class {
	if this.class != Participle || emptyParticiples[this.word] {
		return Other
	}
	gerund, beforeNoun := this.tag == "VBG", after.class == Noun || after.class == Adjective
	switch {
	case beforeNoun && (articles[before.word] || before.class == Adjective || !gerund && before.class == Preposition):
		return Adjective
	case gerund && before.class == Noun && (after.class == Punctuation || after.class == Conjunction || after.class == Verb):
		return Noun
	}
	return Other
}

// emptyParticiples point into the text or join its parts, and so belong to no term.
var emptyParticiples = words.SetOf(`following including given using being having been existing remaining corresponding resulting
	according concerning regarding mentioned proposed selected required chosen said so-called`)

// widenFrench takes "mise" for a noun in "mise en selle". The tagger's corrections
// make it an adverb, for the sake of "mise en place" and "mise en œuvre".
func widenFrench(before, this, after taggedWord) Class {
	if this.word == "mise" && after.word == "en" && before.tag != "AUX" {
		return Noun
	}
	return Other
}

// A pair is two noun phrases that a preposition joins, as in "lutte contre la
// corruption". Each side is a node of a tree, and holds no preposition itself.
type pair struct{ head, modifier Occurrence }

// pairs yields the pairs around each of the language's linking prepositions. The
// occurrences must be in order.
func (c *chunker) pairs(occurrences []Occurrence) iter.Seq[pair] {
	return func(yield func(pair) bool) {
		var left Occurrence
		for right := range c.simplePhrases(occurrences) {
			if left.To > 0 && c.links(int(left.To), int(right.From)) && !yield(pair{left, right}) {
				return
			}
			left = right
		}
	}
}

// simplePhrases yields, from left to right, the longest nodes that hold no preposition.
func (c *chunker) simplePhrases(occurrences []Occurrence) iter.Seq[Occurrence] {
	return func(yield func(Occurrence) bool) {
		var end int32
		for _, o := range occurrences {
			if o.From < end || slices.Contains(c.classes[o.From:o.To], Preposition) {
				continue
			}
			if end = o.To; !yield(o) {
				return
			}
		}
	}
}

// links reports whether Tokens[from:to] are a linking preposition, with or
// without an article, inside a sentence.
func (c *chunker) links(from, to int) bool {
	word := func(i int) string { return c.words[c.text.Tokens[i].Form] }
	if to-from != 1 && (to-from != 2 || !frenchArticles[word(from+1)]) || !c.lang.linking[word(from)] {
		return false
	}
	next, _ := slices.BinarySearch(c.text.Sentences, int32(from))
	return int(c.text.Sentences[next]) > to
}
