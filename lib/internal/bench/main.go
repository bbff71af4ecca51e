// Bench runs termhood and its Python peers in turn on the same work, and prints
// the ratios of their times. docs/performance.md explains each row.
//
//	go run ./lib/internal/bench [-runs N] [-epochs N] [-seed N] [-earlier PATH] [ROW...]
//
// The peers need TERMHOOD_PYTHON: a Python with gensim and scikit-learn.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/internal/word2vec"
	"github.com/termhood/termhood/lib/tabular"
)

type row struct {
	name string
	run  func(*bench, context.Context) error
}

var rows = []row{
	{"embed-cbow", embedJob{word2vec.CBOW, 1, target{4, 7}}.run},
	{"embed-skipgram", embedJob{word2vec.SkipGram, 1, target{8, 15}}.run},
	{"embed-cbow-2", embedJob{word2vec.CBOW, 2, target{3, 7}}.run},
	{"embed-skipgram-2", embedJob{word2vec.SkipGram, 2, target{6, 15}}.run},
	{"terms", (*bench).terms},
	{"papers", (*bench).papers},
	{"cbow", vectorCase{word2vec.CBOW, 5, 1, target{4, 7}}.run},
	{"skipgram", vectorCase{word2vec.SkipGram, 5, 1, target{8, 15}}.run},
	{"cbow-wide", vectorCase{word2vec.CBOW, 50, 1, target{3, 10}}.run},
	{"skipgram-wide", vectorCase{word2vec.SkipGram, 50, 4, target{3, 10}}.run},
	{"eigen", (*bench).eigen},
	{"contes", (*bench).contes},
	{"index", (*bench).index},
	{"grow-embed", (*bench).growEmbed},
	{"grow-terms", (*bench).growTerms},
	{"grow-normalize", (*bench).growNormalize},
	{"grow-runner", (*bench).growRunner},
	{"go", (*bench).goBenchmarks},
}

// A bench holds the settings, a scratch folder and the results so far.
type bench struct {
	runs, epochs           int
	seed                   uint64
	dir, earlier           string
	speed, quality, growth *tabular.Table
	sentences              [][]string // PubMed's, once read
}

func main() {
	b := newBench()
	flag.IntVar(&b.runs, "runs", 3, "repeat each comparison, and keep each side's best time")
	flag.IntVar(&b.epochs, "epochs", 1, "passes of word2vec over the corpus")
	flag.Uint64Var(&b.seed, "seed", 0, "the seed of word2vec, on both sides")
	flag.StringVar(&b.earlier, "earlier", "", "the `path` of an earlier termhood, for the rows that have no other peer")
	usage := flag.Bool("usage", false, "run the arguments as a command, and print its CPU seconds and peak megabytes")
	flag.Parse()
	run := b.run
	if *usage && flag.NArg() > 0 {
		run = printUsage
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, flag.Args())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func newBench() *bench {
	b := &bench{
		speed:   tabular.New("work", "peer", "termhood s", "peer s", "ratio", "at least", "aim", "reaches"),
		quality: tabular.New("work", "measure", "termhood", "peer"),
		growth:  tabular.New("work", "size", "CPU s", "MB", "time ×", "memory ×"),
	}
	b.speed.Title = "Speed: seconds; the ratio is the peer's time over termhood's"
	b.quality.Title = "Quality, from the same runs"
	b.growth.Title = "Growth: whole commands with an empty store"
	return b
}

func (b *bench) run(ctx context.Context, names []string) (err error) {
	var known []string
	for _, r := range rows {
		known = append(known, r.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("there is no row %q; %s", name, fault.Suggest(name, known))
		}
	}
	if b.dir, err = os.MkdirTemp("", "termhood-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	defer b.print()
	runtime.GOMAXPROCS(1)
	ctx = store.With(ctx, store.Open(b.path("store")))
	for _, r := range rows {
		if len(names) == 0 || slices.Contains(names, r.name) {
			fmt.Fprintln(os.Stderr, "running", r.name)
			if err := r.run(b, ctx); err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
		}
	}
	return nil
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) print() {
	for _, t := range []*tabular.Table{b.speed, b.quality, b.growth} {
		if len(t.Rows) > 0 {
			fmt.Printf("\n%s\n", t)
		}
	}
}
