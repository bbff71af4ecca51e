package glossary

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/words"
)

// A Variant is one way in which a term is written, in its usual letter case, with its count.
type Variant struct {
	Form  string
	Count int
}

// A speller finds the form in which a dictionary would list a term.
type speller struct {
	set      *extract.Set
	language words.Language
	uses     map[string]int // of each word as it is written, where it does not start a sentence
}

func newSpeller(set *extract.Set) *speller {
	text := set.Text
	counts := make([]int, len(text.Forms))
	for from, to := range text.Bounds() {
		for _, token := range text.Tokens[from+1 : to] {
			counts[token.Form]++
		}
	}
	s := &speller{set, words.Language(text.Language), make(map[string]int, len(counts))}
	for i, form := range text.Forms {
		s.uses[form] = counts[i]
	}
	return s
}

// spell returns a term's dictionary form, and all its variants.
func (s *speller) spell(occurrences []extract.Occurrence) (string, []Variant) {
	alike := map[string][]extract.Occurrence{}
	for _, o := range occurrences {
		folded := strings.ToLower(s.set.Written(o))
		alike[folded] = append(alike[folded], o)
	}
	var variants []Variant
	for _, folded := range slices.Sorted(maps.Keys(alike)) {
		variants = append(variants, Variant{s.usualCase(alike[folded]), len(alike[folded])})
	}
	slices.SortStableFunc(variants, func(a, b Variant) int { return cmp.Compare(b.Count, a.Count) })

	// The singular is listed, unless it is so rare that the term is one of those that live in the plural.
	const rarest = 30
	best := variants[0]
	for _, v := range variants {
		if rarest*v.Count >= len(occurrences) && s.plurals(v.Form) < s.plurals(best.Form) {
			best = v
		}
	}
	return s.singular(best, alike[strings.ToLower(best.Form)]), variants
}

// usualCase returns the letter case of a form. Headings and the starts of sentences add capitals
// and nothing takes them away, so the spelling with the fewest wins unless it is rare.
func (s *speller) usualCase(occurrences []extract.Occurrence) string {
	counts := map[string]int{}
	for _, o := range occurrences {
		counts[s.midSentence(o)]++
	}
	spellings := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(b, a))
	})
	const rarest = 5
	usual := spellings[0]
	for _, spelling := range spellings {
		if rarest*counts[spelling] >= len(occurrences) && capitals(spelling) < capitals(usual) {
			usual = spelling
		}
	}
	return usual
}

// midSentence returns an occurrence without the capitals that it owes to starting a sentence or a heading.
func (s *speller) midSentence(o extract.Occurrence) string {
	text, written := s.set.Text, s.set.Written(o)
	from, to := sentenceOf(text, o)
	first := text.Forms[text.Tokens[o.From].Form]
	small := strings.ToLower(first)
	if from != o.From || capitals(first) != 1 || s.uses[small] < s.uses[first] || s.uses[small] == 0 && len(first) <= 3 {
		return written
	}

	// With a later capital, the first may belong to a name, as in "World Bank". It does not in "Human Jurkat
	// cells", where an everyday word stands before a name, or where a heading gives everyday words capitals.
	heading, rest := isHeading(text, text.Tokens[from:to]), strings.Split(written[len(first):], " ")
	for i, word := range rest {
		switch everyday := s.uses[strings.ToLower(word)] > 0; {
		case !isTitled(word):
		case heading && everyday:
			rest[i] = strings.ToLower(word)
		case heading, everyday, s.uses[small] == 0:
			return written
		}
	}
	return small + strings.Join(rest, " ")
}

// isTitled reports whether a word starts with a capital and goes on in small letters.
func isTitled(word string) bool {
	first, size := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first) && len(word) > size && capitals(word) == 1 && words.HasLetter(word[size:])
}

// isHeading reports whether every long word of a sentence has a capital.
func isHeading(text *extract.Text, sentence []extract.Token) bool {
	const longestLinkWord = 4
	return !slices.ContainsFunc(sentence, func(t extract.Token) bool {
		form := text.Forms[t.Form]
		return form == "." || len(form) > longestLinkWord && words.HasLetter(form) && capitals(form) == 0
	})
}

func capitals(text string) (n int) {
	for _, r := range text {
		if unicode.IsUpper(r) {
			n++
		}
	}
	return n
}

// plurals counts the words of a form that are in the plural.
func (s *speller) plurals(form string) (n int) {
	for _, word := range words.Runs(strings.ToLower(form)) {
		if s.language.Lemma(word) != word || len(word) <= 4 && strings.HasSuffix(word, "s") {
			n++
		}
	}
	return n
}

// singular returns a form with its head in the singular, if the form is so rare that it may be
// plural by chance. French adjectives would have to agree, so there only a single word changes.
func (s *speller) singular(v Variant, occurrences []extract.Occurrence) string {
	const byChance = 10
	o := occurrences[0]
	tokens := s.set.Text.Tokens[o.From:o.To]
	if v.Count >= byChance || preposition(s.set.Text, tokens) < len(tokens) || s.language != "en" && len(tokens) > 1 {
		return v.Form
	}
	start := strings.LastIndexByte(v.Form, ' ') + 1
	if lemma := s.language.Lemma(v.Form[start:]); capitals(v.Form[start:]) == 0 && s.uses[lemma] > 0 {
		return v.Form[:start] + lemma
	}
	return v.Form
}

// findAcronyms pairs the entries with the short and long forms that the texts most often define them by.
func (g *Glossary) findAcronyms() {
	type pair struct{ short, stem string }
	text, counts, long := g.set.Text, map[pair]int{}, map[pair]string{}
	var pairs []pair
	opening := int32(slices.Index(text.Forms, "("))
	for from, to := range text.Bounds() {
		if !slices.ContainsFunc(text.Tokens[from:to], func(t extract.Token) bool { return t.Form == opening }) {
			continue
		}
		for _, d := range words.Definitions(written(g.set, int32(from), int32(to))) {
			p := pair{d.Short, g.set.Stem(d.Long)}
			if counts[p]++; counts[p] == 1 {
				pairs = append(pairs, p)
			}
			if long[p] == "" || capitals(d.Long) < capitals(long[p]) {
				long[p] = d.Long
			}
		}
	}

	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(counts[b], counts[a]) })
	shortOf, longOf := map[string]string{}, map[string]string{}
	for _, p := range pairs {
		shortOf[p.stem], longOf[p.short] = cmp.Or(shortOf[p.stem], p.short), cmp.Or(longOf[p.short], long[p])
	}
	for _, e := range g.Entries {
		e.Acronym, e.LongForm = shortOf[g.set.Stem(e.Term)], cmp.Or(longOf[e.Term], longOf[strings.TrimSuffix(e.Term, "s")])
	}
}
