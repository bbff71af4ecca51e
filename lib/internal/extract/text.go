package extract

import (
	"context"
	"iter"
	"maps"
	"math"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/words"
)

// A Text is a tokenised, tagged corpus in which each string is kept once.
type Text struct {
	Language  string
	Forms     []string // the distinct tokens, as written, with accents composed
	Tags      []string // the distinct part-of-speech tags
	Tokens    []Token
	Sentences []int32 // the index in Tokens at which each sentence ends
	Documents []string
}

// A Token is one word or sign of a Text.
type Token struct {
	Form, Tag, Document int32 // indices in Forms, Tags and Documents
	Start, End          int32 // offsets in the document, in characters
}

// Bounds yields the bounds of each sentence in Tokens.
func (t *Text) Bounds() iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		from := 0
		for _, to := range t.Sentences {
			if !yield(from, int(to)) {
				return
			}
			from = int(to)
		}
	}
}

// Words returns the distinct words in lower case, and each form's index among them.
func (t *Text) Words() (words []string, byForm []int32) { return foldForms(t.Forms, lower) }

// Singular returns a form in lower case and without its plural ending.
func (t *Text) Singular(form string) string { return words.Language(t.Language).Singular(lower(form)) }

// Resembles returns the language whose common words the text uses most: its
// own, unless another's are more than twice as frequent.
func (t *Text) Resembles() string {
	uses := make([]int, len(t.Forms))
	for _, token := range t.Tokens {
		uses[token.Form]++
	}
	count := func(code string) (n int) {
		for i, form := range t.Forms {
			if languages[code].common[form] {
				n += uses[i]
			}
		}
		return n
	}
	best, most := t.Language, 2*count(t.Language)+1
	for _, code := range slices.Sorted(maps.Keys(languages)) {
		if n := count(code); n > most {
			best, most = code, n
		}
	}
	return best
}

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
	text := &Text{Language: language}
	var forms, tags dictionary
	for document, err := range documents {
		if err != nil {
			return nil, err
		}
		if document.Offset == 0 || text.Documents == nil {
			text.Documents = append(text.Documents, document.ID)
		}
		for sentence := range lang.sentences(document) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if len(text.Tokens)+len(sentence) > math.MaxInt32 || document.Offset+sentence[len(sentence)-1].End > math.MaxInt32 {
				return nil, fault.Inputf("%s: a corpus may hold at most %d tokens, and a document as many characters", document.ID, math.MaxInt32)
			}
			words := composed(sentence)
			sentenceTags, err := lang.tags(sentence, words, trained)
			if err != nil {
				return nil, err
			}
			if document.Sentences == nil {
				sentence, words, sentenceTags = lang.joinNames(sentence, words, sentenceTags)
			}
			for i, token := range sentence {
				text.Tokens = append(text.Tokens, Token{
					Form: forms.id(words[i]), Tag: tags.id(sentenceTags[i]), Document: int32(len(text.Documents) - 1),
					Start: int32(document.Offset + token.Start), End: int32(document.Offset + token.End),
				})
			}
			text.Sentences = append(text.Sentences, int32(len(text.Tokens)))
		}
		bar.Add(1)
	}
	text.Forms, text.Tags = forms.names, tags.names
	return text, nil
}

func composed(sentence []corpus.Token) []string {
	words := make([]string, len(sentence))
	for i, token := range sentence {
		words[i] = norm.NFC.String(token.Text)
	}
	return words
}

// ReadGuessing is [Read] in English or, if the text then resembles another language, in that.
func ReadGuessing(ctx context.Context, documents iter.Seq2[corpus.Document, error]) (*Text, error) {
	text, err := Read(ctx, documents, english.code, nil)
	if err != nil || text.Resembles() == english.code {
		return text, err
	}
	return Read(ctx, documents, text.Resembles(), nil)
}
