package learn

import (
	"strings"
	"unicode"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/words"
)

// phraseKey folds a term's plurals, hyphens and spelling. A saved ranker holds the hashes of
// these keys, so the rules here are part of its format, and cannot follow those of package words.
func phraseKey(text *extract.Text, term string) string {
	var key strings.Builder
	for word := range strings.FieldsFuncSeq(term, func(r rune) bool { return r == '-' || unicode.IsSpace(r) }) {
		if text.Language == "fr" {
			key.WriteString(frenchSpelling.Replace(text.Singular(word)))
		} else {
			key.WriteString(englishSpelling(text.Singular(word)))
		}
	}
	// A final hyphen is a sign: "CD4-" is no spelling of "CD4".
	if strings.HasSuffix(term, "-") {
		key.WriteByte('-')
	}
	return key.String()
}

var (
	frenchSpelling   = strings.NewReplacer("œ", "oe", "î", "i", "û", "u", "è", "é")
	americanSpelling = strings.NewReplacer(
		"isation", "ization", "ised", "ized", "ising", "izing", "aem", "em", "oedem", "edem", "oestr", "estr",
		"paed", "ped", "sulph", "sulf", "lling", "ling", "α", "alpha", "β", "beta", "γ", "gamma", "δ", "delta", "κ", "kappa",
	)
)

func englishSpelling(word string) string {
	word = americanSpelling.Replace(word)
	switch n := len(word); {
	case n > 5 && strings.HasSuffix(word, "our"):
		return word[:n-3] + "or"
	case n > 4 && words.HasAnySuffix(word, "tre", "bre"):
		return word[:n-2] + "er"
	}
	return word
}
