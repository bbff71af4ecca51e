package cmd

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/pipeline"
)

var _ = commands.Define("embed", newEmbedCommand)

func newEmbedCommand(*Env) *cobra.Command {
	var read pipeline.ReadOptions
	var opts pipeline.VectorOptions
	var output string
	cmd := &cobra.Command{
		Use:   "embed INPUT... -o FILE",
		Short: "Train word vectors on text",
		Long: `Train word2vec on files, folders, archives or datasets ("-" is standard input).
Words are runs of letters and digits in lower case, without English stop words.

FILE gets word2vec's binary format if its name ends in .bin, and else its text
format; gensim loads both. A further .gz packs it. The same text and options
give the same file on every processor.`,
		Example: `  termhood embed sample -o sample.txt --dim 50
  termhood embed abstracts/ -o vectors.bin --arch skipgram --window 5 --min-count 2`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, inputs []string) error {
			if output == "" || output == "-" {
				return fault.Inputf("name the file to write with -o, such as -o vectors.bin or -o /dev/stdout")
			}
			text, err := pipeline.LoadCorpusWith(cmd.Context(), read, inputs...)
			if err != nil {
				return err
			}
			vectors, err := pipeline.TrainVectors(cmd.Context(), text, opts)
			if err != nil {
				return err
			}
			if err := vectors.Save(cmd.Context(), output); err != nil {
				return err
			}
			size := vectors.Table().Rows[0]
			fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s: %v words, %v dimensions\n", output, size[0], size[1])
			return nil
		},
	}
	cmd.Flags().StringVarP(&output, "out", "o", "", "write the vectors to `FILE` (required)")
	writesEndings(cmd, "out", ".gz")
	bindOptions(cmd, &opts)
	bindReading(cmd, &read, readsText)
	return cmd
}
