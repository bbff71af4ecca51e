package learn

import (
	"maps"
	"slices"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/hashing"
	"github.com/termhood/termhood/lib/internal/numeric/exact"
)

// A key is a hash short enough to save by the hundred thousand.
type key uint32

// A background is what other corpora say of general language. To one domain,
// every other is general language.
type background struct {
	Corpora   []census `json:"corpora"` // those trained on
	Reference census   `json:"reference"`
}

// A census counts a corpus's words, its pairs of words, and the runs of up to
// four letters in its distinct words.
type census struct {
	Words   map[key]int32 `json:"words"`
	Pairs   map[key]int32 `json:"pairs"`
	Letters map[key]int32 `json:"letters"`
}

func newBackground(corpora []Corpus, reference *extract.Text) background {
	var b background
	for _, c := range corpora {
		b.Corpora = append(b.Corpora, takeCensus(c.Set.Text))
	}
	if reference != nil {
		b.Reference = takeCensus(reference)
	}
	return b
}

func takeCensus(text *extract.Text) census {
	c := census{Words: map[key]int32{}, Pairs: map[key]int32{}, Letters: map[key]int32{}}
	hashes := make([]hashing.Hash, len(text.Forms))
	for i, form := range text.Forms {
		word := text.Singular(form)
		hashes[i] = hashing.Of(word)
		if _, seen := c.Words[key(hashes[i])]; !seen {
			c.Words[key(hashes[i])] = 0
			spelled := padded(word)
			for end := order; end <= len(spelled); end++ {
				for n := range order + 1 {
					c.Letters[key(hashing.Of(spelled[end-n:end]))]++
				}
			}
		}
	}
	for i, token := range text.Tokens {
		c.Words[key(hashes[token.Form])]++
		if i > 0 {
			c.Pairs[key(hashes[text.Tokens[i-1].Form].With(hashes[token.Form]))]++
		}
	}
	return c
}

// order is the longest run of letters that is counted.
const order = 4

func padded(word string) string { return "^^^" + word + "$" }

func (b background) valid() bool {
	negative := func(counts map[key]int32) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(counts)), func(n int32) bool { return n < 0 })
	}
	return len(b.Corpora) > 0 && !slices.ContainsFunc(append([]census{b.Reference}, b.Corpora...), func(c census) bool {
		return negative(c.Words) || negative(c.Pairs) || negative(c.Letters)
	})
}

// nearest returns the training corpus that has the most of a text's words. It
// may be of the text's own domain, and is left out as a corpus's own was in training.
func (b background) nearest(text *extract.Text) int {
	shared := make([]int32, len(b.Corpora))
	for _, word := range wordKeys(text) {
		for i, c := range b.Corpora {
			shared[i] += count(c.Words[word] > 0)
		}
	}
	return slices.Index(shared, slices.Max(shared))
}

// generalLanguage is the part of a background that bears on one corpus.
type generalLanguage []census

func (b background) without(corpus int) generalLanguage {
	g := generalLanguage{b.Reference}
	for i, c := range b.Corpora {
		if i != corpus {
			g = append(g, c)
		}
	}
	return g
}

func (g generalLanguage) sum(count func(*census) int32) (total, sources int32) {
	for i := range g {
		if n := count(&g[i]); n > 0 {
			total, sources = total+n, sources+1
		}
	}
	return total, sources
}

// rarity is how a word fares in general language.
type rarity struct {
	elsewhere, sources int32
	rarestPart         int32
	surprise           float64 // in bits a letter
}

func (g generalLanguage) rarity(w *word) rarity {
	var r rarity
	r.elsewhere, r.sources = g.sum(func(c *census) int32 { return c.Words[key(w.hash)] })
	for i, part := range w.parts {
		if n, _ := g.sum(func(c *census) int32 { return c.Words[key(part)] }); i == 0 || n < r.rarestPart {
			r.rarestPart = n
		}
	}
	r.surprise = g.surprise(w.text)
	return r
}

// surprise tells a learned or foreign word from an ordinary one that the
// background happens to lack, by a smoothed model of each letter after three others.
func (g generalLanguage) surprise(word string) float64 {
	letters := func(run string) float64 {
		k := key(hashing.Of(run))
		n, _ := g.sum(func(c *census) int32 { return c.Letters[k] })
		return float64(n)
	}
	const smoothing = 4
	spelled, bits := padded(word), 0.0
	for end := order; end <= len(spelled); end++ {
		p := 1.0 / 64
		for n := 1; n <= order; n++ {
			seen, before := letters(spelled[end-n:end]), spelled[end-n:end-1]
			if n > 1 && end == order {
				before = "$" // as frequent as the start of a word
			}
			p = (seen + float64(smoothing*p)) / (max(seen, letters(before)) + smoothing)
		}
		bits -= exact.Log2(p)
	}
	return bits / float64(len(spelled)-order+1)
}

func (p *profile) describeBackground(r *row, candidate int) {
	tokens := p.set.Tokens(candidate)
	weirdness := func(w *word) float64 { return exact.Log2(p.rate(w.count) / float64(w.elsewhere+1)) }
	for _, w := range p.ends(tokens) {
		r.counts(w.elsewhere, w.sources, w.rarestPart)
		r.add(weirdness(w), w.surprise, w.kinship)
	}
	p.describeWords(r, tokens, weirdness)
	p.describeWords(r, tokens, func(w *word) float64 { return float64(w.elsewhere) })
	p.describeWords(r, tokens, func(w *word) float64 { return w.surprise })
	p.describeWords(r, tokens, func(w *word) float64 { return w.kinship })
	var commonest int32
	for i := 1; i < len(tokens); i++ {
		pair := key(p.word(tokens[i-1]).hash.With(p.word(tokens[i]).hash))
		n, _ := p.general.sum(func(c *census) int32 { return c.Pairs[pair] })
		commonest = max(commonest, n)
	}
	r.counts(commonest)
}
