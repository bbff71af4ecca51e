package learn

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/hashing"
)

// A profile is all that a corpus says of its candidates without any label.
type profile struct {
	set          *extract.Set
	index        *extract.Index
	general, own generalLanguage // other corpora, and this one

	classes []extract.Class // by tag
	forms   []form
	words   []word
	usages  []usage        // by candidate
	stems   []hashing.Hash // by candidate

	variants map[hashing.Hash]int32 // counts the matches of each stem
	acronyms map[string]int32       // finds the words written with inner capitals
	pairs    map[[2]int32]int32     // counts adjacent words
	contexts map[neighbour]int32    // needed only while usages are counted
}

// A form is a token as it is written.
type form struct {
	word                  int32
	hash                  hashing.Hash
	capital, innerCapital bool
}

// A word is a lower-case token, with its plural.
type word struct {
	text  string
	hash  hashing.Hash
	parts []hashing.Hash // of a compound, its pieces

	count, passages int32
	lastPassage     int32
	classes         [classCount]int32
	capitals        int32 // inside a sentence
	alone           int32 // as a whole chunk
	opens, closes   int32 // the longer candidates in trees that it begins, and ends

	rarity
	// kinship is how much better its letters fit the corpus than general language.
	kinship float64
}

const classCount = extract.Punctuation + 1

// passage is the number of tokens over which a word's bursts are measured,
// since a corpus may be many abstracts or one book.
const passage = 250

func newProfile(ctx context.Context, set *extract.Set, general generalLanguage) (*profile, error) {
	p := &profile{
		set: set, index: set.Index(), general: general, own: generalLanguage{takeCensus(set.Text)},
		usages: make([]usage, len(set.Candidates)), variants: map[hashing.Hash]int32{}, acronyms: map[string]int32{},
		pairs: map[[2]int32]int32{}, contexts: map[neighbour]int32{},
	}
	for _, tag := range set.Text.Tags {
		p.classes = append(p.classes, extract.ClassOf(tag))
	}
	p.listWords()
	// Usages draw on the counts of words, so those come first.
	for _, pass := range [...]func(from, to int){p.countWords, p.countUsages} {
		for from, to := range set.Text.Bounds() {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			pass(from, to)
		}
	}
	p.contexts = nil
	for _, o := range set.Occurrences {
		p.usages[o.Candidate].roles[o.Role]++
	}
	for i := range set.Candidates {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.relate(i)
	}
	return p, nil
}

func (p *profile) listWords() {
	ids := map[string]int32{}
	for _, text := range p.set.Text.Forms {
		stem := p.set.Text.Singular(text)
		id, ok := ids[stem]
		if !ok {
			id = int32(len(p.words))
			ids[stem], p.words = id, append(p.words, p.newWord(stem))
		}
		first, size := utf8.DecodeRuneInString(text)
		f := form{word: id, hash: hashing.Of(text), capital: unicode.IsUpper(first), innerCapital: strings.ContainsFunc(text[size:], unicode.IsUpper)}
		if p.forms = append(p.forms, f); f.innerCapital {
			p.acronyms[stem] = id
		}
	}
}

func (p *profile) newWord(text string) word {
	w := word{text: text, hash: hashing.Of(text), lastPassage: -1}
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '-' || r == '/' }) {
		w.parts = append(w.parts, hashing.Of(part))
	}
	if w.parts == nil {
		w.parts = []hashing.Hash{w.hash}
	}
	w.rarity = p.general.rarity(&w)
	w.kinship = w.surprise - p.own.surprise(text)
	return w
}

func (p *profile) word(t extract.Token) *word { return &p.words[p.forms[t.Form].word] }

func (p *profile) countWords(from, to int) {
	tokens := p.set.Text.Tokens
	for i := from; i < to; i++ {
		token := tokens[i]
		w := p.word(token)
		w.count++
		w.classes[p.classes[token.Tag]]++
		if at := int32(i / passage); at != w.lastPassage {
			w.lastPassage, w.passages = at, w.passages+1
		}
		if i > from {
			w.capitals += count(p.forms[token.Form].capital)
			p.pairs[[2]int32{p.forms[tokens[i-1].Form].word, p.forms[token.Form].word}]++
		}
	}
}

// relate records what a candidate says of its words and of those inside it.
func (p *profile) relate(candidate int) {
	c, tokens := &p.set.Candidates[candidate], p.set.Tokens(candidate)
	u := &p.usages[candidate]
	p.stems = append(p.stems, hashing.Of(phraseKey(p.set.Text, c.Term)))
	p.variants[p.stems[candidate]] += u.matches
	if len(tokens) == 1 {
		p.word(tokens[0]).alone += int32(c.Alone)
	} else if c.Head != extract.None {
		p.word(tokens[0]).opens++
		p.word(tokens[len(tokens)-1]).closes++
	}
	for _, inner := range p.index.Inner(candidate) {
		u.inner++
		p.usages[inner].outer++
		p.usages[inner].commonestOuter = max(p.usages[inner].commonestOuter, u.matches)
	}
}

func count(yes bool) int32 {
	if yes {
		return 1
	}
	return 0
}
