package words

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A Lexicon is a list of names, ready to be looked up or to be found in a text. It is safe to share.
type Lexicon struct {
	language Language
	names    []string
	byKey    []keyed // in order of key, and then of name
	// shouted is set if the list is written in capitals, so that capitals say nothing of a name.
	shouted bool
}

type keyed struct {
	key  string
	name int
}

// NewLexicon indexes some names. It keeps the slice, which must not change.
func NewLexicon(language Language, names []string) *Lexicon {
	x := &Lexicon{language: language, names: names, byKey: make([]keyed, len(names))}
	long, inCapitals := 0, 0
	for i, name := range names {
		x.byKey[i] = keyed{x.key(name), i}
		if countRunes(name, unicode.IsLetter) > longestSymbol {
			if long++; !strings.ContainsFunc(name, unicode.IsLower) {
				inCapitals++
			}
		}
	}
	x.shouted = 4*inCapitals > 3*long
	slices.SortFunc(x.byKey, func(a, b keyed) int { return cmp.Or(strings.Compare(a.key, b.key), a.name-b.name) })
	return x
}

// key is the name's [Language.Key]. A name with no word, such as "?", is its own key.
func (x *Lexicon) key(name string) string {
	return cmp.Or(x.language.Key(name), strings.TrimSpace(name))
}

// from returns the names whose keys are not before this one.
func (x *Lexicon) from(key string) []keyed {
	at, _ := slices.BinarySearchFunc(x.byKey, key, func(k keyed, key string) int { return strings.Compare(k.key, key) })
	return x.byKey[at:]
}

// A Fit says how closely a phrase spells a name. A greater fit is closer.
type Fit int

const (
	// Variant is the fit of any other way to write the name; see [Language.Key].
	Variant Fit = iota + 1
	// AnyCase is the fit of the name's own characters in another letter case.
	AnyCase
	// AsWritten is the fit of the name itself, typography and a final stop aside.
	AsWritten
)

// A Hit is a name that a phrase spells.
type Hit struct {
	// Name is the name's index in the list.
	Name int
	Fit  Fit
}

// Lookup returns the names that a phrase spells, the closest first.
func (x *Lexicon) Lookup(phrase string) []Hit { return x.hits(x.key(phrase), phrase) }

// maxHits bounds the names that one phrase is compared with, in a list that repeats a name without end.
const maxHits = 1000

func (x *Lexicon) hits(key, phrase string) []Hit {
	var hits []Hit
	for i, k := range x.from(key) {
		if k.key != key || key == "" || i == maxHits {
			break
		}
		if name := x.names[k.name]; !x.IsSymbol(name) || SameSymbol(name, phrase) {
			hits = append(hits, Hit{k.name, FitOf(name, phrase)})
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return int(b.Fit - a.Fit) })
	return hits
}

// FitOf says how closely a phrase spells a name that has its [Language.Key].
func FitOf(name, phrase string) Fit {
	switch name, phrase = tidy(name), tidy(phrase); {
	case name == phrase:
		return AsWritten
	case strings.EqualFold(name, phrase):
		return AnyCase
	}
	return Variant
}

// tidy returns a name in plain characters, with single spaces and no stray punctuation at its end.
func tidy(name string) string {
	return strings.TrimRight(strings.Join(strings.Fields(Plain(name)), " "), ".,;: ")
}

// longestSymbol is the most letters that a symbol has.
const longestSymbol = 6

// IsSymbol reports whether a name is so short, and so much in capitals, that its letter case
// is part of it: "CORD" is a disease and "Co" an element, and neither is "cord" or "CO". A name with
// a digit, a sign or a Greek letter is none, since no everyday word can be taken for it.
func IsSymbol(name string) bool {
	letters, capitals := 0, 0
	for _, r := range strings.Trim(name, ",;: ") {
		switch {
		case unicode.IsLetter(r) && !isGreek(r):
			if letters++; unicode.IsUpper(r) {
				capitals++
			}
		case !strings.ContainsRune("-‐‑./&", r), letters > longestSymbol:
			return false
		}
	}
	return letters <= longestSymbol && (2*capitals > letters || letters <= 2 && capitals > 0) && !strings.HasSuffix(name, "-")
}

// IsSymbol is [IsSymbol] for a name of this list. In a list that is all in
// capitals, "MILK" is a plain word, and a symbol has at most two letters.
func (x *Lexicon) IsSymbol(name string) bool {
	return IsSymbol(name) && (!x.shouted || countRunes(name, unicode.IsLetter) <= 2)
}

// SameSymbol reports whether a phrase has a symbol's letters in their own case. Either may be a plural.
func SameSymbol(symbol, phrase string) bool {
	letters := func(text string) string {
		text = strings.Map(func(r rune) rune {
			if IsWordRune(r) {
				return r
			}
			return -1
		}, Plain(text))
		return withoutPluralOfSymbol(text)
	}
	return letters(symbol) == letters(phrase)
}

// MayHoldSymbol reports whether a phrase can be a variant of a symbol, or hold one. It can if one of
// its words is written as symbols are, and it does not have the symbol's letters as an everyday word.
func MayHoldSymbol(phrase, symbol string) bool {
	holds := SameSymbol(symbol, phrase)
	for token := range Tokens(phrase) {
		switch {
		case IsShortForm(singularForm(token.Text)) || IsSymbol(token.Text):
			holds = true
		case strings.EqualFold(singularForm(token.Text), symbol) || strings.EqualFold(token.Text, symbol):
			return false
		}
	}
	return holds
}
