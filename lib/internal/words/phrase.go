package words

import (
	"slices"
	"strings"
)

// A Phrase is the words of a name that carry its meaning.
type Phrase struct {
	Words []Word
	// Head is the index of the word that says what kind of thing the name is. It is 0 if there are no words.
	Head int
}

var (
	// A link ends the part of a phrase in which its head stands.
	links = SetOf(`of in from with without on at for to by under over during after before near within around
		between among into than as who whom whose which that where undergoing aged attending receiving
		suffering containing having living less older younger`)
	// A filler says nothing of a concept. "a" is one only where it is the article: there is a hepatitis A.
	fillers = SetOf("the an of and or")
	// A light word names a portion or a variety of what the word before it names.
	lightWords = SetOf("sample specimen type positive negative")
)

// negation is the prefix that [Language.Parse] joins to the next word, so that "non-Hodgkin" is one word.
const negation = "non"

// Parse returns the words of a name without its fillers, and finds its head. In English
// that is the last word before the first preposition, relative pronoun or comma; in
// French it is the first. Numbers, letters and what stands in brackets are passed over.
func (l Language) Parse(name string) Phrase {
	all := l.Split(name)
	p := Phrase{Words: make([]Word, 0, len(all))}
	depth, closed, found := 0, false, false
	for i, end := 0, 0; i < len(all); i++ {
		word := all[i]
		for _, r := range name[min(end, word.Start):word.Start] {
			switch r {
			case '(', '[':
				depth++
			case ')', ']':
				depth = max(depth-1, 0)
			case ',':
				closed = closed || found && depth == 0
			}
		}
		closed = closed || found && (l == French || depth == 0 && links[word.Form])
		if word.Form == negation && i+1 < len(all) {
			i++
			word = Word{negation + all[i].Form, negation + all[i].Stem, word.Start, all[i].End}
		}
		if end = word.End; fillers[word.Form] || isArticle(name, all, i) {
			continue
		}
		if !closed && depth == 0 && l.canHead(word) {
			p.Head, found = len(p.Words), true
		}
		p.Words = append(p.Words, word)
	}
	return p
}

// isArticle reports whether word i is a small "a" that opens a phrase.
func isArticle(name string, words []Word, i int) bool {
	return strings.HasPrefix(name[words[i].Start:], "a ") && i+1 < len(words) && (i == 0 || links[words[i-1].Form])
}

func (l Language) canHead(w Word) bool {
	return markOf(w.Stem) == noMark && HasLetter(w.Stem) && !links[w.Form] && !lightWords[w.Stem] && (l != French || !l.IsFunctionWord(w.Form))
}

// Stems returns the stems in order.
func (p Phrase) Stems() []string {
	stems := make([]string, len(p.Words))
	for i, w := range p.Words {
		stems[i] = w.Stem
	}
	return stems
}

// Bag is the same for the same stems or roots in any order, as in "cancer of the breast" and "Breast Cancers".
func Bag(stems []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(stems))), " ")
}

// A mark is a kind of short word that tells sibling names apart.
type mark int

const (
	noMark mark = iota
	numberMark
	letterMark
	greekMark
)

var greekNames = func() map[string]bool {
	names := map[string]bool{}
	for _, name := range greek {
		names[name] = true
	}
	return names
}()

func markOf(stem string) mark {
	switch {
	case IsNumber(stem):
		return numberMark
	case len(stem) == 1 && HasLetter(stem):
		return letterMark
	case len(stem) <= len("epsilon") && greekNames[stem]:
		return greekMark
	}
	return noMark
}

// IsMark reports whether a stem is a number, a single letter, a Greek letter or a sign.
func IsMark(stem string) bool { return markOf(stem) != noMark || stem == positive || stem == negative }

// Contradicts reports whether two phrases, given by their [Phrase.Stems], cannot name
// one thing. That is so if each has a number that the other lacks, and likewise for
// letters and Greek letters; if they give a word opposite signs; or if one negates a word of the other.
func Contradicts(a, b []string) bool {
	return ownMarks(a, b)&ownMarks(b, a) != 0 || opposes(a, b) || opposes(b, a)
}

// ownMarks has a bit for each kind of mark of which a holds one that b lacks.
func ownMarks(a, b []string) (kinds int) {
	for _, stem := range a {
		if kind := markOf(stem); kind != noMark && !slices.Contains(b, stem) {
			kinds |= 1 << kind
		}
	}
	return kinds
}

// opposes reports whether a denies what b affirms, as "non-Hodgkin" and "CD8-" deny "Hodgkin" and "CD8+".
func opposes(a, b []string) bool {
	for i, stem := range a {
		if base, ok := strings.CutPrefix(stem, negation); ok && slices.Contains(b, base) && !slices.Contains(a, base) && !slices.Contains(b, stem) {
			return true
		}
		if stem == negative && i > 0 && follows(b, a[i-1], positive) && !follows(b, a[i-1], negative) {
			return true
		}
	}
	return false
}

// follows reports whether second stands right after first somewhere among the stems.
func follows(stems []string, first, second string) bool {
	for i := 1; i < len(stems); i++ {
		if stems[i-1] == first && stems[i] == second {
			return true
		}
	}
	return false
}

// placeholders are what people type in a table for a missing value, without spaces and punctuation.
var placeholders = SetOf(`na nan nd nk nr none null nil unknown unk missing unspecified undetermined unavailable
	blank empty tbd tba nodata novalue notapplicable notavailable notknown notspecified notprovided notreported
	notrecorded notcollected notdetermined notstated notgiven inconnu inconnue nonrenseigné sansobjet`)

// IsPlaceholder reports whether a text stands for a missing value, as "N/A", "-", "?" and "unknown" do.
func IsPlaceholder(text string) bool {
	letters := strings.Join(Runs(Plain(text)), "")
	return letters == "" || placeholders[letters] && !strings.ContainsAny(text, "+⁺")
}
