package cmd

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/lib/pipeline"
)

// A glossaryOutput says where a glossary goes, and in which format.
type glossaryOutput struct {
	// Format is the format of the output; by default what the file's name says, or else tsv.
	Format string `key:"format" choices:"xlsx,csv,tsv,json,tbx,skos,html"`
	path   string
}

func newTermsGlossaryCommand() *cobra.Command {
	var (
		opts       pipeline.GlossaryOptions
		out        glossaryOutput
		model      string
		ontologies []string
	)
	cmd := &cobra.Command{
		Use:   "glossary INPUT... -o FILE",
		Short: "Make a glossary of the terms of a text",
		Long: `Glossary gives each of the best terms of English or French text its dictionary
form, variants, acronym, example sentences, and broader and narrower terms.
The ending of FILE chooses the format: a sheet (.xlsx, .csv), TBX-Basic for
translation tools (.tbx), SKOS for ontology editors (.ttl), or a page (.html).

Write kept or rejected in a sheet's column status, and "terms train" learns from
those rows. Your marks, notes and added columns pass to the next glossary: from
the model, from --judged, and from FILE itself if it is an earlier sheet.`,
		Example: `  termhood terms glossary reports/ --top 300 -o glossary.xlsx
  termhood terms train reports/ --gold glossary.xlsx -o model.json
  termhood terms glossary reports/ --top 500 --model model.json -o glossary.xlsx
  termhood terms glossary reports/ --judged glossary.xlsx -o glossary.tbx`,
		Args: cobra.MinimumNArgs(1),
	}
	extraction := bindExtraction(cmd, readsText|readsOntology)
	bindOptions(cmd, &opts)
	bindOptions(cmd, &out)
	cmd.Flags().StringVarP(&out.path, "out", "o", "", "write to `FILE`, not to stdout")
	writesEndings(cmd, "out", ".tsv")
	cmd.Flags().StringVar(&model, "model", "", "rank by the model in `FILE`, from \"terms train\"")
	cmd.Flags().StringArrayVar(&ontologies, "ontology", nil, "look the terms up in the ontology in `FILE`")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		ranker, err := chooseRanker(ctx, model, pipeline.RankerOptions{Measure: "contrast"})
		if err != nil {
			return err
		}
		defaults := ranker.ExtractOptions()
		defaults.Variants = true
		extraction.follow(cmd, defaults)
		ranking, err := extraction.ranking(ctx, ranker, args...)
		if err != nil {
			return err
		}

		var ontology *pipeline.Ontology
		if len(ontologies) > 0 {
			read := extraction.read
			read.Language = ranking.Language()
			if ontology, err = pipeline.LoadOntologyWith(ctx, read, ontologies...); err != nil {
				return err
			}
		}
		opts.Files = extraction.read.FileOptions
		glossary, err := pipeline.MakeGlossary(ctx, ranking, ontology, opts)
		if err != nil {
			return err
		}

		if out.path == "" || out.path == "-" {
			return glossary.Write(cmd.OutOrStdout(), cmp.Or(out.Format, "tsv"))
		}
		ending := strings.ToLower(filepath.Ext(out.path))
		if !slices.Contains(knownEndings, ending) {
			ending = ".tsv"
		}
		if err := glossary.SaveAs(ctx, out.path, cmp.Or(out.Format, ending[1:])); err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s\n", out.path)
		return nil
	}
	return cmd
}
