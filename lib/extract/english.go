package extract

import (
	"strings"
	"unicode"
)

var english = language{
	code:         "en",
	prepositions: wordsOf("of to"),
	vague: wordsOf(`such other several many same first previous various different certain few
		much more most less own further former latter last next numerous additional recent`),
	connectors: wordsOf("of to for in on with and against by at & 's"),
	mend:       mendEnglish,
	singular:   englishSingular,
	respell:    englishSpelling,
}

// mendEnglish retags the names of genes, chemicals and devices, which the
// general tagger never saw and often takes for numbers or verbs.
func mendEnglish(words, tags []string) {
	for i, word := range words {
		class := ClassOf(tags[i])
		hyphen := strings.LastIndexByte(word, '-')
		switch {
		case !strings.ContainsFunc(word, unicode.IsLetter):
			if class == Noun || class == Adjective || class == Verb {
				tags[i] = signTag(word)
			}
		case hyphen > 0 && isAttribute(word[hyphen+1:]):
			tags[i] = "JJ"
		case class == Noun:
		case isCode(word), greekLetters[word], isLetterName(words, tags, i):
			tags[i] = "NN"
		case hyphen > 0 && class != Adjective && class != Adverb && class != Participle:
			tags[i] = "NN"
		}
	}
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
var shouted = wordsOf("AND OR OF TO IN ON AT BY AS FOR THE AN IS ARE BE WITH FROM NOT THAT THIS")

// isLetterName reports whether word i is a capital that names something, as in
// "cyclosporin A" and "class I", and is neither article nor pronoun.
func isLetterName(words, tags []string, i int) bool {
	word := words[i]
	if len(word) != 1 || word[0] < 'A' || word[0] > 'Z' {
		return false
	}
	return word != "A" && word != "I" || i > 0 && ClassOf(tags[i-1]) == Noun
}

var greekLetters = wordsOf("alpha beta gamma delta epsilon zeta theta kappa lambda mu sigma tau omega")

func englishSingular(word string) string {
	switch {
	case len(word) < 4 || !strings.HasSuffix(word, "s") || hasAnySuffix(word, "ss", "us", "is", "'s"):
		return word
	case len(word) > 4 && strings.HasSuffix(word, "ies"):
		return word[:len(word)-3] + "y"
	case hasAnySuffix(word, "sses", "xes", "ches", "shes", "viruses"):
		return word[:len(word)-2]
	}
	return word[:len(word)-1]
}

var americanSpelling = strings.NewReplacer(
	"isation", "ization", "ised", "ized", "ising", "izing", "aem", "em", "oedem", "edem", "oestr", "estr",
	"paed", "ped", "sulph", "sulf", "lling", "ling", "α", "alpha", "β", "beta", "γ", "gamma", "δ", "delta", "κ", "kappa",
)

func englishSpelling(word string) string {
	word = americanSpelling.Replace(word)
	switch n := len(word); {
	case n > 5 && strings.HasSuffix(word, "our"):
		return word[:n-3] + "or"
	case n > 4 && hasAnySuffix(word, "tre", "bre"):
		return word[:n-2] + "er"
	}
	return word
}
