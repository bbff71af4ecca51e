package cmd

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/pipeline"
)

var _ = commands.Define("normalize", newNormalizeCommand)

// ontologyUsage is the help of --ontology.
const ontologyUsage = "the concepts in `FILE`: OBO, OWL, SKOS, a table or a dataset; repeat it to join several"

// normalizerFlags say where a command's normalizer comes from: a training, or a file.
type normalizerFlags struct {
	vectors, model  string
	ontology, train []string
	opts            pipeline.NormalizerOptions
}

func bindNormalizer(cmd *cobra.Command) *normalizerFlags {
	f, flags := new(normalizerFlags), cmd.Flags()
	flags.StringArrayVar(&f.ontology, "ontology", nil, ontologyUsage)
	flags.StringArrayVar(&f.train, "train", nil, "learn from the mentions and concepts in `INPUT`, not only from the labels")
	flags.StringVar(&f.vectors, "vectors", "", "word vectors in `FILE`, as \"termhood embed\" writes them")
	flags.StringVar(&f.model, "model", "", "use the model in `FILE`, from \"normalize --save\", in place of training")
	bindOptions(cmd, &f.opts, "method")
	flags.Lookup("method").DefValue = string(pipeline.BestMethod)
	cmd.MarkFlagsOneRequired("ontology", "model")
	for _, flag := range []string{"train", "vectors", "method"} {
		cmd.MarkFlagsMutuallyExclusive("model", flag)
	}
	return f
}

func (f *normalizerFlags) normalizer(ctx context.Context, read pipeline.ReadOptions) (*pipeline.Normalizer, error) {
	if f.model != "" {
		return f.saved(ctx, read)
	}
	ontology, err := pipeline.LoadOntologyWith(ctx, read, f.ontology...)
	if err != nil {
		return nil, err
	}
	var train *pipeline.Mentions
	if f.train != nil {
		if train, err = pipeline.LoadMentionsWith(ctx, read, f.train...); err != nil {
			return nil, err
		}
	}
	var vectors *pipeline.Vectors
	if f.vectors != "" {
		if vectors, err = pipeline.LoadVectorsWith(ctx, read, f.vectors); err != nil {
			return nil, err
		}
	}
	if f.opts.Method = cmp.Or(f.opts.Method, pipeline.BestMethod); vectors != nil && !f.opts.ReadsVectors() {
		progress.Warn(ctx, fmt.Sprintf("--vectors has no effect with the method %s", f.opts.Method))
	}
	return pipeline.TrainNormalizer(ctx, ontology, train, vectors, f.opts)
}

// saved reads the model. It holds its ontology, so any that is named as well must be the same.
func (f *normalizerFlags) saved(ctx context.Context, read pipeline.ReadOptions) (*pipeline.Normalizer, error) {
	if read.Root != "" {
		return nil, fault.Inputf("--root cannot change a saved model; give it when training")
	}
	n, err := pipeline.LoadNormalizer(ctx, f.model)
	if err != nil || f.ontology == nil {
		return n, err
	}
	named, err := pipeline.LoadOntologyWith(ctx, read, f.ontology...)
	if err != nil {
		return nil, err
	}
	if !slices.EqualFunc(named.List().Rows, n.Ontology().List().Rows, slices.Equal) {
		return nil, fault.Inputf("%s was trained on another ontology than %s; train it again, or leave out --ontology to use its own", f.model, strings.Join(f.ontology, " and "))
	}
	return n, nil
}

