package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/termhood/termhood/lib/internal/word2vec"
)

// An embedJob times "termhood embed" by the clock, from a text file to a saved
// model, against gensim's fastest mode on as many cores.
type embedJob struct {
	arch  word2vec.Arch
	cores int
	want  target
}

func (j embedJob) run(b *bench, ctx context.Context) error {
	binary, err := b.build(ctx)
	if err != nil {
		return err
	}
	sentences, _, err := b.splitText(ctx, 1)
	if err != nil {
		return err
	}
	args := struct {
		Text, Vectors string
		SkipGram      bool
		Workers       int
	}{b.path("text.txt"), b.path("vectors.bin"), j.arch == word2vec.SkipGram, j.cores}
	// Both sides get the same words. An empty line ends a sentence for termhood, and gensim passes over it.
	if err := writeLines(args.Text, len(sentences), func(i int) string { return strings.Join(sentences[i], " ") + "\n" }); err != nil {
		return err
	}

	ours := b.clocked(ctx, binary, []string{"GOMAXPROCS=" + strconv.Itoa(j.cores)},
		"embed", args.Text, "-o", args.Vectors, "--arch", string(j.arch), "--window", "5")
	return b.compare(fmt.Sprintf("embed, %s, cores: %d", j.arch, j.cores), "gensim", j.want, ours, python(ctx, "embed", args, &struct{}{}))
}
