package cmd

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/pipeline"
	"github.com/termhood/termhood/lib/tabular"
)

var _ = commands.Define("score", newScoreCommand)

func newScoreCommand(*Env) *cobra.Command {
	var read pipeline.ReadOptions
	var ontologies []string
	var golds []string
	var intervals, mistakes, each, spans bool
	cmd := &cobra.Command{
		Use:   "score PREDICTIONS [BASE] --ontology FILE --gold INPUT",
		Short: "Evaluate predicted concepts against gold mentions",
		Long: `Score reads a table with the columns document, mention_id and concept, as
"normalize" writes it, and prints the means over the gold mentions of:

  wang       the Bacteria Biotope task's measure: Wang similarity, with a weight of 0.65
  strict     that task's exact-match score, in which an extra prediction costs nothing
  accuracy   1 if the mention's first prediction is one of its gold concepts

A gold mention with no prediction scores 0.

With --spans it reads what "annotate" writes, and prints the precision, recall and F1 of the
spans that have exactly a gold mention's offsets (span), and its concept too (linked).

` + baseHelp,
		Example: `  termhood normalize sample/dev --ontology sample | termhood score - --ontology sample --gold sample/dev
  termhood score links.tsv --ontology habitats.obo --gold dev/ --type Habitat --mistakes
  termhood annotate sample/dev --ontology sample | termhood score --spans - --ontology sample --gold sample/dev
  termhood score mine.tsv theirs.tsv --ontology habitats.obo --gold dev/`,
		Args: cobra.RangeArgs(1, 2),
	}
	out := bindTableOutput(cmd)
	bindReading(cmd, &read, readsMentions|readsOntology)
	cmd.Flags().StringArrayVar(&ontologies, "ontology", nil, ontologyUsage)
	cmd.Flags().StringArrayVar(&golds, "gold", nil, "the mentions with their true concepts, as `INPUT`")
	cmd.Flags().BoolVar(&intervals, "intervals", false, "add the 95% bootstrap intervals over documents, and the counts")
	cmd.Flags().BoolVar(&mistakes, "mistakes", false, "list the mistakes, the costliest first, in place of the scores")
	cmd.Flags().BoolVar(&each, "each", false, "list each mention's result, and where a base disagrees, in place of the scores")
	cmd.Flags().BoolVar(&spans, "spans", false, "score annotations of raw text, by their offsets")
	cmd.MarkFlagsMutuallyExclusive("intervals", "mistakes", "each")
	cmd.MarkFlagsMutuallyExclusive("intervals", "spans", "each")
	_, _ = cmd.MarkFlagRequired("ontology"), cmd.MarkFlagRequired("gold") // They fail only for a flag that is missing.
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		if len(args) > 1 && mistakes {
			return fault.Inputf("--mistakes lists those of one file; --each shows where two disagree")
		}
		ontology, err := pipeline.LoadOntologyWith(ctx, read, ontologies...)
		if err != nil {
			return err
		}
		gold, err := pipeline.LoadMentionsWith(ctx, read, golds...)
		if err != nil {
			return err
		}

		if spans {
			table, err := scoreSpans(ctx, args, read, ontology, gold, mistakes)
			if err != nil {
				return err
			}
			return out.write(cmd, table)
		}

		var scored [2]*pipeline.Scores
		for i, path := range args {
			// The column flags name the gold's headers: those of predictions are fixed.
			predictions, err := pipeline.LoadPredictions(ctx, ontology, path, pipeline.FileOptions{Encoding: read.Encoding, Sheet: read.Sheet})
			if err != nil {
				return err
			}
			if scored[i], err = pipeline.ScorePredictions(ctx, predictions, gold, pipeline.ScoreOptions{}); err != nil {
				return err
			}
		}

		var table *tabular.Table
		switch scores, base := scored[0], scored[1]; {
		case each:
			table, err = pipeline.MentionResults(scores, base)
		case base != nil:
			table, err = testAgainstBase(ctx, scores, base, "wang", "strict", "accuracy")
		case mistakes:
			table = pipeline.ListMistakes(scores)
		case intervals:
			table = measureByMeasure(scores.Table(), "unknown")
		default:
			table = measureByMeasure(scores.Table().Select("wang", "strict", "accuracy"))
		}
		if err != nil {
			return err
		}
		return out.write(cmd, table)
	}
	return cmd
}

// scoreSpans returns the scores or the mistakes of one file of annotations, or its test against a second.
func scoreSpans(ctx context.Context, paths []string, read pipeline.ReadOptions, ontology *pipeline.Ontology, gold *pipeline.Mentions, mistakes bool) (*tabular.Table, error) {
	var scored []*pipeline.SpanScores
	for _, path := range paths {
		found, err := pipeline.LoadMentionsWith(ctx, pipeline.ReadOptions{FileOptions: pipeline.FileOptions{Encoding: read.Encoding, Sheet: read.Sheet}}, path)
		if err != nil {
			return nil, err
		}
		scores, err := pipeline.ScoreSpans(ctx, ontology, found, gold)
		if err != nil {
			return nil, err
		}
		scored = append(scored, scores)
	}
	switch {
	case len(scored) > 1:
		return testAgainstBase(ctx, scored[0], scored[1], "span_f1", "linked_f1")
	case mistakes:
		return scored[0].Mistakes(), nil
	}
	return measureByMeasure(scored[0].Table(), "mentions", "annotations"), nil
}