func newNormalizeCommand(*Env) *cobra.Command {
	var read pipeline.ReadOptions
	var opts pipeline.NormalizeOptions
	var save string
	var fallback bool
	cmd := &cobra.Command{
		Use:   "normalize INPUT... --ontology FILE",
		Short: "Link mentions to the concepts of an ontology",
		Long: `Normalize gives each mention its concepts, with scores. INPUT has one mention a
line, or is a table with a mention column, standoff or PubTator files, a dataset,
or - for stdin. Without --train it learns from the ontology's labels and synonyms.

A mention has a row for each of its concepts, the best first. If nothing is known
of it, or no concept reaches --min-score, it has one row with no concept. With the
default method the score is the probability that the concept is right.`,
		Example: `  termhood normalize sample/dev --ontology sample --train sample/train
  termhood normalize mentions.txt --ontology doid.obo --top 3 -o links.csv
  termhood normalize --ontology habitats.obo --train train/ --type Habitat --save habitats.model
  termhood normalize test/ --model habitats.model --type Habitat --format a2 -o predictions/`,
	}
	source, out := bindNormalizer(cmd), bindPredictionOutput(cmd)
	bindReading(cmd, &read, readsMentions|readsOntology)
	bindOptions(cmd, &read, "lang")
	bindOptions(cmd, &opts, "top", "min_score")
	cmd.Flags().BoolVar(&fallback, "fallback", false, "give the root to a mention of which nothing is known, as the CONTES paper's score does")
	cmd.Flags().StringVar(&save, "save", "", "save the trained model to `FILE`; INPUT may then be left out")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if save != "" {
			return nil
		}
		return cobra.MinimumNArgs(1)(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		ctx := cmd.Context()
		var mentions *pipeline.Mentions
		if len(args) > 0 {
			if mentions, err = pipeline.LoadMentionsWith(ctx, read, args...); err != nil {
				return err
			}
		}
		n, err := source.normalizer(ctx, read)
		if err == nil && save != "" {
			err = n.Save(ctx, save)
		}
		if err != nil || mentions == nil {
			return err
		}
		opts.Abstain = !fallback
		predictions, err := pipeline.Normalize(ctx, n, mentions, opts)
		if err != nil {
			return err
		}
		if mentions.Len() == 0 {
			fmt.Fprintln(cmd.ErrOrStderr(), "The input holds no mentions")
		} else if none := predictions.Abstained(); none > 0 {
			fmt.Fprintf(cmd.ErrOrStderr(), "Gave no concept to %d of %d mentions\n", none, mentions.Len())
		}
		return out.write(cmd, predictions)
	}
	return cmd
}

// A predictionOutput is a tableOutput with two more formats.
type predictionOutput struct {
	// Format is the format of the output; by default what the file's name says, or else tsv.
	Format string `key:"format" choices:"tsv,csv,xlsx,json,a2,sssom,markdown,latex,html,text"`
	path   string
}

func bindPredictionOutput(cmd *cobra.Command) *predictionOutput {
	out := new(predictionOutput)
	bindOptions(cmd, out)
	cmd.Flags().StringVarP(&out.path, "out", "o", "", "write to `FILE`, not to stdout; for a2, to a folder")
	bindForce(cmd)
	return out
}

func (o *predictionOutput) write(cmd *cobra.Command, p *pipeline.Predictions) error {
	is := func(format, ending string) bool {
		return o.Format == format || o.Format == "" && strings.HasSuffix(strings.ToLower(o.path), ending)
	}
	switch {
	case is("sssom", ".sssom.tsv"):
		return o.writeOne(cmd, p.WriteSSSOM)
	case is("a2", ".a2"):
		return o.writeA2(cmd, p)
	}
	return (&tableOutput{Format: o.Format, path: o.path}).write(cmd, p.Sheet())
}

func (o *predictionOutput) toStdout() bool { return o.path == "" || o.path == "-" }

func (o *predictionOutput) writeOne(cmd *cobra.Command, write func(io.Writer) error) error {
	if o.toStdout() {
		return write(cmd.OutOrStdout())
	}
	return outfile.Save(cmd.Context(), o.path, write)
}

// writeA2 writes a file for each document into a folder. Only one document's can go anywhere else.
func (o *predictionOutput) writeA2(cmd *cobra.Command, p *pipeline.Predictions) error {
	files, err := p.A2()
	if err != nil {
		return err
	}
	single := o.toStdout() || strings.EqualFold(filepath.Ext(o.path), ".a2")
	if single && len(files) > 1 {
		return fault.Inputf("an .a2 file holds one document, and there are %d; name a folder for them with -o", len(files))
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		to := *o
		if !single {
			to.path = filepath.Join(o.path, name)
		}
		if err := to.writeOne(cmd, func(w io.Writer) error { _, err := w.Write(files[name]); return err }); err != nil {
			return err
		}
	}
	return nil
}
