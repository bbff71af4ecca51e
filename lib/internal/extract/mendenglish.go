package extract

import (
	"strings"
	"unicode"

	"github.com/termhood/termhood/lib/internal/words"
)

// mendEnglish corrects the general tagger, which was trained on news and often
// takes the words of science for verbs, numbers or pronouns.
func mendEnglish(words, tags []string) {
	for i := range words {
		tags[i] = tagBySpelling(words, tags, i)
	}
	for i := 1; i < len(words); i++ {
		tags[i] = tagByNeighbours(words, tags, i)
	}
}

func tagBySpelling(words, tags []string, i int) string {
	word, tag, class := words[i], tags[i], ClassOf(tags[i])
	hyphen, small := strings.LastIndexByte(word, '-'), strings.ToLower(word)
	switch {
	case fixedTags[small] != "" && !isCode(word):
		return fixedTags[small]
	case word == "5'" || word == "3'":
		return "JJ"
	case !strings.ContainsFunc(word, unicode.IsLetter):
		if class == Noun || class == Adjective || class == Verb {
			return signTag(word)
		}
	case hyphen > 0 && isAttribute(word[hyphen+1:]):
		return "JJ"
	case class == Noun:
	case isCode(word), greekLetters[word], isSubstance(word), isLetterName(words, tags, i):
		return "NN"
	case tag == "PRP" && len(word) > 4 && !strings.Contains(small, "sel"):
		return "NN"
	case hyphen > 0 && class != Adjective && class != Adverb && class != Participle:
		return "NN"
	}
	return tag
}

var articles = words.SetOf("the a an The An its their")

// tagByNeighbours refuses a verb where only a noun phrase can go on, and the reverse.
func tagByNeighbours(words, tags []string, i int) string {
	nextWord, next := "", Other
	if i+1 < len(words) {
		nextWord, next = words[i+1], ClassOf(tags[i+1])
	}
	before := ClassOf(tags[i-1])
	opened := before == Determiner && articles[words[i-1]] || tags[i-1] == "PRP$"
	switch tag := tags[i]; {
	case opened && (tag == "VB" || tag == "VBP" || tag == "VBG" && nextWord == "of"):
		return "NN"
	case opened && tag == "VBZ":
		return "NNS"
	case opened && tag == "VBD" && next == Noun:
		return "JJ"
	case tag == "NNS" && (before == Noun || before == Adverb || tags[i-1] == "WDT") && articles[nextWord]:
		return "VBZ"
	}
	return tags[i]
}

// fixedTags has common words of scientific prose that the general tagger misreads.
var fixedTags = map[string]string{
	"unlike": "IN", "whereas": "IN", "whilst": "IN", "via": "IN", "versus": "IN", "vs": "IN", "vs.": "IN", "albeit": "IN",
	"amongst": "IN", "upon": "IN", "whereby": "WRB", "wherein": "WRB", "herein": "RB", "hereby": "RB", "thereby": "RB", "thereof": "RB",
	"hence": "RB", "e.g.": "RB", "i.e.": "RB", "etc": "RB", "etc.": "RB", "et": "CC", "al.": "RB", "and/or": "CC", "cannot": "MD",
	"red": "JJ", "naked": "JJ", "vitro": "FW", "vivo": "FW", "situ": "FW", "novo": "FW",
}

// signTag tags a token that holds no letter.
func signTag(word string) string {
	if strings.ContainsFunc(word, unicode.IsDigit) {
		return "CD"
	}
	return "SYM"
}

// isAttribute reports whether a compound that ends in word is an adjective,
// as "IL-2-induced" and "tissue-specific" are.
func isAttribute(word string) bool {
	return len(word) > 4 && hasAnySuffix(word, "ed", "ing", "ive", "ic", "ible", "pendent", "ficient", "sistant") ||
		word == "like" || word == "free" || word == "rich"
}

// isSubstance reports whether a word ends as only nouns do, and the names of
// proteins, cells and diseases above all.
func isSubstance(word string) bool {
	return len(word) > 7 && hasAnySuffix(word, "orin", "ycin", "ulin", "ein", "tase", "nase", "kine", "kines", "cyte", "cytes", "osis", "emia", "tion", "tions", "ity")
}

// isCode reports whether a word is written as no ordinary word is: "p53",
// "mRNA", "CD4+", "NF-κB".
func isCode(word string) bool {
	var capital, small bool
	for i, r := range word {
		if unicode.IsDigit(r) || r == '+' || unicode.Is(unicode.Greek, r) {
			return true
		}
		capital = capital || i > 0 && unicode.IsUpper(r)
		small = small || unicode.IsLower(r)
	}
	return capital && (small || !shouted[word])
}

// shouted are the function words that a heading in capitals holds.
var shouted = words.SetOf("AND OR OF TO IN ON AT BY AS FOR THE AN IS ARE BE WITH FROM NOT THAT THIS WE YOU THEY")

// isLetterName reports whether word i is a capital that names something, as in
// "cyclosporin A" and "class I", and is neither article nor pronoun.
func isLetterName(words, tags []string, i int) bool {
	word := words[i]
	if len(word) != 1 || word[0] < 'A' || word[0] > 'Z' {
		return false
	}
	return word != "A" && word != "I" || i > 0 && ClassOf(tags[i-1]) == Noun
}

var greekLetters = words.SetOf("alpha beta gamma delta epsilon zeta theta kappa lambda mu sigma tau omega")
