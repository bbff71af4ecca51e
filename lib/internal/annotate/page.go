package annotate

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/hashing"
	"github.com/termhood/termhood/lib/internal/words"
)

// A page is a document, or one part of a long one, cut into tokens. Within this
// package its places are offsets in bytes; outside it they count characters.
type page struct {
	corpus.Document
	language  words.Language
	tokens    []token
	sentences []int // the number of tokens up to the end of each
	// bytes holds the offset of each character, and then the text's length.
	bytes []int32
}

// A token is a word or a sign, with the part of speech of the tagger's token that holds it.
type token struct {
	words.Token
	lower, stem, tag string
	hash             hashing.Hash // of its stem or, for an acronym, of its own letters
}

// An extent is the bytes from start up to, but not including, end.
type extent struct{ start, end int }

func (e extent) holds(other extent) bool { return e.start <= other.start && other.end <= e.end }

func (e extent) crosses(other extent) bool {
	return e.start < other.end && other.start < e.end && !e.holds(other) && !other.holds(e)
}

// tagged returns the range of a text's tokens that lie in a document or part.
func tagged(text *extract.Text, number int32, d corpus.Document) (from, to int) {
	search := func(offset int) int {
		return sort.Search(len(text.Tokens), func(i int) bool {
			t := text.Tokens[i]
			return t.Document > number || t.Document == number && int(t.Start) >= offset
		})
	}
	return search(d.Offset), search(d.Offset + utf8.RuneCountInString(d.Text))
}

// newPage cuts up the document that has a number in a tagged text.
func newPage(d corpus.Document, text *extract.Text, number int32) *page {
	p := &page{Document: d, language: words.Language(text.Language)}
	for at := range d.Text {
		p.bytes = append(p.bytes, int32(at))
	}
	p.bytes = append(p.bytes, int32(len(d.Text)))

	at, end := tagged(text, number, d)
	sentence := sort.Search(len(text.Sentences), func(i int) bool { return int(text.Sentences[i]) > at })
	for t := range words.Tokens(d.Text) {
		for at+1 < end && p.byteAt(int(text.Tokens[at+1].Start)) <= t.Start {
			if at++; at == int(text.Sentences[sentence]) {
				sentence, p.sentences = sentence+1, append(p.sentences, len(p.tokens))
			}
		}
		next := token{Token: t, lower: words.Lower(t.Text)}
		next.stem = p.language.Stem(next.lower)
		if next.hash = hashing.Of(next.stem); words.IsShortForm(t.Text) {
			next.hash = hashing.Of(strings.TrimSuffix(t.Text, "s"))
		}
		if at < end {
			next.tag = text.Tags[text.Tokens[at].Tag]
		}
		p.tokens = append(p.tokens, next)
	}
	p.sentences = append(p.sentences, len(p.tokens))
	return p
}

// byteAt returns where a character of the whole document stands in the page.
func (p *page) byteAt(character int) int {
	return int(p.bytes[min(max(character-p.Offset, 0), len(p.bytes)-1)])
}

func (p *page) characterAt(offset int) int {
	return p.Offset + sort.Search(len(p.bytes), func(i int) bool { return int(p.bytes[i]) >= offset })
}

func (p *page) extentOf(s corpus.Span) extent { return extent{p.byteAt(s.Start), p.byteAt(s.End)} }

// tokensIn returns the range of the tokens that start within an extent.
func (p *page) tokensIn(e extent) (from, to int) {
	search := func(offset int) int {
		return sort.Search(len(p.tokens), func(i int) bool { return p.tokens[i].Start >= offset })
	}
	return search(e.start), search(e.end)
}

// phrase returns the text of an extent, with composed accents and single spaces, and with broken words made whole.
func (p *page) phrase(e extent) string {
	text := p.Text[e.start:e.end]
	if strings.ContainsAny(text, "\u00ad\n") {
		text = words.Plain(text)
	}
	return textfile.Clean(text)
}

// contentWord returns token i in the singular, if it is a word that is no function word, and else "".
func (p *page) contentWord(i int) string {
	if i < 0 || i >= len(p.tokens) || !words.HasLetter(p.tokens[i].lower) || p.language.IsFunctionWord(p.tokens[i].lower) {
		return ""
	}
	return p.language.Lemma(p.tokens[i].lower)
}

// eachSentence yields the range of each sentence's tokens.
func (p *page) eachSentence(yield func(from, to int) bool) {
	from := 0
	for _, to := range p.sentences {
		if to > from && !yield(from, to) {
			return
		}
		from = to
	}
}

// phraseHash is the same for runs of tokens that differ only in hyphens, plurals, spelling and letter case, acronyms aside.
func (p *page) phraseHash(from, to int) uint32 {
	var h hashing.Hash
	for _, t := range p.tokens[from:to] {
		if t.lower != "-" {
			h = h.With(t.hash)
		}
	}
	return uint32(h)
}
