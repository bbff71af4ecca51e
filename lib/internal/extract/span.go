package extract

import (
	"iter"
	"strings"
	"unicode"
)

// maxSpan is the most tokens that a span may have.
const maxSpan = 7

// A spanner finds the runs of words that might be terms although no tree holds
// them: verbs, phrases with participles or numbers, and what a wrong tag or a
// wrong cut hid. Most are not terms, so they suit only a learned ranker.
type spanner struct {
	*chunker
	// nominal says of each word whether it is ever tagged as noun or adjective.
	nominal []bool
	wordIDs []int32 // by form
}

func newSpanner(c *chunker) *spanner {
	words, ids := c.text.Words()
	s := &spanner{chunker: c, nominal: make([]bool, len(words)), wordIDs: ids}
	for _, token := range c.text.Tokens {
		if class := ClassOf(c.text.Tags[token.Tag]); class == Noun || class == Adjective {
			s.nominal[s.wordIDs[token.Form]] = true
		}
	}
	return s
}

// A part is what a token can be in a span.
type part uint8

const (
	barrier   part = iota
	alone          // a verb or an adverb: a span only by itself
	attribute      // begins or continues a span
	substance      // also ends one
	numeral        // continues or ends a span
	connector
	article
)

func (s *spanner) part(token Token) part {
	word, tag := s.words[token.Form], s.text.Tags[token.Tag]
	class := ClassOf(tag)
	switch {
	case s.lang.connectors[word]:
		return connector
	case word == "the" || s.lang.headFirst && frenchArticles[word]:
		return article
	case class == Number && len(word) <= 3:
		return numeral
	case !strings.ContainsFunc(word, unicode.IsLetter), s.lang.vague[word]:
		return barrier
	case class == Noun, class == Foreign, tag == "VBG", class == Adjective && s.lang.headFirst:
		return substance
	case class == Adjective, class == Participle:
		return attribute
	case class == Verb && s.nominal[s.wordIDs[token.Form]]:
		return substance
	case class == Verb, class == Adverb:
		return alone
	}
	return barrier
}

// spans yields the bounds of each span in Tokens. A span holds at most one
// connector, or two if it begins with a capital, as a name does.
func (s *spanner) spans() iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		var parts []part
		for start, end := range s.text.Bounds() {
			parts = parts[:0]
			for _, token := range s.text.Tokens[start:end] {
				parts = append(parts, s.part(token))
			}
			for i := range parts {
				token := s.text.Tokens[start+i]
				connectors := 1
				if i > 0 && s.text.Forms[token.Form] != s.words[token.Form] {
					connectors = 2
				}
				for length := range spanLengths(parts[i:min(i+maxSpan, len(parts))], connectors) {
					if !yield(start+i, start+i+length) {
						return
					}
				}
			}
		}
	}
}

// spanLengths yields the length of each span that begins with parts[0].
func spanLengths(parts []part, connectors int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if first := parts[0]; first < alone || first > substance || !yield(1) || first == alone {
			return
		}
		for i := 1; i < len(parts); i++ {
			previous := parts[i-1]
			switch parts[i] {
			case barrier, alone:
				return
			case connector:
				if connectors--; connectors < 0 || previous >= connector {
					return
				}
			case article:
				if previous != connector {
					return
				}
			case numeral:
				if previous != substance || !yield(i+1) {
					return
				}
			case substance:
				if !yield(i + 1) {
					return
				}
			case attribute:
			}
		}
	}
}
