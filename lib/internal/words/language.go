package words

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A Language is the two-letter code of a language. Any but French is read as English.
type Language string

// The languages that have word lists.
const (
	English Language = "en"
	French  Language = "fr"
)

// IsFunctionWord reports whether a lower-case word is an article, a pronoun, a preposition or the like.
func (l Language) IsFunctionWord(word string) bool {
	if l == French {
		return frenchFunctionWords[word]
	}
	return englishFunctionWords[word]
}

// Singular strips the regular plural ending of a lower-case word. The talk's
// trees and saved rankers depend on its exact results; [Language.Lemma] builds on it.
func (l Language) Singular(word string) string {
	if l == French {
		return frenchSingular(word)
	}
	return englishSingular(word)
}

// Lemma returns the singular of a lower-case noun as a dictionary lists it.
// It knows the common irregular and Latin plurals, and the singulars that end in s.
func (l Language) Lemma(word string) string {
	irregular := englishIrregular
	if l == French {
		irregular = frenchIrregular
	}
	if lemma, ok := irregular[word]; ok {
		return lemma
	}
	if l != French && HasAnySuffix(word, "s", "a", "e", "i", "n") {
		for _, e := range englishEndings {
			if base, ok := strings.CutSuffix(word, e.plural); ok && len(base) >= e.shortestBase {
				return base + e.singular
			}
		}
	}
	return l.Singular(word)
}

// Stem folds the accents, the plural and the spelling of a lower-case word. A stem
// need not be a word: it only has to be the same for all the word's variants.
func (l Language) Stem(word string) string {
	if l != French {
		return foldDigraphs(englishSpelling(l.Lemma(dropAccents(word))))
	}
	// A final accent tells French words apart, as "marché" from "marche".
	if base, ok := strings.CutSuffix(l.Lemma(word), "é"); ok {
		return foldDigraphs(dropAccents(base)) + "é"
	}
	return foldDigraphs(dropAccents(l.Lemma(word)))
}

// unaccented spells the Latin letters that Unicode does not take apart.
var unaccented = strings.NewReplacer(pairsOf("æ:ae œ:oe ß:ss ø:o ł:l đ:d ı:i")...)

// dropAccents removes the accents of the European alphabets. The marks of other scripts are letters' equals, and stay.
func dropAccents(word string) string {
	if isASCII(word) {
		return word
	}
	return unaccented.Replace(strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFKD.String(word)))
}

// shortWord is the length up to which spelling is not folded: a "poet" is no "pet".
const shortWord = 4

// foldDigraphs writes "ae" and "oe" as "e", except at the end, so that "anaemia" meets "anemia".
func foldDigraphs(word string) string {
	if len(word) <= shortWord || !strings.Contains(word, "ae") && !strings.Contains(word, "oe") {
		return word
	}
	folded := make([]byte, 0, len(word))
	for i := range len(word) {
		for word[i] == 'e' && i < len(word)-1 && len(folded) > 0 && strings.IndexByte("ao", folded[len(folded)-1]) >= 0 {
			folded = folded[:len(folded)-1]
		}
		folded = append(folded, word[i])
	}
	return string(folded)
}

// derivations are the endings that make adjectives and nouns of one root. The first that fits applies.
var derivations = strings.Fields("ational ation ical ency ance ence ant ent eal ial ian ous ary ium ing ic al ar ed um us is ia es e a y")

// Root folds the derivation of an English stem too, so that "duodenal" meets
// "duodenum" and "pharyngeal" meets "pharynx". Words with one root are related, not the same.
func Root(stem string) string {
	const shortest = 4
	if base, ok := strings.CutSuffix(stem, "nx"); ok {
		return base + "ng"
	}
	for _, ending := range derivations {
		if base, ok := strings.CutSuffix(stem, ending); ok && len(base) >= shortest {
			return strings.TrimSuffix(base, "e")
		}
	}
	return stem
}

// Roots returns the [Root] of each stem.
func Roots(stems []string) []string {
	roots := make([]string, len(stems))
	for i, stem := range stems {
		roots[i] = Root(stem)
	}
	return roots
}
