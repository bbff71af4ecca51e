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
	prepositions, vague wordSet
	// connectors may stand inside a span.
	connectors wordSet
	// idioms are pairs of words, joined by "_", whose noun names nothing.
	// They get the tag adverb.
	idioms wordSet
	// numbered are the nouns that make a name with the digit after them.
	numbered wordSet
	// adverb and noun are tags.
	adverb, noun string
	// common are frequent words that the other languages lack.
	common wordSet
	// mend corrects the general tagger's usual mistakes on technical prose.
	mend func(words, tags []string)
	// singular strips the plural ending of a lower-case word.
	singular func(word string) string
	// respell gives one spelling to the accepted spellings of a singular word.
	respell func(word string) string
}

var languages = map[string]*language{"en": &english, "fr": &french}

func languageNamed(code string) (*language, error) {
	if lang, ok := languages[code]; ok {
		return lang, nil
	}
	return nil, fault.Inputf("unknown language %q: %s", code, fault.Suggest(code, slices.Sorted(maps.Keys(languages))))
}

type wordSet map[string]bool

func wordsOf(list string) wordSet {
	set := wordSet{}
	for _, word := range strings.Fields(list) {
		set[word] = true
	}
	return set
}

func hasAnySuffix(word string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix(word, s) })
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
