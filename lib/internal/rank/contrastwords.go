package rank

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/general"
	"github.com/termhood/termhood/lib/internal/numeric/exact"
)

// A wordContrast says how typical one form of a word is of a corpus.
type wordContrast struct {
	value  float64
	family int  // the same for a word's singular and plural, in any letter case
	letter bool // whether the form is one capital or Greek letter
}

// A family gathers the counts of a word's singular and plural.
type family struct {
	uses, inCapitals int
	general          float64 // its rate in general language
}

// wordContrasts returns the contrast of each form of a text: the logarithm of the
// word's rate in the text over its rate in general language, or 0 if that is
// negative. A symbol, such as a variable of a formula, also has 0.
func wordContrasts(text *extract.Text) []wordContrast {
	families, contrasts := groupFamilies(text)
	uses, running := make([]int, len(text.Forms)), 0
	for _, token := range text.Tokens {
		uses[token.Form]++
	}
	for i, form := range text.Forms {
		f := &families[contrasts[i].family]
		if f.uses += uses[i]; !strings.ContainsFunc(form, unicode.IsLower) {
			f.inCapitals += uses[i]
		}
		if strings.ContainsFunc(form, unicode.IsLetter) {
			running += uses[i]
		}
	}

	words, byForm := text.Words()
	for i, form := range text.Forms {
		first, size := utf8.DecodeRuneInString(form)
		contrasts[i].letter = size == len(form) && (unicode.IsUpper(first) || unicode.Is(unicode.Greek, first))
		if f := families[contrasts[i].family]; !isSymbol(words[byForm[i]], 2*f.inCapitals >= f.uses) {
			contrasts[i].value = max(0, exact.Log(ratio(float64(f.uses), running)/(f.general+general.Rarest)))
		}
	}
	return contrasts
}

// groupFamilies returns the families of a text's words with their general rates,
// and for each form its family.
func groupFamilies(text *extract.Text) ([]family, []wordContrast) {
	table := general.Of(text.Language)
	words, byForm := text.Words()
	var families []family
	numbers, byWord := make(map[string]int, len(words)), make([]int, len(words))
	for i, word := range words {
		singular := text.Singular(word)
		n, known := numbers[singular]
		if !known {
			n, numbers[singular] = len(families), len(families)
			families = append(families, family{general: generalRate(table, singular) + table.Rate(singular+"s")})
		}
		if word != singular && word != singular+"s" {
			families[n].general += table.Rate(word)
		}
		byWord[i] = n
	}
	contrasts := make([]wordContrast, len(text.Forms))
	for i := range contrasts {
		contrasts[i].family = byWord[byForm[i]]
	}
	return families, contrasts
}

// generalRate returns the rate of a word in general language. The table has no
// compounds, such as "tip-speed" or "il-2": one is taken to be ten times rarer than its rarest part.
func generalRate(table *general.Table, word string) float64 {
	rate := 1.0
	for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if part == word {
			return table.Rate(word)
		}
		rate = min(rate, table.Rate(part))
	}
	return rate / 10
}

// isSymbol reports whether a lower-case token is a variable, a unit, an address or
// a piece of a formula. Two letters make a word only if they are usually capitals.
func isSymbol(word string, capitals bool) bool {
	latin, length := 0, 0
	for i, r := range word {
		switch length++; {
		case unicode.Is(unicode.Latin, r):
			latin++
		case unicode.IsLetter(r), unicode.IsDigit(r):
		case i == 0, !strings.ContainsRune("-+' ", r) && !strings.HasPrefix(word[i:], ". "):
			return true
		}
	}
	return latin == 0 || length < 3 && (latin == 1 || !capitals)
}
