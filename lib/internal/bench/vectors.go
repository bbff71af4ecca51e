package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/load"
	"github.com/termhood/termhood/lib/internal/word2vec"
	"github.com/termhood/termhood/lib/tabular"
)

// A vectorCase compares word2vec at 200 dimensions with gensim's.
type vectorCase struct {
	arch   word2vec.Arch
	window int
	every  int // one sentence in this many is trained on, to keep gensim's run short
	want   target
}

// A network is a model's two matrices.
type network struct{ vectors, outputs *word2vec.Vectors }

func (c vectorCase) run(b *bench, ctx context.Context) error {
	train, heldOut, err := b.splitText(ctx, c.every)
	if err != nil {
		return err
	}
	words, err := asCorpus(train)
	if err != nil {
		return err
	}
	args := struct {
		Text, Vectors, Outputs string
		SkipGram               bool
		Window, Epochs         int
		Seed                   uint64
	}{b.path("text"), b.path("vectors.bin"), b.path("outputs.bin"), c.arch == word2vec.SkipGram, c.window, b.epochs, b.seed}
	if err := writeLines(args.Text, len(train), func(i int) string { return strings.Join(train[i], " ") }); err != nil {
		return err
	}
	work := fmt.Sprintf("%s, window %d, %d × %.1fM words", c.arch, c.window, b.epochs, float64(words.Tokens())/1e6)
	var model *word2vec.Model
	err = b.compare(work, "gensim", c.want, timed(func() (err error) {
		model, err = word2vec.Train(ctx, words, word2vec.Options{Arch: c.arch, Window: c.window, Epochs: b.epochs, Seed: b.seed})
		return err
	}), python(ctx, "word2vec", args, &struct{}{}))
	if err != nil {
		return err
	}
	var ours, theirs network
	var errs [4]error
	ours.vectors, errs[0] = model.Vectors()
	ours.outputs, errs[1] = model.Outputs()
	theirs.vectors, errs[2] = readVectors(ctx, args.Vectors)
	theirs.outputs, errs[3] = readVectors(ctx, args.Outputs)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	b.quality.Add(tabular.Text(work), tabular.Text("held-out loss"), rounded(c.loss(ours, words, heldOut), 3), rounded(c.loss(theirs, words, heldOut), 3))
	return b.scoreVectors(ctx, work, ours.vectors, theirs.vectors)
}

// splitText holds out the sentences at the start of the PubMed corpus, and
// trains on the rest with Bacteria Biotope's text.
func (b *bench) splitText(ctx context.Context, every int) (train, heldOut [][]string, err error) {
	const held = 4000
	if b.sentences == nil {
		for d, err := range load.Documents(ctx, textfile.Options{}, "pubmed-bacteria", "bb3-2016", "bb4-2019") {
			if err != nil {
				return nil, nil, err
			}
			for _, sentence := range corpus.Sentences(d.Text, "en") {
				b.sentences = append(b.sentences, corpus.Words(sentence.Text))
			}
		}
	}
	for i := held; i < len(b.sentences); i += every {
		train = append(train, b.sentences[i])
	}
	return train, b.sentences[:held], nil
}

func asCorpus(sentences [][]string) (*word2vec.Corpus, error) {
	return word2vec.NewCorpus(func(yield func([]string, error) bool) {
		for _, sentence := range sentences {
			if !yield(sentence, nil) {
				return
			}
		}
	}, "")
}

func writeLines(path string, n int, line func(i int) string) error {
	return outfile.Write(path, func(w io.Writer) error {
		for i := range n {
			fmt.Fprintln(w, line(i))
		}
		return nil
	})
}

func readVectors(ctx context.Context, path string) (*word2vec.Vectors, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	v, err := word2vec.Read(ctx, path, f, "")
	return v, errors.Join(err, f.Close())
}

// loss is the training objective on held-out sentences: the mean over words of
// the logistic loss of the word and five noise words. Both networks get the same examples.
func (c vectorCase) loss(n network, words *word2vec.Corpus, heldOut [][]string) float64 {
	cumulative, weight := make([]float64, words.Len()), 0.0
	for i := range cumulative {
		weight += math.Pow(float64(words.Count(i)), 0.75)
		cumulative[i] = weight
	}
	rng, sum, examples := rand.New(rand.NewPCG(1, 2)), 0.0, 0
	for _, sentence := range heldOut {
		known := slices.DeleteFunc(slices.Clone(sentence), func(w string) bool { _, ok := n.vectors.Index(w); return !ok })
		for i, word := range known {
			reach := 1 + rng.IntN(c.window)
			around := slices.Concat(known[max(0, i-reach):i], known[i+1:min(len(known), i+1+reach)])
			if len(around) == 0 {
				continue
			}
			if c.arch == word2vec.SkipGram {
				around = around[rng.IntN(len(around)):][:1]
			}
			sum += math.Log1p(math.Exp(-n.logit(around, word)))
			for range 5 {
				noise, _ := slices.BinarySearch(cumulative, rng.Float64()*weight)
				sum += math.Log1p(math.Exp(n.logit(around, words.Word(noise))))
			}
			examples++
		}
	}
	return sum / float64(examples)
}

func (n network) logit(around []string, word string) float64 {
	output, _ := n.outputs.Lookup(word)
	sum := 0.0
	for _, w := range around {
		input, _ := n.vectors.Lookup(w)
		for i, x := range input {
			sum += float64(x * output[i])
		}
	}
	return sum / float64(len(around))
}
