package word2vec

import (
	"slices"

	"github.com/termhood/termhood/lib/internal/numeric/simd"
)

// noiseGroup is the number of noise words that a kernel takes at once.
const noiseGroup = simd.Outputs - 1

// A lesson is a batch whose words have been looked up in a network, so that only the arithmetic is left.
// Preparing one reads no weights, and so can go on while they change.
type lesson struct {
	batch
	network
	opts Options
	// inputs holds each example's input vector.
	inputs [][]float32
	// questions holds each example's regressions, in one group for each noiseGroup of its noise words.
	questions []simd.Example
	groups    int      // for each example
	idle      *float32 // zeros, which stand in for an output that is left out
}

func newLesson(n network, opts Options) *lesson {
	zeros := simd.NewRows(1, opts.Dim)
	return &lesson{network: n, opts: opts, groups: (opts.Negatives + noiseGroup - 1) / noiseGroup, idle: zeros.Start(0)}
}

func (l *lesson) questionsOf(example int) []simd.Example {
	return l.questions[example*l.groups : (example+1)*l.groups]
}

// prepare replaces the lesson by the sampler's next batch.
func (l *lesson) prepare(s *sampler) error {
	if err := s.fill(&l.batch); err != nil {
		return err
	}
	n := len(l.examples)
	l.inputs = slices.Grow(l.inputs[:0], n)[:n]
	l.questions = slices.Grow(l.questions[:0], n*l.groups)[:n*l.groups]

	const usualReach = 24
	in, reach, negatives := &l.in, min(l.opts.Window, usualReach), l.opts.Negatives
	for i, e := range l.examples {
		l.inputs[i] = in.Row(int(e.word))
		// This is the input that the example's window is likely to be the first to reach.
		fresh := in.Start(l.examples[min(i+reach, n-1)].word)
		noise, questions := l.drawn[i*negatives:][:negatives], l.questionsOf(i)
		for q := range questions {
			group := noise[q*noiseGroup : min((q+1)*noiseGroup, negatives)]
			questions[q].Fresh = fresh
			l.pose(&questions[q], e, group, q == 0)
		}
	}
	return nil
}

// pose sets the regressions to a group of an example's noise words, and with the first
// group to its own word. A noise word that is the word itself is left out.
func (l *lesson) pose(r *simd.Example, e example, noise []uint32, isFirst bool) {
	out := &l.out
	r.Outputs[0], r.Rates[0] = l.idle, 0
	if isFirst {
		r.Outputs[0], r.Rates[0] = out.Start(e.word), e.rate
	}
	for k := range noiseGroup {
		if k < len(noise) && noise[k] != e.word {
			r.Outputs[k+1], r.Rates[k+1] = out.Start(noise[k]), e.rate
		} else {
			r.Outputs[k+1], r.Rates[k+1] = l.idle, 0
		}
	}
	if l.opts.Arch == SkipGram {
		l.mergeRepeats(r, noise)
	}
}

// mergeRepeats makes a noise word that was drawn twice one regression, at twice the rate.
func (l *lesson) mergeRepeats(r *simd.Example, noise []uint32) {
	for k, word := range noise {
		if earlier := slices.Index(noise[:k], word); earlier >= 0 {
			r.Rates[earlier+1] += r.Rates[k+1]
			r.Outputs[k+1], r.Rates[k+1] = l.idle, 0
		}
	}
}
