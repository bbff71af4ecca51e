package cmd

import (
	"context"
	"fmt"
	"slices"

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

The --gold may also be a sheet from "terms glossary" in which you have marked rows
as kept or rejected. Only those rows are then learned from, by the measure judged.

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
		lists := make([]*pipeline.Terms, len(golds))
		for i, path := range golds {
			var err error
			if lists[i], err = pipeline.LoadTermsWith(cmd.Context(), extraction.read, path); err != nil {
				return err
			}
		}
		judged := slices.ContainsFunc(lists, (*pipeline.Terms).Judged)
		if judged && !cmd.Flags().Changed("measure") {
			opts.Measure = "judged"
		}
		extraction.follow(cmd, pipeline.ExtractOptions{Spans: opts.Measure == "learned", Variants: judged, Wide: judged})
		splits, err := extraction.domains(cmd.Context(), args, lists)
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
		fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s\n", model)
		return ranker.Table().WriteTSV(cmd.OutOrStdout())
	}
	return cmd
}

// domains labels all the candidates of each domain, for training.
func (e *extraction) domains(ctx context.Context, inputs []string, golds []*pipeline.Terms) ([]*pipeline.Split, error) {
	if len(golds) > 1 && len(golds) != len(inputs) {
		return nil, fault.Inputf("there are %d inputs and %d lists of gold terms: give one --gold in all, or one for each input", len(inputs), len(golds))
	}
	var splits []*pipeline.Split
	for i, gold := range golds {
		sources := inputs
		if len(golds) > 1 {
			sources = inputs[i : i+1]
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
