// Package ngram compares short texts by the tf-idf of their words' character 3- to 5-grams.
//
// A text's vector is the sum of its words' vectors, scaled to length 1. So the cosine of
// a query and a text is a sum over the text's few words, and the texts near a query can
// be found through the words that they hold, in a time that does not grow with their number.
package ngram

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/termhood/termhood/lib/internal/numeric/exact"
)

const shortest, longest = 3, 5

// An Index holds some texts. It is safe to share.
type Index struct {
	gramIDs, wordIDs map[string]int32
	idf              []float64 // by gram
	gramsOf          [][]int32 // by word, with repeats
	wordsWith        [][]int32 // by gram

	// Text i is the words textWords[textStart[i]:textStart[i+1]], and scales[i] brings its vector to length 1.
	textWords, textStart []int32
	scales               []float64
	// textsWith lists, for each word, the texts that hold it, the shortest vectors first.
	textsWith [][]posting
}

// A posting is a text that holds a word, with the text's scale at hand.
type posting struct {
	text  int32
	scale float32
}

// eachGram visits the grams of a word with a space on either side.
func eachGram(word string, visit func(gram string)) {
	word = " " + word + " "
	starts := make([]int, 0, 32)
	for i := range word {
		starts = append(starts, i)
	}
	starts = append(starts, len(word))
	for n := shortest; n <= longest; n++ {
		for i := 0; i+n < len(starts); i++ {
			visit(word[starts[i]:starts[i+n]])
		}
	}
}

// New indexes texts, each given as its words.
func New(ctx context.Context, texts [][]string) (*Index, error) {
	x := &Index{gramIDs: map[string]int32{}, wordIDs: map[string]int32{}, textStart: make([]int32, 1, len(texts)+1)}
	for _, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, word := range text {
			x.textWords = append(x.textWords, x.addWord(word))
		}
		x.textStart = append(x.textStart, int32(len(x.textWords)))
	}
	x.weighGrams()
	x.listTexts()
	return x, ctx.Err()
}

// addWord returns a word's number, and indexes its grams if it is new.
func (x *Index) addWord(word string) int32 {
	w, ok := x.wordIDs[word]
	if ok {
		return w
	}
	w = int32(len(x.gramsOf))
	var grams []int32
	eachGram(word, func(gram string) {
		g, ok := x.gramIDs[gram]
		if !ok {
			g = int32(len(x.wordsWith))
			x.gramIDs[gram], x.wordsWith = g, append(x.wordsWith, nil)
		}
		grams, x.wordsWith[g] = append(grams, g), append(x.wordsWith[g], w)
	})
	x.wordIDs[word], x.gramsOf = w, append(x.gramsOf, grams)
	return w
}

// Len returns the number of texts.
func (x *Index) Len() int { return len(x.textStart) - 1 }

func (x *Index) wordsOf(text int) []int32 { return x.textWords[x.textStart[text]:x.textStart[text+1]] }

// IDF is the smoothed inverse document frequency of what n of all texts hold.
func IDF(n, all int) float64 { return 1 + exact.Log(float64(1+all)/float64(1+n)) }

// weighGrams counts the texts that hold each gram.
func (x *Index) weighGrams() {
	type tally struct{ texts, last int32 }
	tallies := make([]tally, len(x.wordsWith))
	for text := range x.Len() {
		for _, w := range x.wordsOf(text) {
			for _, g := range x.gramsOf[w] {
				if t := &tallies[g]; t.last != int32(text+1) {
					t.texts, t.last = t.texts+1, int32(text+1)
				}
			}
		}
	}
	x.idf = make([]float64, len(tallies))
	for g, t := range tallies {
		x.idf[g] = IDF(int(t.texts), x.Len())
	}
}

// listTexts measures each text's vector, and lists the text under each of its words.
func (x *Index) listTexts() {
	x.scales, x.textsWith = make([]float64, x.Len()), make([][]posting, len(x.gramsOf))
	probe := x.Probe()
	for text := range x.Len() {
		probe.SetText(text)
		x.scales[text] = probe.scale
		for _, w := range x.wordsOf(text) {
			x.textsWith[w] = append(x.textsWith[w], posting{int32(text), float32(probe.scale)})
		}
	}
	for _, postings := range x.textsWith {
		slices.SortFunc(postings, func(a, b posting) int { return cmp.Or(cmp.Compare(b.scale, a.scale), int(a.text-b.text)) })
	}
}

// A Probe compares one query at a time with the texts of an index. It belongs to one goroutine.
type Probe struct {
	*Index
	words []string
	query *Tally // by gram
	scale float64
	dots  *Tally // by word, for those that were asked about: its inner product with the query

	// These serve Near, which makes them when it is first called.
	sums    *Tally // by text
	shared  *Tally // by word
	similar map[string][]int32
}

// Probe returns a new probe.
func (x *Index) Probe() *Probe {
	return &Probe{Index: x, query: NewTally(len(x.idf)), dots: NewTally(len(x.gramsOf))}
}

// Set makes some words the query. A gram that no text holds counts toward the
// query's length, so that a text that is half known is at most half similar.
func (p *Probe) Set(words []string) {
	p.words = words
	p.query.Clear()
	unknown := 0
	for _, word := range words {
		if w, ok := p.wordIDs[word]; ok {
			p.add(w)
			continue
		}
		eachGram(word, func(gram string) {
			if g, ok := p.gramIDs[gram]; ok {
				p.query.Add(int(g), p.idf[g])
			} else {
				unknown++
			}
		})
	}
	rarest := IDF(0, p.Len())
	p.finish(float64(float64(unknown) * rarest * rarest))
}

// SetText makes one of the index's own texts the query, for [Probe.Cosine].
func (p *Probe) SetText(text int) {
	p.query.Clear()
	for _, w := range p.wordsOf(text) {
		p.add(w)
	}
	p.finish(0)
}

func (p *Probe) add(word int32) {
	for _, g := range p.gramsOf[word] {
		p.query.Add(int(g), p.idf[g])
	}
}

// finish measures the query, given the squares of its unknown grams.
func (p *Probe) finish(squares float64) {
	for _, g := range p.query.Keys {
		squares += float64(p.query.Values[g] * p.query.Values[g])
	}
	if p.scale = 0; squares > 0 {
		p.scale = 1 / math.Sqrt(squares)
	}
	p.dots.Clear()
}

// dot returns the inner product of the query, before it is scaled, and a word.
func (p *Probe) dot(word int32) float64 {
	if !p.dots.Has(int(word)) {
		sum := 0.0
		for _, g := range p.gramsOf[word] {
			sum += float64(p.query.Values[g] * p.idf[g])
		}
		p.dots.Add(int(word), sum)
	}
	return p.dots.Values[word]
}

// Cosine returns the cosine of the query and a text.
func (p *Probe) Cosine(text int) float64 {
	sum := 0.0
	for _, w := range p.wordsOf(text) {
		sum += p.dot(w)
	}
	return sum * p.scale * p.scales[text]
}
