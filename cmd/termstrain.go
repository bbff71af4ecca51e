package cmd

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/pipeline"
)

func newTermsTrainCommand() *cobra.Command {
	opts := pipeline.RankerOptions{Measure: "learned"}
	var golds []string
	var model string
	cmd := &cobra.Command{
		Use:   "train INPUT... --gold FILE -o MODEL",
		Short: "Fit a ranker, and its cut-off, to a text and its terms",
		Long: `Train learns to rank candidates from a text and the list of all its terms, and
saves a model for "terms rank --model". By default it trains the learned ranker,
with --spans; --measure m_a3c, for one, fits C-Value* by the genetic algorithm.

For a model that is to work in other domains, give an INPUT for each domain that
you have, and a --gold for each, in the same order.`,
		Example: `  termhood terms train abstracts/ --gold terms.txt -o model.json
  termhood terms train law/ energy/ --gold law.txt --gold energy.txt -o model.json
  termhood terms train sample --gold sample --measure m_a3c -o model.json`,
		Args: cobra.MinimumNArgs(1),
	}
	extraction := bindExtraction(cmd, readsText|readsTerms)
	bindOptions(cmd, &opts, "measure", "reference", "population", "generations", "mutation", "seed")
	cmd.Flag("measure").DefValue = string(opts.Measure)
	bindGoldTerms(cmd, &golds, "the true terms, as `FILE`: one for all the inputs, or one for each")
	bindModelOutput(cmd, &model)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		extraction.follow(cmd, pipeline.ExtractOptions{Spans: opts.Measure == "learned"})
		splits, err := extraction.domains(cmd.Context(), args, golds)
		if err != nil {
			return err
		}
		ranker, err := pipeline.TrainRanker(cmd.Context(), opts, splits...)
		if err != nil {
			return err
		}
		if err := ranker.Save(model); err != nil {
			return err
		}
		return ranker.Table().WriteTSV(cmd.OutOrStdout())
	}
	return cmd
}

// domains labels all the candidates of each domain, for training.
func (e *extraction) domains(ctx context.Context, inputs, golds []string) ([]*pipeline.Split, error) {
	if len(golds) > 1 && len(golds) != len(inputs) {
		return nil, fault.Inputf("there are %d inputs and %d lists of gold terms: give one --gold in all, or one for each input", len(inputs), len(golds))
	}
	var splits []*pipeline.Split
	for i, list := range golds {
		sources := inputs
		if len(golds) > 1 {
			sources = inputs[i : i+1]
		}
		gold, err := pipeline.LoadTermsWith(ctx, e.read, list)
		if err != nil {
			return nil, err
		}
		candidates, err := e.candidates(ctx, sources...)
		if err != nil {
			return nil, err
		}
		split, err := pipeline.SplitCandidates(ctx, candidates, gold, pipeline.SplitOptions{Train: 1})
		if err != nil {
			return nil, err
		}
		splits = append(splits, split)
	}
	return splits, nil
}

func bindModelOutput(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVarP(path, "out", "o", "", "save the model as `FILE`")
	writesEndings(cmd, "out", ".json")
	_ = cmd.MarkFlagRequired("out") // It fails only for a flag that is missing.
}

func newTermsTaggerCommand() *cobra.Command {
	var read pipeline.ReadOptions
	var opts pipeline.TaggerOptions
	var model string
	cmd := &cobra.Command{
		Use:   "tagger INPUT... -o MODEL",
		Short: "Train a part-of-speech tagger on a tagged corpus",
		Long: `Tagger learns a domain's parts of speech from a corpus that carries Penn Treebank
or Universal tags, such as CoNLL-U, and saves a model for the flag --tagger.`,
		Example: `  termhood terms tagger genia -o tagger.json
  termhood terms rank abstracts/ --tagger tagger.json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := pipeline.LoadCorpusWith(cmd.Context(), read, args...)
			if err != nil {
				return err
			}
			tagger, err := pipeline.TrainTagger(cmd.Context(), text, opts)
			if err != nil {
				return err
			}
			if err := tagger.Save(model); err != nil {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Saved the tagger as %s\n", model)
			return nil
		},
	}
	bindOptions(cmd, &read, "encoding", "sheet")
	bindOptions(cmd, &opts)
	bindModelOutput(cmd, &model)
	return cmd
}
