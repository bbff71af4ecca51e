package extract

import (
	"iter"
	"maps"
	"slices"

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
