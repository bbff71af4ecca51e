package word2vec

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/internal/numeric/simd"
)

// A Model is a trained network. The probability that it gives word w in the
// context of word c is the logistic function of Outputs[w]·Vectors[c].
type Model struct {
	words   vocabulary
	dim     int
	in, out simd.Rows
}

// Vectors returns the word vectors: the network's input weights.
func (m *Model) Vectors() (*Vectors, error) { return m.export(m.in) }

// Outputs returns the network's output weights.
func (m *Model) Outputs() (*Vectors, error) { return m.export(m.out) }

func (m *Model) export(rows simd.Rows) (*Vectors, error) {
	data := make([]float32, 0, m.words.Len()*m.dim)
	for i := range m.words.Len() {
		data = append(data, rows.Row(i)[:m.dim]...)
	}
	v, err := newVectors(m.words, m.dim, data)
	if err != nil {
		return nil, fault.Inputf("the training diverged: lower the learning rate")
	}
	return v, nil
}

// maxWeights bounds words × dimensions, at 16 GB for the two matrices.
const maxWeights = 2_000_000_000

// Train fits a model to a corpus. It needs 8 bytes for each word and dimension.
func Train(ctx context.Context, c *Corpus, opts Options) (*Model, error) {
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	words := c.atLeast(opts.MinCount)
	switch {
	case c.Len() == 0:
		return nil, fault.Inputf("the corpus has no words to train on")
	case words.Len() == 0:
		return nil, fault.Inputf("no word occurs %d times: lower the minimum count", opts.MinCount)
	case words.Len() > maxWeights/opts.Dim:
		return nil, fault.Inputf("%d words of %d dimensions pass the limit of %d weights: lower the dimension or raise the minimum count",
			words.Len(), opts.Dim, maxWeights)
	}
	r := seeded(opts.Seed)
	m := newModel(words, opts.Dim, &r)
	examples, err := newTrainer(m, opts).learnAll(ctx, newSampler(c, words, opts, r))
	if err != nil {
		return nil, err
	}
	if examples == 0 {
		progress.Warn(ctx, "the word vectors are random: no sentence kept two words to learn from (a tiny corpus needs sample 1)")
	}
	return m, nil
}

// newModel draws the input weights from ±1/dim, and leaves the output weights zero.
func newModel(words vocabulary, dim int, r *random) *Model {
	m := &Model{words, dim, simd.NewRows(words.Len(), dim), simd.NewRows(words.Len(), dim)}
	scale := 0x1p-31 / float32(dim)
	for i := range words.Len() {
		row := m.in.Row(i)[:dim]
		for j := range row {
			row[j] = float32(int32(r.next())) * scale
		}
	}
	return m
}

// A trainer changes a model's weights by gradient descent, a batch at a time.
type trainer struct {
	*Model
	batch
	opts        Options
	inputs      [][]float32 // of the batch's examples
	regressions simd.Example
	// CBOW's mean of a context and the step for it, each alone in its list.
	mean, change [][]float32
	idle         []float32 // zeros, which stand in for an output that is left out
}

func newTrainer(m *Model, opts Options) *trainer {
	scratch := simd.NewRows(3, m.dim)
	return &trainer{
		Model: m, opts: opts,
		regressions: simd.Example{Aims: [8]float32{0.5, -0.5, -0.5, -0.5, -0.5, -0.5}},
		mean:        [][]float32{scratch.Row(0)}, change: [][]float32{scratch.Row(1)}, idle: scratch.Row(2),
	}
}

// learnAll learns from all that the sampler draws, and returns the number of examples.
// While it learns from one batch, another goroutine draws the next.
func (t *trainer) learnAll(ctx context.Context, s *sampler) (examples int, err error) {
	bar := progress.Start(ctx, fmt.Sprintf("word vectors (%s, %d)", t.opts.Arch, t.opts.Dim), s.total)
	defer bar.Done()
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
			t.predict(i, around, around)
			continue
		}
		simd.Mean(t.mean[0], around)
		t.predict(i, t.mean, t.change)
		simd.Spread(t.change[0], around)
	}
	return ctx.Err()
}

// predict learns to tell example i's word from its noise words, given each of
// inputs, and adds each input's step to its sink.
func (t *trainer) predict(i int, inputs, sinks [][]float32) {
	for first := 0; first < t.opts.Negatives; first += noiseGroup {
		t.pose(i, first)
		t.lookAhead(i, first)
		t.regressions.Learn(inputs, sinks)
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
