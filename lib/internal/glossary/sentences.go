package glossary

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/words"
)

// A Sentence shows a term in use.
type Sentence struct {
	Text, Source string
	// Defining says that it has the form of a definition of the term.
	Defining bool
}

const (
	// MostSentences is the number of sentences that an entry has, where the texts allow.
	MostSentences = 3
	// mostTokens is the length beyond which a sentence is more likely a table, and is cut.
	mostTokens = 80
)

// The words after a term that starts a definition, and before one that ends it.
var (
	defines = regexp.MustCompile(`^["”»]? ?(\([^()]*\) )?(` +
		`(is|are) (an?|the) (?:[^m]|m[^o])|((is|are|can be|may be|has been) )?(\w+ly )?defined as |refers? to |means |denotes |consists of |` +
		`est (une?|l[ea]) |est l['’]|sont [dl]es |désigne|se défini|est définie? comme |consiste (à|en) |s['’]entend )`)
	names = regexp.MustCompile(`(?i)( (is|are|,) ?(\w+ )?(called|termed|known as|referred to as)|appelée?s?|on entend par|on appelle) ((an?|the|l[ea]|les|une?) |l['’])?["“«]? ?$`)
	opens = regexp.MustCompile(`(?i)^((an?|the|l[ea]|les|une?)|l['’])? ?["“«]?$`)
)

// sentenceOf returns the bounds of the sentence that holds an occurrence.
func sentenceOf(text *extract.Text, o extract.Occurrence) (from, to int32) {
	i, _ := slices.BinarySearch(text.Sentences, o.From+1)
	if i > 0 {
		from = text.Sentences[i-1]
	}
	return from, text.Sentences[i]
}

// tighten removes the spaces that a tokenised corpus has around punctuation.
var tighten = regexp.MustCompile(`(?i) ([,.)\]]|'s\b)|([(\[]|\b(?:[cdjlmns]|qu|lorsqu|jusqu|puisqu)['’]) `)

// written returns some tokens as running text.
func written(set *extract.Set, from, to int32) string {
	return tighten.ReplaceAllString(set.Written(extract.Occurrence{From: from, To: to}), "$1$2")
}

// bestSentences returns the sentences that best show a term: a defining one first, and from different documents if it can.
func bestSentences(set *extract.Set, occurrences []extract.Occurrence) []Sentence {
	type rated struct {
		Sentence
		quality float64
	}
	var all []rated
	for _, o := range occurrences {
		from, to := sentenceOf(set.Text, o)
		from, to = max(from, o.From-mostTokens/2), min(to, o.To+mostTokens)
		before, after := written(set, from, o.From), written(set, o.To, to)
		s := rated{Sentence{Text: written(set, from, to), Source: sourceOf(set, o)}, readability(set.Text, set.Text.Tokens[from:to])}
		if s.Defining = s.quality > 0 && (opens.MatchString(before) && defines.MatchString(after) || o.Role == extract.Root && names.MatchString(before+" ")); s.Defining {
			s.quality += 3
		}
		if o.Role == extract.Root {
			s.quality++
		}
		all = append(all, s)
	}

	var best []Sentence
	for len(best) < MostSentences && len(all) > 0 {
		next := slices.MaxFunc(all, func(a, b rated) int { return cmp.Compare(a.quality, b.quality) })
		if next.quality < 0 && len(best) > 0 {
			break
		}
		best = append(best, next.Sentence)
		all = slices.DeleteFunc(all, func(s rated) bool { return s.Text == next.Text })
		for i := range all {
			if all[i].Source == next.Source && all[i].quality > 1 {
				all[i].quality -= 0.5
			}
		}
	}
	return best
}

// pointers are words that start a sentence which cannot be understood without the one before it.
var pointers = words.SetOf("this these that those it they such however therefore thus hence also but and ce cet cette ces il ils elle elles mais ainsi donc")

// readability rates a sentence as an example. It is above 0 for a whole sentence of prose.
func readability(text *extract.Text, tokens []extract.Token) float64 {
	const idealLength = 22
	verbs, oddities := 0, 0
	for i, token := range tokens {
		form, tag := text.Forms[token.Form], text.Tags[token.Tag]
		if extract.ClassOf(tag) == extract.Verb || tag == "AUX" || tag == "MD" {
			verbs++
		}
		if !words.HasLetter(form) && form != "," && form != "." || i > 0 && capitals(form) > 0 {
			oddities++
		}
	}
	first, last := text.Forms[tokens[0].Form], text.Forms[tokens[len(tokens)-1].Form]
	initial, _ := utf8.DecodeRuneInString(first)

	n := float64(len(tokens))
	quality := 3 - max(n-idealLength, 2*(idealLength-n))/idealLength - 4*float64(oddities)/n
	if verbs == 0 || last != "." || !unicode.IsUpper(initial) {
		quality -= 3
	}
	if pointers[strings.ToLower(first)] {
		quality -= 0.7
	}
	return quality
}

func sourceOf(set *extract.Set, o extract.Occurrence) string {
	return set.Text.Documents[set.Text.Tokens[o.From].Document]
}

// A Line is one occurrence of a term, between the words of its sentence that are nearest to it.
type Line struct{ Document, Left, Term, Right string }

// LineOf returns an occurrence as a line of a concordance.
func LineOf(set *extract.Set, o extract.Occurrence) Line {
	const reach = 8 // tokens
	from, to := sentenceOf(set.Text, o)
	return Line{sourceOf(set, o), written(set, max(from, o.From-reach), o.From), set.Written(o), written(set, o.To, min(to, o.To+reach))}
}
