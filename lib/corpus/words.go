package corpus

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Words returns the words of text as CONTES counts them: [AllWords] without
// the stop words.
func Words(text string) []string {
	words := AllWords(text)
	kept := words[:0]
	for _, w := range words {
		if !stopWords[w] {
			kept = append(kept, w)
		}
	}
	return kept
}

// AllWords returns the runs of letters and digits in text, lower-cased and
// with composed accents. They share one copy of the text: clone a word to keep it.
func AllWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFC.String(text)), func(r rune) bool {
		if r < 0x80 {
			return (r < 'a' || r > 'z') && (r < '0' || r > '9')
		}
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
}

// stopWords are English function words. Of the single letters only "a" and the
// possessive "s" are here, since the others name things: T cell, vitamin D.
var stopWords = setOf(`
	a an the this that these those each every either neither some any all both few more most other such no nor not
	s me my we us our ours you your yours he him his she her hers it its they them their theirs
	myself yourself himself herself itself ourselves themselves who whom whose which what
	am is are was were be been being have has had having do does did doing
	can could may might must shall should will would
	about above after against among at before below between by down during for from in into of off on onto out over
	through to under until up upon with within
	and but or if because as while than so then when where why how whether
	again also further here there just now once only own same too very`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		set[w] = true
	}
	return set
}
