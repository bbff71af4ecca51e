package extract

import (
	"strings"
	"unicode"

	_ "github.com/jdkato/prose/v3/tag/lang/fr" // the French tagger
)

//nolint:misspell // These words are French.
var french = language{
	code:         "fr",
	headFirst:    true,
	prepositions: wordsOf("de d' du des à au aux"),
	vague: wordsOf(`tel telle tels telles autre autres même mêmes plusieurs certain certaine certains certaines
		divers diverses différents différentes nombreux nombreuses premier première premiers premières
		dernier dernière derniers dernières précédent précédente suivant suivante suivants suivantes
		présent présente tout toute tous toutes`),
	connectors: wordsOf("de d' du des à au aux en pour contre sur par et &"),
	idioms: wordsOf(`par_exemple par_rapport en_cas le_cas en_effet en_vue en_vigueur en_vertu en_matière en_raison en_outre
		en_particulier en_fonction en_cause en_question en_compte compte_tenu mise_en en_œuvre en_oeuvre en_place en_cours
		au_sein au_cours au_moyen au_titre au_sens au_regard à_titre l'_égard l'_encontre`),
	numbered: wordsOf("type sous-type sérotype génotype classe phase stade grade"),
	adverb:   "ADV",
	noun:     "NOUN",
	common:   wordsOf("le la les de du des un une est dans pour"),
	mend:     mendFrench,
	singular: frenchSingular,
	respell:  frenchSpelling.Replace,
}

// mendFrench reads a participle that closes a noun phrase as an adjective, as
// in "crime organisé", and keeps signs, dates and the letters of lists out of terms.
func mendFrench(words, tags []string) {
	for i, word := range words {
		switch {
		case !strings.ContainsFunc(word, unicode.IsLetter):
			if class := ClassOf(tags[i]); class != Number && class != Punctuation {
				tags[i] = "SYM"
			}
		case frenchMonths[word] || len(word) == 1 && unicode.IsLower(rune(word[0])) && tags[i] != "AUX" && tags[i] != "PRON":
			tags[i] = "SYM"
		case tags[i] == "VERB" && i > 0 && tags[i-1] == "NOUN" && hasAnySuffix(word, "é", "ée", "és", "ées"):
			if i+1 == len(words) || tags[i+1] != "ADP" && tags[i+1] != "DET" && tags[i+1] != "ADV" {
				tags[i] = "ADJ"
			}
		}
	}
}

var frenchMonths = wordsOf("janvier février mars avril mai juin juillet août septembre octobre novembre décembre")

func frenchSingular(word string) string {
	switch n := len(word); {
	case n < 4:
		return word
	case strings.HasSuffix(word, "aux") && !strings.HasSuffix(word, "eaux") && n > 5:
		return word[:n-2] + "l"
	case hasAnySuffix(word, "s", "eaux", "eux"):
		return word[:n-1]
	}
	return word
}

// frenchSpelling drops what the reform of 1990, or a keyboard, makes optional.
var frenchSpelling = strings.NewReplacer("œ", "oe", "î", "i", "û", "u", "è", "é")
