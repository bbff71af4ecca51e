// Package texts reads text, mentions and term lists from the files that people have.
//
// [Documents], [Mentions] and [Terms] take a file, a folder, an archive or "-"
// for standard input, and tell each file's format from its name and its first
// lines. Documents come one at a time, so a corpus of any size can be read.
//
// Bad input is an error that gives the file and line. Doubtful input is a
// warning to the context's reporter.
package texts

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
)

// Join returns the documents of several streams in turn, up to the first error.
// A document whose id came before gets "~2", "~3" and so on after it, and every
// mention gets its document's id.
func Join(streams ...iter.Seq2[corpus.Document, error]) iter.Seq2[corpus.Document, error] {
	return func(yield func(corpus.Document, error) bool) {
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
	sentences [][]corpus.Token
	open      []corpus.Token
	glued     bool
}

func (b *builder) write(s string) {
	b.text.WriteString(s)
	b.length += utf8.RuneCountInString(s)
}

// token adds a token to the open sentence, after a space unless it is glued.
func (b *builder) token(text, tag, lemma string) corpus.Token {
	if len(b.open) > 0 && !b.glued {
		b.write(" ")
	}
	t := corpus.Token{Text: textfile.Clean(text), Tag: tag, Lemma: textfile.Clean(lemma), Start: b.length}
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
func (b *builder) take(id string) corpus.Document {
	b.endSentence()
	d := corpus.Document{ID: id, Text: b.text.String(), Sentences: b.sentences}
	*b = builder{}
	return d
}
