package words

import (
	"slices"
	"strings"
	"unicode"
)

// A Match is a place in a text that spells a name.
type Match struct {
	// Start and End are offsets in the text, in bytes.
	Start, End int
	// Hits are the names that it spells, the closest first.
	Hits []Hit
}

// Find returns every place in a running text that spells a name, nested and
// overlapping ones included, in order of their start and then of their end.
//
// It is stricter than [Lexicon.Lookup], since most of a text names nothing. A match has
// two characters and a letter, begins and ends with a token, and crosses no paragraph and no
// punctuation that the name lacks. It is not a function word such as "In", it does not
// follow a prefix such as "non-", and no hyphen and number follow it.
func (x *Lexicon) Find(text string) []Match {
	var matches []Match
	words := x.language.Split(text)
	for from := range words {
		if !startsToken(words, from) || isNegated(text, words, from) {
			continue
		}
		for to := from + 1; to <= len(words); to++ {
			key := keyOf(words[from:to])
			if !x.canBegin(key) && (to > from+1 || !IsNumber(words[from].Stem)) {
				break
			}
			if match := x.matchAt(passage{text, words, from, to}, key); len(match.Hits) > 0 {
				matches = append(matches, match)
			}
		}
	}
	return matches
}

// canBegin reports whether some name's key may begin with this one. The next
// word can still change a key's last vowels, and the digraphs of a short key.
func (x *Lexicon) canBegin(key string) bool {
	prefix := strings.TrimRight(key, "aoe")
	rest := x.from(prefix)
	return len(rest) > 0 && strings.HasPrefix(rest[0].key, prefix) ||
		len(key) <= shortWord && (strings.Contains(key, "ae") || strings.Contains(key, "oe"))
}

// A passage is the words from to to-1 of a text.
type passage struct {
	text     string
	words    []Word
	from, to int
}

// written returns the token that holds word i, or "" if there is no such word.
func (p passage) written(i int) string {
	if i < 0 || i >= len(p.words) {
		return ""
	}
	return p.text[p.words[i].Start:p.words[i].End]
}

// gap returns the spaces and punctuation before word i.
func gap(text string, words []Word, i int) string {
	if i == 0 {
		return text[:words[0].Start]
	}
	return Plain(text[min(words[i-1].End, words[i].Start):words[i].Start])
}

func startsToken(words []Word, i int) bool {
	return i == 0 || i == len(words) || words[i-1].Start != words[i].Start
}

// negatingPrefixes make another thing of the name that they are hyphenated to.
var negatingPrefixes = SetOf("non un anti pseudo pre pré")

func isNegated(text string, words []Word, i int) bool {
	if i == 0 || !negatingPrefixes[words[i-1].Form] {
		return false
	}
	between := strings.TrimSpace(gap(text, words, i))
	return between == "-" || between == "" && words[i-1].Form == negation
}

// matchAt returns the names that a passage with this key spells.
func (x *Lexicon) matchAt(p passage, key string) Match {
	m := Match{Start: p.words[p.from].Start, End: p.words[p.to-1].End}
	// The brackets of "Ca(2+)" and "(+)-menthol" belong to the match.
	switch open := strings.Count(p.text[m.Start:m.End], "(") - strings.Count(p.text[m.Start:m.End], ")"); {
	case open > 0 && strings.HasPrefix(p.text[m.End:], ")"):
		m.End++
	case open < 0 && strings.HasSuffix(p.text[:m.Start], "("):
		m.Start--
	}
	written := p.text[m.Start:m.End]
	if m.Hits = x.hits(key, written); m.Hits == nil {
		return m
	}
	hasOwnNumber := p.to < len(p.words) && IsNumber(p.words[p.to].Form) && gap(p.text, p.words, p.to) == "-"
	if !startsToken(p.words, p.to) || hasOwnNumber || !HasLetter(written) || len([]rune(written)) < 2 || x.isGrammar(p) {
		return Match{}
	}
	m.Hits = slices.DeleteFunc(m.Hits, func(h Hit) bool {
		return p.crossesPunctuation(x.names[h.Name]) || h.Fit != AsWritten && x.borrowsFunctionWord(p, x.names[h.Name])
	})
	return m
}

// isGrammar reports whether a passage is only function words. One with a capital, such as "As" or
// "ALL", is a symbol, unless it owes its capitals to the start of a sentence or to a heading.
func (x *Lexicon) isGrammar(p passage) bool {
	if slices.ContainsFunc(p.words[p.from:p.to], func(w Word) bool { return !x.language.IsFunctionWord(w.Form) }) {
		return false
	}
	word, before, after := p.written(p.from), p.written(p.from-1), p.written(p.to)
	switch {
	case p.to > p.from+1 || !unicode.IsUpper(firstRune(word)):
		return true
	case inCapitals(word):
		return inCapitals(after) && (before == "" || inCapitals(before)) && strings.TrimSpace(gap(p.text, p.words, p.to)) == ""
	}
	opensSentence := p.from == 0 || strings.ContainsAny(gap(p.text, p.words, p.from), ".!?:\n\"•")
	return opensSentence || len(before) > 2 && len(after) > 2 && unicode.IsUpper(firstRune(before)) && unicode.IsUpper(firstRune(after))
}

func inCapitals(text string) bool {
	return strings.ContainsFunc(text, unicode.IsUpper) && !strings.ContainsFunc(text, unicode.IsLower)
}

// crossesPunctuation reports whether a passage holds a break that the name lacks: "sea, water" is not "sea water".
func (p passage) crossesPunctuation(name string) bool {
	for i := p.from + 1; i < p.to; i++ {
		between := gap(p.text, p.words, i)
		if strings.Count(between, "\n") > 1 || strings.Contains(between, " - ") && !strings.Contains(Plain(name), " - ") {
			return true
		}
		afterInitial := len(p.words[i-1].Form) == 1 && !IsNumber(p.words[i-1].Form)
		for _, r := range strings.TrimPrefix(strings.ToLower(between), "'s") {
			if !unicode.IsSpace(r) && !strings.ContainsRune("-'_", r) && (r != '.' || !afterInitial) && !strings.ContainsRune(tidy(name), r) {
				return true
			}
		}
	}
	return false
}

// borrowsFunctionWord reports whether a passage spells a name only by running a function
// word into its neighbour, as "the rapist", "at 1" and "hepatitis a" do for "therapist", "AT-1" and "hepatitis A".
func (x *Lexicon) borrowsFunctionWord(p passage, name string) bool {
	for i := p.from; i < p.to; i++ {
		form := p.words[i].Form
		spaced := i > p.from && strings.HasSuffix(gap(p.text, p.words, i), " ") || i+1 < p.to && strings.HasPrefix(gap(p.text, p.words, i+1), " ")
		if !spaced || !x.language.IsFunctionWord(form) || inCapitals(p.written(i)) {
			continue
		}
		isEdge, own := i == p.from || i == p.to-1, false
		for token := range Tokens(name) {
			own = own || strings.EqualFold(token.Text, form) && (!isEdge || x.shouted || !inCapitals(token.Text))
		}
		if !own {
			return true
		}
	}
	return false
}
