package extract

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jdkato/prose/v3/tag"
	"github.com/jdkato/prose/v3/tokenize"

	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/words"
)

// maxTokenBytes is the length past which a run without spaces is left whole:
// it is no word, and peeling its punctuation would take quadratic time.
const maxTokenBytes = 256

// sentences yields a document's sentences: with their tokens if it carries those, and else as text.
func (l *language) sentences(document corpus.Document) iter.Seq[sentence] {
	return func(yield func(sentence) bool) {
		if document.Sentences != nil {
			for _, tokens := range document.Sentences {
				if len(tokens) > 0 && !yield(sentence{tokens: tokens}) {
					return
				}
			}
			return
		}
		for _, s := range corpus.Sentences(document.Text, l.code) {
			if !yield(sentence{text: s.Text, start: s.Start}) {
				return
			}
		}
	}
}

// A cutter cuts sentences into tokens, for one goroutine.
type cutter struct {
	tokenizer *tokenize.Tokenizer
	// known holds the pieces of runs with punctuation, such as "cells,", which are slow to cut and often recur.
	known map[string][]string
}

func newCutter(l *language) cutter {
	return cutter{tokenize.ForLanguage(l.code), map[string][]string{}}
}

// tokens cuts up a sentence that begins at character start of its document.
func (c cutter) tokens(sentence string, start int) []corpus.Token {
	pieces := c.pieces(sentence)
	tokens := make([]corpus.Token, 0, len(pieces))
	for _, piece := range pieces {
		skipped := strings.Index(sentence, piece)
		start += utf8.RuneCountInString(sentence[:skipped])
		end := start + utf8.RuneCountInString(piece)
		tokens = append(tokens, corpus.Token{Text: piece, Start: start, End: end})
		sentence, start = sentence[skipped+len(piece):], end
	}
	return tokens
}

// pieces returns a sentence's tokens, which hold all of it but its spaces.
func (c cutter) pieces(sentence string) []string {
	const usualToken = 5 // bytes
	pieces := make([]string, 0, len(sentence)/usualToken)
	for field := range strings.FieldsFuncSeq(setDashesApart(sentence), isBlank) {
		if len(field) > maxTokenBytes || !strings.ContainsFunc(field, isNotLetter) {
			pieces = append(pieces, field)
		} else {
			pieces = append(pieces, c.cut(field)...)
		}
	}
	// A full stop that ends the sentence is no part of "Tat." or "protein A.".
	if last := len(pieces) - 1; last >= 0 && len(pieces[last]) > 1 && strings.Index(pieces[last], ".") == len(pieces[last])-1 {
		return append(pieces[:last], strings.TrimSuffix(pieces[last], "."), ".")
	}
	return pieces
}

// cut returns the pieces of a run without spaces, which the caller must not change.
func (c cutter) cut(run string) []string {
	const mostKnown = 1 << 17
	pieces, ok := c.known[run]
	if ok {
		return pieces
	}
	run = strings.Clone(run) // Otherwise it would keep its whole document alive.
	for _, token := range c.tokenizer.Tokenize(run) {
		pieces = appendPiece(pieces, token.Text)
	}
	if len(c.known) < mostKnown {
		c.known[run] = pieces
	}
	return pieces
}

// setDashesApart puts spaces around the signs that part words without one.
func setDashesApart(sentence string) string {
	for _, sign := range [...]string{"—", "--", "•", "%"} {
		if strings.Contains(sentence, sign) {
			sentence = strings.ReplaceAll(sentence, sign, " "+sign+" ")
		}
	}
	return sentence
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }

// appendPiece adds one of prose's tokens to the pieces of a run, mending its cuts in scientific words.
func appendPiece(pieces []string, piece string) []string {
	if last := len(pieces) - 1; last >= 0 && continues(pieces[last], piece) {
		pieces[last] += piece
		return pieces
	}
	// prose takes "B)" and "8)" for emoticons.
	if word, ok := strings.CutSuffix(piece, ")"); ok && word != "" && !strings.Contains(word, "(") {
		return append(pieces, word, ")")
	}
	return append(pieces, piece)
}

// continues reports whether a sign belongs to the word before it, as in
// "Ca(2+)", "E." and "5'".
func continues(word, sign string) bool {
	switch sign {
	case ")":
		return word != "(" && strings.Count(word, "(") > strings.Count(word, ")")
	case ".":
		return len(word) == 1 && unicode.IsUpper(rune(word[0])) || word == "al"
	case "'":
		return word == "3" || word == "5"
	}
	return false
}

// tags returns the tag of each token of a sentence.
func (l *language) tags(sentence []corpus.Token, words []string, trained *Tagger) ([]string, error) {
	if trained == nil && slices.ContainsFunc(sentence, func(t corpus.Token) bool { return t.Tag != "" }) {
		return givenTags(sentence), nil
	}
	tags, err := l.generalTags(words)
	if err != nil || trained == nil {
		return tags, err
	}
	return trained.retag(words, tags), nil
}

func givenTags(sentence []corpus.Token) []string {
	tags := make([]string, len(sentence))
	for i, token := range sentence {
		tags[i] = token.Tag
	}
	return tags
}

// generalTags tags a sentence with prose's model, and mends the result.
func (l *language) generalTags(words []string) ([]string, error) {
	tagger, err := tag.ForLanguage(l.code)
	if err != nil {
		return nil, err
	}
	plain := make([]string, len(words))
	for i, word := range words {
		plain[i] = plainSigns(word)
	}
	tags := make([]string, len(words))
	for i, token := range tagger.Tag(plain) {
		tags[i] = token.Tag
	}
	l.mend(plain, tags)
	for i := 1; i < len(plain); i++ {
		if l.idioms.has(plain[i-1], plain[i]) {
			tags[i-1], tags[i] = l.adverb, l.adverb
		}
	}
	return tags, nil
}

// These are package words' functions, under names that a variable called words does not hide.
var (
	plainSigns   = words.Plain
	lower        = words.Lower
	hasAnySuffix = words.HasAnySuffix
)
