// Package phrase reduces the ways of writing a name to fewer: it folds case,
// accents, plurals and spelling, finds the head word, and expands acronyms.
// Its word lists are English; other languages pass through them unharmed.
package phrase

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Word is one word of a phrase.
type Word struct {
	Form string // in lower case, as word vectors know it
	Stem string // with accents, plural and spelling folded
}

// A Phrase is the words of a name that carry its meaning.
type Phrase struct {
	Words []Word
	Head  int // the index of the head among the words, if there are any
}

func set(words string) map[string]bool {
	s := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}

var (
	// A link ends the part of a phrase in which its head stands.
	links = set(`of in from with without on at for to by under over during after before near within around
		between among into than as who whom whose which that where undergoing aged attending receiving
		suffering containing having living less older younger`)
	// A filler says nothing of a concept. "a" is none: there is a hepatitis A.
	fillers = set("the an of and or s")
	// A light noun names a portion of what the word before it names.
	lightNouns = set("sample specimen type")
)

// Parse splits text into words and finds the head: the last word before the
// first link or comma that is not in brackets, a number, a letter or a light noun.
func Parse(text string) Phrase {
	var p Phrase
	depth, closed, found := 0, false, false
	for token := range tokens(norm.NFC.String(strings.ToLower(text))) {
		switch {
		case token == "(" || token == "[":
			depth++
		case token == ")" || token == "]":
			depth = max(depth-1, 0)
		case token == "," || links[token]:
			closed = closed || found && depth == 0
		}
		if !isWord(token) || fillers[token] {
			continue
		}
		word := Word{Form: token, Stem: Stem(token)}
		if word.Stem == "" { // marks on no letter, such as the selector after an emoji
			continue
		}
		if !closed && depth == 0 && canHead(word) {
			p.Head, found = len(p.Words), true
		}
		p.Words = append(p.Words, word)
	}
	return p
}

func canHead(w Word) bool {
	return len(w.Stem) > 1 && !IsNumber(w.Stem) && !links[w.Form] && !lightNouns[w.Stem]
}

// Stems returns the stems in order.
func (p Phrase) Stems() []string {
	stems := make([]string, len(p.Words))
	for i, w := range p.Words {
		stems[i] = w.Stem
	}
	return stems
}

// Key is the same for the same stems or roots in any order, as in
// "cancer of the breast" and "Breast Cancers".
func Key(stems []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(stems))), " ")
}

// tokens cuts text into runs of letters and digits, and single other characters.
// Joined, they are the text again.
func tokens(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, inWord := 0, false
		for i, r := range text {
			if i > start && (!inWord || !isWordRune(r)) {
				if !yield(text[start:i]) {
					return
				}
				start = i
			}
			inWord = isWordRune(r)
		}
		if start < len(text) {
			yield(text[start:])
		}
	}
}

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// isWord reports whether a token is made of letters and digits.
func isWord(token string) bool { return strings.ContainsFunc(token, isWordRune) }

// IsNumber reports whether a stem starts with a digit.
func IsNumber(stem string) bool { return stem != "" && '0' <= stem[0] && stem[0] <= '9' }
