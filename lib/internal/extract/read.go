package extract

import (
	"cmp"
	"context"
	"iter"
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/unicode/norm"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/corpus"
)

// Read turns documents into a Text. It keeps the tokens and tags that a
// document carries, and makes those that it lacks. A trained tagger, if not nil,
// takes the place of both the general one and the documents' own tags.
func Read(ctx context.Context, documents iter.Seq2[corpus.Document, error], language string, trained *Tagger) (*Text, error) {
	lang, err := languageNamed(language)
	if err != nil {
		return nil, err
	}
	bar := progress.Start(ctx, "Tagging documents", 0)
	defer bar.Done()

	r := &reader{Text: &Text{Language: language}, lang: lang, trained: trained}
	for range runtime.GOMAXPROCS(0) {
		r.cutters = append(r.cutters, newCutter(lang))
	}
	defer func() { _ = r.taggers.Wait() }() // Any error has been returned by then.
	for document, err := range documents {
		if err != nil {
			return nil, err
		}
		if document.Offset == 0 || r.Documents == nil {
			r.Documents = append(r.Documents, document.ID)
		}
		for s := range lang.sentences(document) {
			s.document, s.offset = int32(len(r.Documents)-1), document.Offset
			if r.waiting = append(r.waiting, s); len(r.waiting) == batchSize {
				if err := r.flush(ctx); err != nil {
					return nil, err
				}
			}
		}
		bar.Add(1)
	}
	// The first call starts on the last batch, and the second adds it.
	if err := cmp.Or(r.flush(ctx), r.flush(ctx)); err != nil {
		return nil, err
	}
	r.Forms, r.Tags, r.Tokens = r.forms.names, r.tags.names, slices.Concat(r.batches...)
	return r.Text, nil
}

// ReadGuessing is [Read] in English or, if the text then resembles another language, in that.
func ReadGuessing(ctx context.Context, documents iter.Seq2[corpus.Document, error]) (*Text, error) {
	text, err := Read(ctx, documents, english.code, nil)
	if err != nil || text.Resembles() == english.code {
		return text, err
	}
	return Read(ctx, documents, text.Resembles(), nil)
}

// batchSize is the number of sentences that are tagged side by side, and then added in their order.
const batchSize = 2048

// A reader gathers a Text.
type reader struct {
	*Text
	lang        *language
	trained     *Tagger
	forms, tags dictionary
	// While one batch is being tagged, the next is gathered.
	waiting, tagging []sentence
	taggers          errgroup.Group
	cutters          []cutter // one for each tagger
	// The tokens are joined only at the end, since a growing slice would be copied many times.
	batches [][]Token
	count   int
}

// A sentence is raw text or a document's own tokens, and in the end has its tokens, words and tags.
type sentence struct {
	text        string
	start       int // of text in its part of the document
	tokens      []corpus.Token
	words, tags []string

	document int32
	offset   int // of that part in the whole document
}

// flush starts tagging the waiting sentences on all cores, and meanwhile adds the batch before them to the text.
func (r *reader) flush(ctx context.Context) error {
	if err := r.taggers.Wait(); err != nil {
		return err
	}
	tagged, batch := r.tagging, r.waiting
	r.tagging, r.waiting = batch, nil
	var taken atomic.Int64
	for _, cutter := range r.cutters[:min(len(r.cutters), len(batch))] {
		r.taggers.Go(fault.Guard(func() error {
			for i := taken.Add(1) - 1; i < int64(len(batch)); i = taken.Add(1) - 1 {
				if err := cmp.Or(ctx.Err(), r.tag(&batch[i], cutter)); err != nil {
					return err
				}
			}
			return nil
		}))
	}
	return r.add(tagged)
}

func (r *reader) add(tagged []sentence) error {
	size := 0
	for _, s := range tagged {
		size += len(s.tokens)
	}
	tokens := make([]Token, 0, size)
	for _, s := range tagged {
		if len(s.tokens) == 0 {
			continue
		}
		if r.count+len(s.tokens) > math.MaxInt32 || s.offset+s.tokens[len(s.tokens)-1].End > math.MaxInt32 {
			return fault.Inputf("%s: a corpus may hold at most %d tokens, and a document as many characters", r.Documents[s.document], math.MaxInt32)
		}
		for i, token := range s.tokens {
			tokens = append(tokens, Token{
				Form: r.forms.id(s.words[i]), Tag: r.tags.id(s.tags[i]), Document: s.document,
				Start: int32(s.offset + token.Start), End: int32(s.offset + token.End),
			})
		}
		r.count += len(s.tokens)
		r.Sentences = append(r.Sentences, int32(r.count))
	}
	r.batches = append(r.batches, tokens)
	return nil
}

func (r *reader) tag(s *sentence, c cutter) (err error) {
	raw := s.tokens == nil
	if raw {
		s.tokens = c.tokens(s.text, s.start)
	}
	if len(s.tokens) == 0 {
		return nil
	}
	s.words = composed(s.tokens)
	if s.tags, err = r.lang.tags(s.tokens, s.words, r.trained); err == nil && raw {
		s.tokens, s.words, s.tags = r.lang.joinNames(s.tokens, s.words, s.tags)
	}
	return err
}

func composed(sentence []corpus.Token) []string {
	words := make([]string, len(sentence))
	for i, token := range sentence {
		words[i] = norm.NFC.String(token.Text)
	}
	return words
}
