package word2vec

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"slices"
	"strings"
)

// A Corpus is text as word ids, four bytes a word. Ids run from the most
// frequent word to the least, with ties in the order of their bytes.
type Corpus struct {
	vocabulary
	ids       []uint32 // each sentence's ids, then endOfSentence
	sentences int
}

const endOfSentence = math.MaxUint32

// NewCorpus reads sentences of words once. It keeps none of the slices, and
// passes on the first error that comes with one.
func NewCorpus(sentences iter.Seq2[[]string, error]) (*Corpus, error) {
	var c Corpus
	index := map[string]uint32{}
	for sentence, err := range sentences {
		if err != nil {
			return nil, err
		}
		for _, word := range sentence {
			id, known := index[word]
			if !known {
				word = strings.Clone(word) // or it would keep its whole document alive
				id = uint32(len(c.words))
				index[word] = id
				c.words, c.counts = append(c.words, word), append(c.counts, 0)
			}
			c.counts[id]++
			c.ids = append(c.ids, id)
		}
		if len(sentence) > 0 {
			c.ids = append(c.ids, endOfSentence)
			c.sentences++
		}
	}
	c.sortByCount()
	return &c, nil
}

func (c *Corpus) sortByCount() {
	order := make([]uint32, len(c.words))
	for i := range order {
		order[i] = uint32(i)
	}
	slices.SortFunc(order, func(a, b uint32) int {
		if c.counts[a] != c.counts[b] {
			return cmp.Compare(c.counts[b], c.counts[a])
		}
		return strings.Compare(c.words[a], c.words[b])
	})
	sorted := vocabulary{make([]string, len(order)), make([]uint64, len(order))}
	renamed := make([]uint32, len(order))
	for id, old := range order {
		sorted.words[id], sorted.counts[id], renamed[old] = c.words[old], c.counts[old], uint32(id)
	}
	for i, old := range c.ids {
		if old != endOfSentence {
			c.ids[i] = renamed[old]
		}
	}
	c.vocabulary = sorted
}

// Tokens returns the number of running words.
func (c *Corpus) Tokens() int { return len(c.ids) - c.sentences }

// Sentences returns the number of sentences that have a word.
func (c *Corpus) Sentences() int { return c.sentences }

// MarshalBinary encodes the corpus.
func (c *Corpus) MarshalBinary() ([]byte, error) {
	return encode(c.vocabulary, c.sentences, c.ids), nil
}

// UnmarshalBinary decodes what MarshalBinary wrote.
func (c *Corpus) UnmarshalBinary(data []byte) (err error) {
	if c.vocabulary, c.sentences, c.ids, err = decode[uint32](data); err != nil {
		return err
	}
	if slices.ContainsFunc(c.ids, func(id uint32) bool { return id != endOfSentence && int(id) >= c.Len() }) {
		return errors.New("the corpus uses a word that it does not list")
	}
	return nil
}

// A vocabulary lists words with the number of times that each occurs.
type vocabulary struct {
	words  []string
	counts []uint64
}

// Len returns the number of distinct words.
func (v vocabulary) Len() int { return len(v.words) }

// Word returns the word with id i.
func (v vocabulary) Word(i int) string { return v.words[i] }

// Count returns how often word i occurs in the corpus, or 0 if that is not known.
func (v vocabulary) Count(i int) int { return int(v.counts[i]) }

// atLeast returns the words of a sorted vocabulary that occur n times or more.
func (v vocabulary) atLeast(n int) vocabulary {
	end := slices.IndexFunc(v.counts, func(count uint64) bool { return count < uint64(n) })
	if end < 0 {
		return v
	}
	return vocabulary{v.words[:end], v.counts[:end]}
}
