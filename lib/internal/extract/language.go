package extract

import (
	"maps"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
)

// A language holds all that the extractor knows of one.
type language struct {
	code string
	// headFirst says that adjectives follow their noun.
	headFirst bool
	// prepositions may stand inside a chunk, and vague words end one.
	prepositions, vague map[string]bool
	// linking are the prepositions that make a pair of two noun phrases, and widen
	// gives its class in a chunk to a word that the talk's patterns leave out. Both
	// serve [Options.Wide].
	linking map[string]bool
	widen   func(before, this, after taggedWord) Class
	// connectors may stand inside a span.
	connectors map[string]bool
	// idioms are pairs of words whose noun names nothing. They get the tag adverb.
	idioms wordPairs
	// numbered are the nouns that make a name with the digit after them.
	numbered map[string]bool
	// adverb and noun are tags.
	adverb, noun string
	// common are frequent words that the other languages lack.
	common map[string]bool
	// mend corrects the general tagger's usual mistakes on technical prose.
	mend func(words, tags []string)
}

var languages = map[string]*language{"en": &english, "fr": &french}

func languageNamed(code string) (*language, error) {
	if lang, ok := languages[code]; ok {
		return lang, nil
	}
	return nil, fault.Inputf("unknown language %q: %s", code, fault.Suggest(code, slices.Sorted(maps.Keys(languages))))
}

// A Class is a part of speech, at the grain that extraction needs.
type Class uint8

// The classes. Every tag that is not listed in ClassOf is Other.
const (
	Other Class = iota
	Noun
	Adjective
	Foreign
	Preposition
	Determiner
	Participle
	Verb
	Adverb
	Number
	Conjunction
	Punctuation
)

// ClassOf returns the class of a Penn Treebank or Universal tag.
func ClassOf(tag string) Class {
	switch tag {
	case "NN", "NNS", "NNP", "NNPS", "NOUN", "PROPN":
		return Noun
	case "JJ", "JJR", "ADJ":
		return Adjective
	case "FW", "X":
		return Foreign
	case "IN", "TO", "ADP":
		return Preposition
	case "DT", "DET":
		return Determiner
	case "VBG", "VBN":
		return Participle
	case "VB", "VBD", "VBP", "VBZ", "VERB":
		return Verb
	case "RB", "ADV":
		return Adverb
	case "CD", "NUM":
		return Number
	case "CC", "CCONJ":
		return Conjunction
	case ",", ".", ":", "(", ")", "-LRB-", "-RRB-", "``", "''", "-", "HYPH", "PUNCT":
		return Punctuation
	}
	return Other
}

// wordPairs lists under each second word the words that may come before it.
type wordPairs map[string][]string

// bySecondWord reads pairs of words that are each joined by "_".
func bySecondWord(list string) wordPairs {
	pairs := wordPairs{}
	for pair := range strings.FieldsSeq(list) {
		first, second, _ := strings.Cut(pair, "_")
		pairs[second] = append(pairs[second], first)
	}
	return pairs
}

// has reports whether two words are a pair. The first may have capitals.
func (p wordPairs) has(first, second string) bool {
	firsts := p[second]
	return firsts != nil && slices.Contains(firsts, strings.ToLower(first))
}
