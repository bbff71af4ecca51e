package extract

import (
	"strings"
	"unicode"

	_ "github.com/jdkato/prose/v3/tag/lang/fr" // the French tagger

	"github.com/termhood/termhood/lib/internal/words"
)

//nolint:misspell // These words are French.
var french = language{
	code:         "fr",
	headFirst:    true,
	prepositions: words.SetOf("de d' du des à au aux"),
	vague: words.SetOf(`tel telle tels telles autre autres même mêmes plusieurs certain certaine certains certaines
		divers diverses différents différentes nombreux nombreuses premier première premiers premières
		dernier dernière derniers dernières précédent précédente suivant suivante suivants suivantes
		présent présente tout toute tous toutes`),
	linking:    words.SetOf("de d' du des à au aux en contre pour par sur sans sous avec"),
	widen:      widenFrench,
	connectors: words.SetOf("de d' du des à au aux en pour contre sur par et &"),
	idioms: bySecondWord(`par_exemple par_rapport en_cas le_cas en_effet en_vue en_vigueur en_vertu en_matière en_raison en_outre
		en_particulier en_fonction en_cause en_question en_compte compte_tenu mise_en en_œuvre en_oeuvre en_place en_cours
		au_sein au_cours au_moyen au_titre au_sens au_regard à_titre l'_égard l'_encontre`),
	numbered: words.SetOf("type sous-type sérotype génotype classe phase stade grade"),
	adverb:   "ADV",
	noun:     "NOUN",
	common:   words.SetOf("le la les de du des un une est dans pour"),
	mend:     mendFrench,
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

var frenchMonths = words.SetOf("janvier février mars avril mai juin juillet août septembre octobre novembre décembre")
