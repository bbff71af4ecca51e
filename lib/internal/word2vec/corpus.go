package word2vec

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"iter"
	"math"
	"os"
	"slices"
	"strings"
)

// A Corpus is text as word ids. Ids run from the most frequent word to the
// least, with ties in the order of their bytes. Only the vocabulary is in
// memory: the text waits in a file, at four bytes a word.
type Corpus struct {
	vocabulary
	// file holds each sentence's words, numbered in order of appearance, and then
	// endOfSentence. It has no name, so it is gone once nothing refers to it.
	file      *os.File
	length    int64    // of the file, in numbers
	ids       []uint32 // by number
	sentences int
}

const endOfSentence = math.MaxUint32

// NewCorpus reads sentences of words once, into a file in the folder dir, or in the
// system's temporary folder if dir is "". It keeps none of the slices, and passes on
// the first error that comes with one.
func NewCorpus(sentences iter.Seq2[[]string, error], dir string) (*Corpus, error) {
	file, err := os.CreateTemp(dir, "words")
	if err != nil {
		return nil, err
	}
	c := &Corpus{file: file}
	if err = os.Remove(file.Name()); err == nil {
		err = c.write(sentences)
	}
	if err != nil {
		_ = file.Close() // Its content is given up.
		return nil, err
	}
	c.sortByCount()
	return c, nil
}

// write counts the words, and writes their numbers to the file.
func (c *Corpus) write(sentences iter.Seq2[[]string, error]) error {
	out, numbers := bufio.NewWriterSize(c.file, 1<<16), map[string]uint32{}
	for sentence, err := range sentences {
		if err != nil {
			return err
		}
		if len(sentence) == 0 {
			continue
		}
		encoded := out.AvailableBuffer()
		for _, word := range sentence {
			number, known := numbers[word]
			if !known {
				word = strings.Clone(word) // Otherwise it would keep its whole document alive.
				number = uint32(len(c.words))
				numbers[word] = number
				c.words, c.counts = append(c.words, word), append(c.counts, 0)
			}
			c.counts[number]++
			encoded = binary.LittleEndian.AppendUint32(encoded, number)
		}
		if _, err := out.Write(binary.LittleEndian.AppendUint32(encoded, endOfSentence)); err != nil {
			return err
		}
		c.length += int64(len(sentence)) + 1
		c.sentences++
	}
	return out.Flush()
}

// sortByCount puts the vocabulary in the order of the ids, and notes the id of each number.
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
	c.ids = make([]uint32, len(order))
	for id, number := range order {
		sorted.words[id], sorted.counts[id], c.ids[number] = c.words[number], c.counts[number], uint32(id)
	}
	c.vocabulary = sorted
}

// Tokens returns the number of running words.
func (c *Corpus) Tokens() int { return int(c.length) - c.sentences }

// Sentences returns the number of sentences that have a word.
func (c *Corpus) Sentences() int { return c.sentences }

// read returns the ids of up to n words from a place in the corpus, in the memory of ids.
func (c *Corpus) read(ids []uint32, from int64, n int) ([]uint32, error) {
	encoded := make([]byte, 4*min(int64(n), c.length-from))
	if _, err := c.file.ReadAt(encoded, 4*from); err != nil {
		return nil, err
	}
	ids = ids[:0]
	for ; len(encoded) > 0; encoded = encoded[4:] {
		id := binary.LittleEndian.Uint32(encoded)
		if id != endOfSentence {
			id = c.ids[id]
		}
		ids = append(ids, id)
	}
	return ids, nil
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
