package word2vec

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/internal/numeric/simd"
)

// A trainer changes a model's weights by gradient descent, a batch at a time.
type trainer struct {
	*Model
	batch
	opts        Options
	inputs      [][]float32 // of the batch's examples
	regressions simd.Example
	// CBOW's mean of a context, and the step for it.
	mean, change []float32
	idle         []float32 // zeros, which stand in for an output that is left out
}

func newTrainer(m *Model, opts Options) *trainer {
	scratch := simd.NewRows(3, m.dim)
	return &trainer{
		Model: m, opts: opts,
		regressions: simd.Example{Aims: [8]float32{0.5, -0.5, -0.5, -0.5, -0.5, -0.5}},
		mean:        scratch.Row(0), change: scratch.Row(1), idle: scratch.Row(2),
	}
}

// learnAll learns from all that the sampler draws, and returns the number of examples.
// While it learns from one batch, another goroutine draws the next.
func (t *trainer) learnAll(ctx context.Context, s *sampler) (examples int, err error) {
	bar := progress.Start(ctx, fmt.Sprintf("word vectors (%s, %d)", t.opts.Arch, t.opts.Dim), s.total)
	defer bar.Done()

	// A goroutine that moved to another thread would often leave its core's cache behind.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	var next batch
	for more := true; more; t.batch, next = next, t.batch {
		var drawing errgroup.Group
		if more = s.done < s.total; more {
			drawing.Go(fault.Guard(func() error { return s.fill(&next) }))
		}
		if err := errors.Join(t.learn(ctx), drawing.Wait()); err != nil {
			return 0, err
		}
		examples += len(t.examples)
		bar.Add(t.read)
	}
	return examples, nil
}

// learn takes the steps of gradient descent for the batch.
func (t *trainer) learn(ctx context.Context) error {
	t.inputs = t.inputs[:0]
	for _, e := range t.examples {
		t.inputs = append(t.inputs, t.in.Row(int(e.word)))
	}
	for i, e := range t.examples {
		if i%16 == 0 && ctx.Err() != nil {
			break
		}
		// The current example's input is held at the front, and the others follow
		// in order, so that its context is a slice of them.
		t.inputs[0], t.inputs[i] = t.inputs[i], t.inputs[0]
		around := t.inputs[1:][e.first:e.last]
		if t.opts.Arch == SkipGram {
			t.skipGram(i, around)
			continue
		}
		t.cbow(i, around)
	}
	return ctx.Err()
}

// cbow learns to tell example i's word from its noise words, given the mean of its context.
func (t *trainer) cbow(i int, context [][]float32) {
	simd.Mean(t.mean, context)
	for first := 0; first < t.opts.Negatives; first += noiseGroup {
		t.pose(i, first)
		t.lookAhead(i, first)
		t.regressions.Learn(t.mean, t.change)
	}
	simd.Spread(t.change, context)
}

// skipGram learns to tell example i's word from its noise words, given each word of its context.
func (t *trainer) skipGram(i int, context [][]float32) {
	// A block's steps add up before any is corrected, so a high rate gets smaller blocks, or it would diverge.
	const mostRate = 0.25 // of a block's steps together
	size := int(max(1, min(simd.Block, mostRate/t.examples[i].rate)))
	for first := 0; first < t.opts.Negatives; first += noiseGroup {
		t.pose(i, first)
		t.mergeRepeats(i, first)
		t.lookAhead(i, first)
		for block := range slices.Chunk(context, size) {
			t.regressions.LearnBlock(block)
		}
	}
}

// mergeRepeats makes a noise word that was drawn twice one regression, at twice the rate.
func (t *trainer) mergeRepeats(i, first int) {
	r, noise := &t.regressions, t.group(i, first)
	for k, word := range noise {
		if earlier := slices.Index(noise[:k], word); earlier >= 0 {
			r.Rates[earlier+1] += r.Rates[k+1]
			r.Outputs[k+1], r.Rates[k+1] = t.idle, 0
		}
	}
}

// pose sets the regressions to example i's noise words from first on, and with the
// first of them to its own word. A noise word that is the word itself is left out.
func (t *trainer) pose(i, first int) {
	r, e, out := &t.regressions, t.examples[i], t.out
	r.Outputs[0], r.Rates[0] = t.idle, 0
	if first == 0 {
		r.Outputs[0], r.Rates[0] = out.Row(int(e.word)), e.rate
	}
	noise := t.group(i, first)
	for k := range noiseGroup {
		if k < len(noise) && noise[k] != e.word {
			r.Outputs[k+1], r.Rates[k+1] = out.Row(int(noise[k])), e.rate
		} else {
			r.Outputs[k+1], r.Rates[k+1] = t.idle, 0
		}
	}
}

// group returns up to noiseGroup of example i's noise words, from first on.
func (t *trainer) group(i, first int) []uint32 {
	n := t.opts.Negatives
	return t.drawn[i*n+first : i*n+min(first+noiseGroup, n)]
}

// lookAhead names the rows that the examples soon after i are the first to use.
func (t *trainer) lookAhead(i, first int) {
	const examplesAhead, usualReach = 2, 24
	r, last, out := &t.regressions, len(t.inputs)-1, t.out
	soon := min(i+examplesAhead, last)
	r.Ahead[0] = t.in.Address(t.examples[min(soon+min(t.opts.Window, usualReach), last)].word)
	r.Ahead[1] = out.Address(t.examples[soon].word)
	for k, word := range t.group(soon, first) {
		r.Ahead[2+k] = out.Address(word)
	}
}
