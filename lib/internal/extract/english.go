package extract

import "strings"

var english = language{
	code:         "en",
	prepositions: wordsOf("of to"),
	vague: wordsOf(`such other several many same first previous various different certain few
		much more most less own further former latter last next numerous additional recent`),
	connectors: wordsOf("of to for in on with and against by at & 's"),
	idioms: wordsOf(`in_contrast by_contrast in_addition in_fact in_order in_turn in_part in_conclusion in_summary
		for_example for_instance with_respect with_regard in_accordance on_behalf in_spite`),
	numbered: wordsOf("type subtype serotype genotype class phase stage grade"),
	adverb:   "RB",
	noun:     "NN",
	common:   wordsOf("the of and is are with that for"),
	mend:     mendEnglish,
	singular: englishSingular,
	respell:  englishSpelling,
}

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
