package word2vec

import "slices"

const (
	// batchWords is the number of words sampled before any arithmetic is done,
	// so that the vectors they need can be fetched ahead of time.
	batchWords = 50_000
	// longestSentence is where a sentence is cut, as in gensim, to bound a batch.
	longestSentence = 10_000
	// lastRate is the learning rate at the end, as a share of the first.
	lastRate = 0.002
)

// An example is one occurrence of a word. Its context is the other examples of
// its batch from first to last.
type example struct {
	word        uint32
	first, last int32
	rate        float32
}

// A batch is whole sentences after subsampling.
type batch struct {
	examples []example
	drawn    []uint32 // each example's noise words in turn
	read     int64    // how many of the corpus's ids it was made from
}

// A sampler makes every random choice of a training.
type sampler struct {
	opts   Options
	corpus *Corpus
	keep   []uint32
	noise  noise
	random random
	// done counts the corpus's ids that have been read, of total, over all epochs.
	done, total int64
	// ahead holds the ids that come next, at the end of buffer.
	ahead, buffer []uint32
}

func newSampler(c *Corpus, words vocabulary, opts Options, r random) *sampler {
	var tokens uint64
	for _, count := range words.counts {
		tokens += count
	}
	return &sampler{
		opts: opts, corpus: c, random: r, total: c.length * int64(opts.Epochs),
		keep: keepThresholds(words.counts, tokens, opts.Sample), noise: newNoise(words.counts),
	}
}

// fill replaces a batch by the next sentences. It reads a bounded stretch
// of the corpus, and so may leave the batch empty.
func (s *sampler) fill(b *batch) error {
	start := s.done
	b.examples = b.examples[:0]
	for end := min(s.done+batchWords, s.total); s.done < end; {
		if err := s.readAhead(); err != nil {
			return err
		}
		before := s.done
		b.examples = s.appendSentence(b.examples)
		s.ahead = s.ahead[s.done-before:]
	}
	n := len(b.examples) * s.opts.Negatives
	b.drawn, b.read = slices.Grow(b.drawn[:0], n)[:n], s.done-start
	s.random = s.noise.draw(b.drawn, s.random)
	return nil
}

// readAhead sees that the whole of the next sentence is in memory.
func (s *sampler) readAhead() (err error) {
	place := s.done % s.corpus.length
	if int64(len(s.ahead)) < min(longestSentence, s.corpus.length-place) {
		s.buffer, err = s.corpus.read(s.buffer, place, 20*longestSentence)
		s.ahead = s.buffer
	}
	return err
}

// appendSentence adds an example for each word of the next sentence that subsampling keeps.
func (s *sampler) appendSentence(examples []example) []example {
	spent := float64((1 - lastRate) * float64(s.done) / float64(s.total))
	rate := float32(s.opts.Rate * (1 - spent))
	start := len(examples)
	for _, id := range s.ahead[:min(len(s.ahead), longestSentence)] {
		if s.done++; id == endOfSentence {
			break
		}
		bits := s.random.next()
		if int(id) < len(s.keep) && uint32(bits) <= s.keep[id] {
			// Near words count for more, since the window shrinks at random.
			i, reach := len(examples), 1+below(uint32(bits>>32), s.opts.Window)
			examples = append(examples, example{id, int32(max(start, i-reach)), int32(i + reach), rate})
		}
	}
	if len(examples) == start+1 {
		return examples[:start] // a word alone has no context
	}
	for i := start; i < len(examples); i++ {
		examples[i].last = min(examples[i].last, int32(len(examples)-1))
	}
	return examples
}
