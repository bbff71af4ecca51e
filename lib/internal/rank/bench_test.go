package rank

import (
	"os"
	"testing"

	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/cvalue"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/load"
)

// labelled reads a real corpus, from a mirror only.
func labelled(b *testing.B, source string, candidates extract.Options, opts SplitOptions) *Split {
	if os.Getenv("TERMHOOD_DATA_MIRROR") == "" {
		b.Skip("the corpora come from TERMHOOD_DATA_MIRROR")
	}
	testenv.SharedHome(b)
	ctx, reading := b.Context(), textfile.Options{Encoding: "utf-8"}
	text := must(extract.Read(ctx, load.Documents(ctx, reading, source), "en", nil))
	return must(NewSplit(must(extract.Extract(ctx, text, candidates)), NewGold(must(load.Terms(ctx, reading, source))), opts))
}

// BenchmarkGeneticAlgorithm times one whole run on GENIA's training part.
func BenchmarkGeneticAlgorithm(b *testing.B) {
	split := labelled(b, "genia", extract.Options{}, SplitOptions{})
	for _, measure := range []Measure{"m_a3c", "m_a3bc", "m_a3b2c2"} {
		b.Run(string(measure), func(b *testing.B) {
			training := Training{Options: must(option.Resolve(Options{Measure: measure})), Splits: []*Split{split}}
			for b.Loop() {
				if err := measures.Get(string(measure)).prepare(b.Context(), &Model{}, training); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkRerank times what a slider waits for: scoring and sorting all of GENIA's candidates.
func BenchmarkRerank(b *testing.B) {
	set := labelled(b, "genia", extract.Options{}, SplitOptions{}).set
	for b.Loop() {
		must(must(WithParameters(cvalue.Uniform(1.1, 0.9, 0.8))).Rank(b.Context(), set))
	}
}

// BenchmarkLearned times the training of the learned ranker.
func BenchmarkLearned(b *testing.B) {
	var domains []*Split
	for _, source := range []string{"acter/corp", "acter/equi", "acter/wind"} {
		domains = append(domains, labelled(b, source, extract.Options{Spans: true}, SplitOptions{Train: 1}))
	}
	genia := []*Split{labelled(b, "genia", extract.Options{}, SplitOptions{})}
	for i, splits := range [][]*Split{genia, domains} {
		b.Run([...]string{"genia", "acter"}[i], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(Train(b.Context(), Training{Options: Options{Measure: "learned"}, Splits: splits}))
			}
		})
	}
}
