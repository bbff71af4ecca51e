package ngram

import (
	"cmp"
	"slices"
)

// These bound the work of one search. They were chosen so that cross-validation
// on NCBI disease with MEDIC scores as it does when every text is compared.
const (
	mostWordsOfGram = 400  // a gram in more words than this suggests none
	mostSimilar     = 24   // words that each word of the query suggests
	mostTextsOfOwn  = 2000 // texts that are read for a word of the query
	mostTexts       = 100  // and for a word that it suggests
	mostWords       = 32   // words of the query that are searched
)

// Near returns up to n texts among which the nearest to the query of [Probe.Set] are
// likely to be, in no order. It reads the texts that hold the query's words or words
// like them. Of a very common word it reads only the shortest texts, which it says most of.
func (p *Probe) Near(n int) []int {
	if p.sums == nil {
		p.sums = NewTally(p.Len())
	}
	p.sums.Clear()
	read := map[int32]bool{}
	readTexts := func(w int32, most int) {
		if !read[w] {
			read[w] = true
			dot := p.dot(w)
			for _, t := range p.textsWith[w][:min(most, len(p.textsWith[w]))] {
				p.sums.Add(int(t.text), float64(dot*float64(t.scale)))
			}
		}
	}

	words := p.words[:min(len(p.words), mostWords)]
	for _, word := range words {
		if w, ok := p.wordIDs[word]; ok {
			readTexts(w, mostTextsOfOwn)
		}
	}
	for _, word := range words {
		for _, w := range p.similarWords(word) {
			readTexts(w, mostTexts)
		}
	}
	return p.sums.Best(n)
}

// similarWords returns the words that share most of a word's rarer grams.
func (p *Probe) similarWords(word string) []int32 {
	if similar, ok := p.similar[word]; ok {
		return similar
	}
	if p.similar == nil {
		p.similar, p.shared = map[string][]int32{}, NewTally(len(p.gramsOf))
	}
	p.shared.Clear()
	eachGram(word, func(gram string) {
		if g, ok := p.gramIDs[gram]; ok && len(p.wordsWith[g]) <= mostWordsOfGram {
			for _, w := range p.wordsWith[g] {
				p.shared.Add(int(w), p.idf[g])
			}
		}
	})
	// A long word shares grams with many by chance.
	for _, w := range p.shared.Keys {
		p.shared.Values[w] *= p.shared.Values[w] / float64(len(p.gramsOf[w]))
	}
	var similar []int32
	for _, w := range p.shared.Best(mostSimilar) {
		similar = append(similar, int32(w))
	}
	slices.SortFunc(similar, cmp.Compare)
	p.similar[word] = similar
	return similar
}
