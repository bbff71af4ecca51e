// Package ngram compares short texts by the tf-idf of their words' character
// 3- to 5-grams. An inverted index keeps a search linear in the texts.
package ngram

import (
	"context"
	"math"
	"slices"

	"github.com/termhood/termhood/lib/internal/numeric/exact"
)

const shortest, longest = 3, 5

// An entry is a weight, on a gram in a text's vector or on a text in a gram's postings.
type entry struct {
	at     int32
	weight float32
}

// An Index holds the unit tf-idf vectors of some texts. It is safe to share.
type Index struct {
	grams    map[string]int32
	idf      []float64
	vectors  [][]entry // by text
	postings [][]entry // by gram
}

// eachGram visits the grams of a word with a space on either side.
func eachGram(word string, visit func(gram string)) {
	word = " " + word + " "
	var starts []int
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
	x := &Index{grams: map[string]int32{}, vectors: make([][]entry, len(texts))}
	ofWord := map[string][]int32{}
	var grams []int32
	for i, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		grams = grams[:0]
		for _, word := range text {
			if ofWord[word] == nil {
				eachGram(word, func(gram string) { ofWord[word] = append(ofWord[word], number(x.grams, gram, 0)) })
			}
			grams = append(grams, ofWord[word]...)
		}
		x.vectors[i] = count(grams)
	}
	x.invert()
	return x, nil
}

// number returns a gram's number in ids, where new ones count on from first.
func number(ids map[string]int32, gram string, first int) int32 {
	id, ok := ids[gram]
	if !ok {
		id = int32(first + len(ids))
		ids[gram] = id
	}
	return id
}

// count sorts grams and returns how often each occurs.
func count(grams []int32) []entry {
	slices.Sort(grams)
	counts := make([]entry, 0, len(grams))
	for i, gram := range grams {
		if i == 0 || gram != grams[i-1] {
			counts = append(counts, entry{at: gram})
		}
		counts[len(counts)-1].weight++
	}
	return counts
}

// invert turns the vectors' counts into weights, and fills the postings.
func (x *Index) invert() {
	frequency := make([]int, len(x.grams))
	for _, vector := range x.vectors {
		for _, e := range vector {
			frequency[e.at]++
		}
	}
	x.idf, x.postings = make([]float64, len(frequency)), make([][]entry, len(frequency))
	for gram, n := range frequency {
		x.idf[gram], x.postings[gram] = IDF(n, len(x.vectors)), make([]entry, 0, n)
	}
	for i, vector := range x.vectors {
		x.weigh(vector)
		for _, e := range vector {
			x.postings[e.at] = append(x.postings[e.at], entry{int32(i), e.weight})
		}
	}
}

// IDF is the smoothed inverse document frequency of what n of all texts hold.
func IDF(n, all int) float64 { return 1 + exact.Log(float64(1+all)/float64(1+n)) }

// weigh turns counts into a unit tf-idf vector. A gram that no text holds
// counts toward its length, so that a text we half know is at most half similar.
func (x *Index) weigh(vector []entry) {
	squares := 0.0
	for i, e := range vector {
		var idf float64
		if int(e.at) < len(x.idf) {
			idf = x.idf[e.at]
		} else {
			idf = IDF(0, len(x.vectors))
		}
		w := (1 + exact.Log(float64(e.weight))) * idf
		vector[i].weight = float32(w)
		squares += float64(w * w)
	}
	for i := range vector {
		vector[i].weight = float32(float64(vector[i].weight) / math.Sqrt(squares))
	}
}

// Search sets cosines[i] to the cosine of words and text i.
func (x *Index) Search(words []string, cosines []float64) {
	var grams []int32
	unknown := map[string]int32{}
	for _, word := range words {
		eachGram(word, func(gram string) {
			id, ok := x.grams[gram]
			if !ok {
				id = number(unknown, gram, len(x.grams))
			}
			grams = append(grams, id)
		})
	}
	query := count(grams)
	x.weigh(query)
	clear(cosines)
	for _, q := range query {
		if int(q.at) >= len(x.postings) {
			break
		}
		for _, p := range x.postings[q.at] {
			cosines[p.at] += float64(float64(q.weight) * float64(p.weight))
		}
	}
}

// A Comparer gives the cosines among an index's own texts. It belongs to one goroutine.
type Comparer struct {
	index *Index
	dense []float32
}

// Comparer returns a new comparer.
func (x *Index) Comparer() *Comparer { return &Comparer{x, make([]float32, len(x.idf))} }

// Cosines sets cosines[j] to the cosine of text i and text others[j].
func (c *Comparer) Cosines(i int, others []int, cosines []float64) {
	for _, e := range c.index.vectors[i] {
		c.dense[e.at] = e.weight
	}
	for j, other := range others {
		sum := 0.0
		for _, e := range c.index.vectors[other] {
			sum += float64(float64(c.dense[e.at]) * float64(e.weight))
		}
		cosines[j] = sum
	}
	for _, e := range c.index.vectors[i] {
		c.dense[e.at] = 0
	}
}

// Len returns the number of texts.
func (x *Index) Len() int { return len(x.vectors) }
