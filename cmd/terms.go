package cmd

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/pipeline"
	"github.com/termhood/termhood/lib/tabular"
)

var _ = commands.Define("terms", newTermsCommand)

func newTermsCommand(*Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "terms",
		Short:   "Find and rank the terms of a text",
		Example: "  termhood terms rank sample --top 20",
	}
	cmd.AddCommand(newTermsRankCommand(), newTermsGlossaryCommand(), newTermsTrainCommand(), newTermsScoreCommand(), newTermsTaggerCommand(), newTermsMeasuresCommand())
	return cmd
}

// An extraction holds the flags that turn INPUT into candidates.
type extraction struct {
	read   pipeline.ReadOptions
	opts   pipeline.ExtractOptions
	tagger string
}

func bindExtraction(cmd *cobra.Command, inputs reads) *extraction {
	e := new(extraction)
	bindReading(cmd, &e.read, inputs)
	bindOptions(cmd, &e.opts)
	cmd.Flags().StringVar(&e.tagger, "tagger", "", "tag with the model in `FILE`, from \"terms tagger\"")
	return e
}

// follow takes from defaults each option that has no flag on the command line.
func (e *extraction) follow(cmd *cobra.Command, defaults pipeline.ExtractOptions) {
	e.opts.Language = cmp.Or(e.opts.Language, defaults.Language)
	take := func(flag string, option *bool, value bool) {
		if !cmd.Flags().Changed(flag) {
			*option = value
		}
	}
	take("no-prepositions", &e.opts.NoPrepositions, defaults.NoPrepositions)
	take("variants", &e.opts.Variants, defaults.Variants)
	take("spans", &e.opts.Spans, defaults.Spans)
	take("wide", &e.opts.Wide, defaults.Wide)
}

func (e *extraction) candidates(ctx context.Context, sources ...string) (*pipeline.Candidates, error) {
	var tagger *pipeline.Tagger
	if e.tagger != "" {
		var err error
		if tagger, err = pipeline.LoadTagger(ctx, e.tagger); err != nil {
			return nil, err
		}
	}
	text, err := pipeline.LoadCorpusWith(ctx, e.read, sources...)
	if err != nil {
		return nil, err
	}
	return pipeline.ExtractCandidatesWith(ctx, text, tagger, e.opts)
}

func (e *extraction) ranking(ctx context.Context, ranker *pipeline.Ranker, sources ...string) (*pipeline.Ranking, error) {
	candidates, err := e.candidates(ctx, sources...)
	if err != nil {
		return nil, err
	}
	return pipeline.ApplyRanker(ctx, ranker, candidates)
}

func newTermsRankCommand() *cobra.Command {
	opts := pipeline.RankerOptions{Measure: "contrast"}
	var model string
	var top uint
	var selected bool
	cmd := &cobra.Command{
		Use:   "rank INPUT...",
		Short: "Rank the candidate terms of a text",
		Long: `Rank finds the noun phrases of English or French text and lists them, the most
term-like first. INPUT is a file, folder, archive or dataset, or - for stdin.
The default measure sets the text against general language, and needs no
training; --measure m1 gives the ranking of the C-Value* talk.
A model brings its own measure, language, kind of candidates and cut-off.`,
		Example: `  termhood terms rank abstracts/ --top 100
  termhood terms rank rapport.txt --lang fr --variants -o termes.csv
  termhood terms rank abstracts/ --model model.json --selected`,
		Args: cobra.MinimumNArgs(1),
	}
	extraction, out := bindExtraction(cmd, readsText), bindTableOutput(cmd)
	bindOptions(cmd, &opts, "measure", "reference", "seed")
	cmd.Flag("measure").DefValue = string(opts.Measure)
	cmd.Flags().StringVar(&model, "model", "", "rank by the model in `FILE`, from \"terms train\"")
	cmd.Flags().UintVar(&top, "top", 0, "list only the best `N` terms")
	cmd.Flags().BoolVar(&selected, "selected", false, "list only the terms above the model's cut-off")
	for _, flag := range []string{"measure", "reference", "seed"} {
		cmd.MarkFlagsMutuallyExclusive("model", flag)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		if selected && model == "" {
			return fault.Inputf("--selected needs --model, since only a trained model has a cut-off")
		}
		ranker, err := chooseRanker(ctx, model, opts)
		if err != nil {
			return err
		}
		extraction.follow(cmd, ranker.ExtractOptions())
		ranking, err := extraction.ranking(ctx, ranker, args...)
		if err != nil {
			return err
		}
		n := ranking.Len()
		if selected {
			n = ranking.Selected()
		}
		if top > 0 && top < uint(n) {
			n = int(top)
		}
		table := ranking.Top(n)
		fmt.Fprintf(cmd.ErrOrStderr(), "Ranked %d candidates by %s\n", ranking.Len(), table.Note)
		return out.write(cmd, table)
	}
	return cmd
}

