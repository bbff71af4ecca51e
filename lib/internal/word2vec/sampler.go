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
	// noiseGroup is the number of noise words that a kernel takes at once.
	noiseGroup = 5
)

// An example is one occurrence of a word. Its context is the other examples of
// its batch from first to last.
type example struct {
	word        uint32
	first, last int32
	rate        float32
}

// A sampler makes every random choice of a training.
type sampler struct {
	opts   Options
	ids    []uint32
	keep   []uint32
	noise  noise
	random random
	// done counts the corpus's ids that have been read, of total, over all epochs.
	done, total int64

	// The batch: whole sentences after subsampling, and each example's noise words in turn.
	examples []example
	drawn    []uint32
}

func newSampler(c *Corpus, words vocabulary, opts Options, r random) *sampler {
	var tokens uint64
	for _, count := range words.counts {
		tokens += count
	}
	return &sampler{
		opts: opts, ids: c.ids, random: r, total: int64(len(c.ids)) * int64(opts.Epochs),
		keep: keepThresholds(words.counts, tokens, opts.Sample), noise: newNoise(words.counts),
	}
}

// fill replaces the batch by the next sentences. It reads a bounded stretch
// of the corpus, and so may leave the batch empty.
func (s *sampler) fill() {
	s.examples = s.examples[:0]
	for end := min(s.done+batchWords, s.total); s.done < end; {
		s.examples = s.appendSentence(s.examples)
	}
	n := len(s.examples) * s.opts.Negatives
	s.drawn = slices.Grow(s.drawn[:0], n)[:n]
	s.random = s.noise.draw(s.drawn, s.random)
}

func (s *sampler) appendSentence(examples []example) []example {
	spent := float64((1 - lastRate) * float64(s.done) / float64(s.total))
	rate := float32(s.opts.Rate * (1 - spent))
	start, rest := len(examples), s.ids[s.done%int64(len(s.ids)):]
	for _, id := range rest[:min(len(rest), longestSentence)] {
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

// group returns up to noiseGroup of example i's noise words, from first on.
func (s *sampler) group(i, first int) []uint32 {
	n := s.opts.Negatives
	return s.drawn[i*n+first : i*n+min(first+noiseGroup, n)]
}
