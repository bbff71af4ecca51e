package phrase

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// irregular holds the plurals that no rule finds, and numbers written in letters.
var irregular = map[string]string{
	"children": "child", "men": "man", "women": "woman", "people": "person", "mice": "mouse", "lice": "louse",
	"teeth": "tooth", "feet": "foot", "geese": "goose", "calves": "calf", "leaves": "leaf",
	"media": "medium", "bacteria": "bacterium", "sera": "serum", "fungi": "fungus", "nuclei": "nucleus",
	"i": "1", "ii": "2", "iii": "3", "iv": "4", "vi": "6", "vii": "7", "viii": "8", "ix": "9",
	"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9",
	"first": "1", "second": "2", "third": "3", "fourth": "4", "fifth": "5", "sixth": "6", "seventh": "7", "eighth": "8", "ninth": "9",
}

// endings maps a plural's ending to the singular's. The first that fits applies.
var endings = [][2]string{
	{"ss", "ss"}, {"us", "us"}, {"is", "is"},
	{"ies", "y"}, {"sses", "ss"}, {"shes", "sh"}, {"ches", "ch"}, {"xes", "x"}, {"oes", "o"}, {"ae", "a"}, {"s", ""},
}

var american = strings.NewReplacer("ae", "e", "oe", "e", "our", "or")

// Stem folds a lower-case word's accents, plural and British spelling. A stem
// need not be a word: it only has to be the same for the word's variants.
func Stem(word string) string {
	word = strings.Map(dropMark, norm.NFKD.String(word))
	if stem, ok := irregular[word]; ok {
		return stem
	}
	if len(word) <= 3 {
		return word
	}
	for _, e := range endings {
		if base, ok := strings.CutSuffix(word, e[0]); ok {
			word = base + e[1]
			break
		}
	}
	if len(word) <= 4 {
		return word
	}
	return american.Replace(word)
}

func dropMark(r rune) rune {
	if unicode.Is(unicode.Mn, r) {
		return -1
	}
	return r
}

// derivations are the endings that make adjectives and nouns of one root. The first that fits applies.
var derivations = strings.Fields("ational ation ical ency ance ence ant ent eal ial ian ous ary ium ing ic al ar ed um us is ia e a y")

// Roots returns the root of each stem.
func Roots(stems []string) []string {
	roots := make([]string, len(stems))
	for i, stem := range stems {
		roots[i] = Root(stem)
	}
	return roots
}

// Root folds a stem's derivation too, so that "duodenal" meets "duodenum" and "pharyngeal" "pharynx".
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
