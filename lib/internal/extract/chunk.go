package extract

import (
	"iter"

	"github.com/termhood/termhood/lib/internal/words"
)

// maxChunk is the most tokens that a chunk may have.
const maxChunk = 11

// A chunker finds the maximal noun phrases of a Text.
type chunker struct {
	text *Text
	lang *language
	// classes gives each token's class in a chunk, and Other if it can be in none.
	classes    []Class
	words      []string // by form, in lower case
	tagClasses []Class  // by tag
	// isPreposition and endsChunk say by form what the language's lists say of its word.
	isPreposition, endsChunk []bool
}

var neverInChunk = words.SetOf(`[ ] " %`)

func newChunker(text *Text, lang *language, opts Options) *chunker {
	c := &chunker{text: text, lang: lang, classes: make([]Class, len(text.Tokens)), words: make([]string, len(text.Forms))}
	for i, form := range text.Forms {
		word := lower(form)
		c.words[i] = word
		c.isPreposition = append(c.isPreposition, lang.prepositions[word])
		c.endsChunk = append(c.endsChunk, lang.vague[word] || neverInChunk[word])
	}
	for _, tag := range text.Tags {
		c.tagClasses = append(c.tagClasses, ClassOf(tag))
	}
	for from, to := range text.Bounds() {
		previous := Other
		for i := from; i < to; i++ {
			previous = c.classify(text.Tokens[i], previous, !opts.NoPrepositions)
			c.classes[i] = previous
		}
		if opts.Wide {
			c.widenClasses(from, to)
		}
	}
	return c
}

func (c *chunker) classify(token Token, previous Class, prepositions bool) Class {
	word, class := c.words[token.Form], c.tagClasses[token.Tag]
	switch {
	case c.isPreposition[token.Form]:
		if prepositions && (word != "to" || previous != Adjective) {
			return Preposition
		}
	case c.endsChunk[token.Form]:
	case class == Noun, class == Adjective, class == Foreign:
		return class
	case class == Determiner && previous == Preposition:
		if !c.lang.headFirst || frenchArticles[word] {
			return class
		}
	}
	return Other
}

// frenchArticles are the determiners that a French term may hold: the tag set
// also counts possessives and demonstratives among them.
var frenchArticles = words.SetOf("le la les l' un une")

// chunks yields the bounds of each chunk in Tokens.
func (c *chunker) chunks() iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, end := range c.text.Bounds() {
			for from < end {
				to := from
				for to < end && c.classes[to] != Other {
					to++
				}
				if a, b := c.trim(from, to); a < b && b-a <= maxChunk && !yield(a, b) {
					return
				}
				from = to + 1
			}
		}
	}
}

// trim drops the tokens that cannot begin or end a noun phrase.
func (c *chunker) trim(from, to int) (int, int) {
	for from < to && !c.opens(from, to) {
		from++
	}
	for from < to && !c.closes(from, to) {
		to--
	}
	return from, to
}

func (c *chunker) opens(from, to int) bool {
	return c.classes[from] == Noun || c.classes[from] == Adjective && from+1 < to && c.classes[from+1] != Preposition
}

// closes reports whether the tokens end in a noun or, where the head comes
// first, in a noun and its adjectives.
func (c *chunker) closes(from, to int) bool {
	for limit := to - maxChunk; c.lang.headFirst && to > max(from+1, limit) && c.classes[to-1] == Adjective; {
		to--
	}
	return from < to && c.classes[to-1] == Noun
}
