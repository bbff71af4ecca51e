// Package corpus reads text, mentions and term lists, and cuts text into
// sentences and words.
//
// [Documents], [Mentions] and [Terms] take a file, a folder, an archive or "-"
// for standard input, and tell each file's format from its name and its first
// lines. Documents come one at a time, so a corpus of any size can be read.
//
// Every offset counts characters (Unicode code points) of the text as it is:
// a CRLF is two, and a byte-order mark none. Bad input is an error that gives
// the file and line; doubtful input is a warning to the context's reporter.
package corpus

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/termhood/termhood/internal/textfile"
)

// A Document is one text, with whatever annotation its format carries.
type Document struct {
	ID string
	// Text is as the file has it. It is empty for a bare list of mentions.
	Text string
	// Offset is the number of characters that precede Text in its file. A long
	// plain file comes as several Documents with one ID, and only its later
	// parts have an Offset.
	Offset int
	// Sentences is nil unless the format carries tokens.
	Sentences [][]Token
	Mentions  []Mention
}

// A Token is a word or a punctuation mark.
type Token struct {
	// Tag and Lemma are empty if the format has none. Tags are Penn Treebank
	// tags where the file has them, and else Universal Dependencies tags.
	Text, Tag, Lemma string
	// Start and End are character offsets in the document's Text.
	Start, End int
}

// A Span is the characters from Start up to, but not including, End.
type Span struct{ Start, End int }

// A Mention is a phrase that refers to a concept.
type Mention struct {
	// Document and ID together name the mention.
	Document, ID string
	// Type is the annotation's class, such as Habitat, or empty.
	Type string
	// Text is the phrase, with composed accents and no space around it.
	Text string
	// Spans locate it: several for a discontinuous phrase, none in a bare list.
	Spans []Span
	// Concepts are its gold concepts' ids as the file has them, if any.
	Concepts []string
}

// Options name the encoding of files and the columns of tables. The zero value
// reads UTF-8, or whatever a byte-order mark announces, and the usual headers.
type Options = textfile.Options

// Join returns the documents of several streams in turn, up to the first error.
// A document whose id came before gets "~2", "~3" and so on after it, and every
// mention gets its document's id.
func Join(streams ...iter.Seq2[Document, error]) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		used, id := map[string]int{}, ""
		for _, stream := range streams {
			for d, err := range stream {
				if err == nil && d.Offset == 0 {
					for id = strings.Clone(d.ID); used[id] > 0; id = d.ID + "~" + strconv.Itoa(used[d.ID]) {
						used[d.ID]++
					}
					used[id] = 1
				}
				d.ID, d.Mentions = id, slices.Clone(d.Mentions)
				for i := range d.Mentions {
					d.Mentions[i].Document = id
				}
				if !yield(d, err) || err != nil {
					return
				}
			}
		}
	}
}

// A builder writes the text of a document whose format gives it in pieces.
type builder struct {
	text      strings.Builder
	length    int // in characters
	sentences [][]Token
	open      []Token
	glued     bool
}

func (b *builder) write(s string) {
	b.text.WriteString(s)
	b.length += utf8.RuneCountInString(s)
}

// token adds a token to the open sentence, after a space unless it is glued.
func (b *builder) token(text, tag, lemma string) Token {
	if len(b.open) > 0 && !b.glued {
		b.write(" ")
	}
	t := Token{Text: textfile.Clean(text), Tag: tag, Lemma: textfile.Clean(lemma), Start: b.length}
	b.write(t.Text)
	t.End = b.length
	b.open, b.glued = append(b.open, t), false
	return t
}

func (b *builder) endSentence() {
	if len(b.open) > 0 {
		b.sentences, b.open = append(b.sentences, b.open), nil
		b.write("\n")
	}
}

// take returns the document built so far and empties the builder.
func (b *builder) take(id string) Document {
	b.endSentence()
	d := Document{ID: id, Text: b.text.String(), Sentences: b.sentences}
	*b = builder{}
	return d
}
