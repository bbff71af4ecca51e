package extract

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/termhood/termhood/lib/corpus"
)

// joinNames makes one noun of each pair of tokens that would otherwise end a
// chunk or be parted by its tree: "E. coli", "type 2" and "Crohn's".
func (l *language) joinNames(sentence []corpus.Token, words, tags []string) ([]corpus.Token, []string, []string) {
	kept := 0
	for i := 0; i < len(sentence); i, kept = i+1, kept+1 {
		token, word, tag := sentence[i], words[i], tags[i]
		if next := i + 1; next < len(sentence) && l.isName(word, tag, words[next]) {
			if sentence[next].Start > token.End {
				word += " "
			}
			token.End, word, tag, i = sentence[next].End, word+words[next], l.noun, next
		}
		sentence[kept], words[kept], tags[kept] = token, word, tag
	}
	return sentence[:kept], words[:kept], tags[:kept]
}

func (l *language) isName(word, tag, next string) bool {
	first, size := utf8.DecodeRuneInString(word)
	switch {
	case unicode.IsUpper(first) && word[size:] == ".":
		return isEpithet(next)
	case len(next) == 1 && unicode.IsDigit(rune(next[0])):
		return l.numbered[strings.ToLower(word)]
	}
	return plainSigns(next) == "'s" && unicode.IsUpper(first) && ClassOf(tag) == Noun
}

// isEpithet reports whether a word could be the second half of a species' name.
func isEpithet(word string) bool {
	return len(word) > 3 && !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) && len(corpus.Words(word)) == 1
}
