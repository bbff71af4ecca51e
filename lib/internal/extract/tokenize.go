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

// tokens cuts up a sentence that begins at character start of its document.
func (l *language) tokens(sentence string, start int) []corpus.Token {
	var tokens []corpus.Token
	pieces := l.pieces(sentence)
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
func (l *language) pieces(sentence string) []string {
	var pieces []string
	for field := range strings.FieldsFuncSeq(dashes.Replace(sentence), isBlank) {
		if len(field) > maxTokenBytes || !strings.ContainsFunc(field, isNotLetter) {
			pieces = append(pieces, field)
			continue
		}
		first := len(pieces)
		for _, token := range tokenize.ForLanguage(l.code).Tokenize(field) {
			pieces = appendPiece(pieces, first, token.Text)
		}
	}
	// A full stop that ends the sentence is no part of "Tat." or "protein A.".
	if last := len(pieces) - 1; last >= 0 && len(pieces[last]) > 1 && strings.Index(pieces[last], ".") == len(pieces[last])-1 {
		return append(pieces[:last], strings.TrimSuffix(pieces[last], "."), ".")
	}
	return pieces
}

// dashes sets apart the signs that part words without a space.
var dashes = strings.NewReplacer("—", " — ", "--", " -- ", "•", " • ", "%", " % ")

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }

// appendPiece adds one of prose's tokens, mending its cuts in scientific
// words. The pieces from first on have no space between them.
func appendPiece(pieces []string, first int, piece string) []string {
	if last := len(pieces) - 1; last >= first && continues(pieces[last], piece) {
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
		if l.idioms[strings.ToLower(plain[i-1])+"_"+plain[i]] {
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
