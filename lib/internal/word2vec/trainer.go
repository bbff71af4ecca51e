package word2vec

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/internal/numeric/simd"
)

// A trainer changes a network's weights by gradient descent, a lesson at a time.
type trainer struct {
	network
	opts Options
	// CBOW's mean of a context, and the step for it.
	mean, change []float32
	zeros        []float32
}

func newTrainer(n network, opts Options) *trainer {
	scratch := simd.NewRows(3, opts.Dim)
	return &trainer{network: n, opts: opts, mean: scratch.Row(0), change: scratch.Row(1), zeros: scratch.Row(2)}
}

// learnAll learns from all that the sampler draws, and returns the number of examples.
// While it learns from one lesson, another goroutine prepares the next.
func (t *trainer) learnAll(ctx context.Context, s *sampler) (examples int, err error) {
	bar := progress.Start(ctx, fmt.Sprintf("word vectors (%s, %d)", t.opts.Arch, t.opts.Dim), s.total)
	defer bar.Done()

	// A goroutine that moved to another thread would often leave its core's cache behind.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	now, next := newLesson(t.network, t.opts), newLesson(t.network, t.opts)
	for more := true; more; now, next = next, now {
		var preparing errgroup.Group
		if more = s.done < s.total; more {
			preparing.Go(fault.Guard(func() error { return next.prepare(s) }))
		}
		if err := errors.Join(t.learn(ctx, now), preparing.Wait()); err != nil {
			return 0, err
		}
		examples += len(now.examples)
		bar.Add(now.read)
	}
	return examples, nil
}

// learn takes the steps of gradient descent for a lesson.
func (t *trainer) learn(ctx context.Context, l *lesson) error {
	isSkipGram := t.opts.Arch == SkipGram
	for i, e := range l.examples {
		if i%16 == 0 && ctx.Err() != nil {
			break
		}
		// The current example's input is held at the front, and the others follow
		// in order, so that its context is a slice of them.
		l.inputs[0], l.inputs[i] = l.inputs[i], l.inputs[0]
		around := l.inputs[1:][e.first:e.last]
		questions, soon := l.questionsOf(i), l.questionsOf(min(i+examplesAhead, len(l.examples)-1))
		if isSkipGram {
			skipGram(around, e.rate, questions, soon)
		} else {
			t.cbow(around, questions, soon)
		}
	}
	return ctx.Err()
}

// examplesAhead is how long before an example its vectors are brought into the cache.
const examplesAhead = 2

// cbow learns to tell a word from its noise words, given the mean of its context.
func (t *trainer) cbow(context [][]float32, questions, soon []simd.Example) {
	simd.Mean(t.mean, context)
	soFar := t.zeros
	for q := range questions {
		questions[q].Learn(t.mean, soFar, t.change, &soon[q])
		soFar = t.change
	}
	simd.Spread(t.change, context)
}

// skipGram learns to tell a word from its noise words, given each word of its context.
func skipGram(context [][]float32, rate float32, questions, soon []simd.Example) {
	// A block's steps add up before any is corrected, so a high rate gets smaller blocks, or it would diverge.
	const mostRate = 0.25 // of a block's steps together
	size := simd.Block
	if rate > mostRate/simd.Block {
		size = int(max(1, mostRate/rate))
	}
	for q := range questions {
		for first := 0; first < len(context); first += size {
			questions[q].LearnBlock(context[first:min(first+size, len(context))], &soon[q])
		}
	}
}