func chooseRanker(ctx context.Context, model string, opts pipeline.RankerOptions) (*pipeline.Ranker, error) {
	switch {
	case model != "":
		return pipeline.LoadRanker(ctx, model)
	case opts.Measure.NeedsGold():
		return nil, fault.Inputf("measure %s must be fitted first: run \"termhood terms train --measure %[1]s\", and give its model with --model", opts.Measure)
	}
	return pipeline.TrainRanker(ctx, opts)
}

func newTermsScoreCommand() *cobra.Command {
	var read pipeline.ReadOptions
	var golds []string
	cmd := &cobra.Command{
		Use:   "score RANKING [BASE] --gold FILE",
		Short: "Evaluate a ranking against a list of true terms",
		Long: `Score reads a ranking, as "terms rank" writes it or with one term a line, and prints:

  rprec, ap          R-precision and average precision, over the gold terms that are ranked
  coverage           the share of the gold terms that are ranked
  f1, precision,     against all the gold terms: of the rows marked as selected, or of
  recall             every row if the ranking has no such column
  rprec_all, ap_all  R-precision and average precision, over all the gold terms

Terms match in any letter case, and whatever their white space.

` + baseHelp,
		Example: "  termhood terms rank sample | termhood terms score - --gold sample",
		Args:    cobra.RangeArgs(1, 2),
	}
	out := bindTableOutput(cmd)
	bindReading(cmd, &read, readsTerms)
	bindGoldTerms(cmd, &golds, "the true terms: a list, table, annotated corpus or dataset, as `FILE`")
	each := cmd.Flags().Bool("each", false, "list each term's rank, and where a base disagrees, in place of the scores")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		gold, err := pipeline.LoadTermsWith(cmd.Context(), read, golds...)
		if err != nil {
			return err
		}

		var scored [2]*pipeline.RankingScores
		for i, path := range args {
			// --term-column names the gold list's header: a ranking's is always "term".
			if scored[i], err = pipeline.ScoreRankingFile(cmd.Context(), path, gold, pipeline.FileOptions{Encoding: read.Encoding, Sheet: read.Sheet}); err != nil {
				return err
			}
		}

		var table *tabular.Table
		switch scores, base := scored[0], scored[1]; {
		case *each:
			table, err = pipeline.TermResults(scores, base)
		case base != nil:
			table, err = testAgainstBase(cmd.Context(), scores, base, "rprec", "ap", "rprec_all", "ap_all")
		default:
			table = measureByMeasure(scores.Table(), "part")
		}
		if err != nil {
			return err
		}
		return out.write(cmd, table)
	}
	return cmd
}

func bindGoldTerms(cmd *cobra.Command, golds *[]string, usage string) {
	cmd.Flags().StringArrayVar(golds, "gold", nil, usage)
	_ = cmd.MarkFlagRequired("gold") // It fails only for a flag that is missing.
}

func newTermsMeasuresCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "measures",
		Short:   "List the ranking measures with their formulas",
		Example: "  termhood terms measures --format text",
		Args:    cobra.NoArgs,
	}
	out := bindTableOutput(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return out.write(cmd, pipeline.ListMeasures().Table()) }
	return cmd
}
