package cmd

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/lib/pipeline"
)

var _ = commands.Define("annotate", newAnnotateCommand)

func newAnnotateCommand(*Env) *cobra.Command {
	var read pipeline.ReadOptions
	var opts pipeline.AnnotateOptions
	var out annotationOutput
	var save string
	cmd := &cobra.Command{
		Use:   "annotate INPUT... --ontology FILE",
		Short: "Find the terms of raw text and link them to an ontology",
		Long: `Annotate marks each label and synonym of the ontology in the text, whatever its
letter case and number; the longer terms of the same kinds that can be linked
with at least --min-score; and the acronyms that a document gives to either.
With --train it also knows the training mentions and, if those stand in texts, it
learns from what they mark and what they do not. INPUT is text: files, folders,
archives, tables, datasets, or - for stdin.

It writes a row for each annotation, with offsets in characters; or brat standoff;
or, as html, a page for reviewing and correcting. It also finds the strong terms
that the ontology lacks, each with a suggested parent: they end the page, and
--missing writes them as a table.`,
		Example: `  termhood annotate sample/dev --ontology sample
  termhood annotate abstracts/ --ontology doid.obo -o page.html --missing new-terms.csv
  termhood annotate abstracts/ --ontology habitats.obo --train mentions.csv --format brat -o brat/`,
		Args: cobra.MinimumNArgs(1),
	}
	source := bindNormalizer(cmd)
	bindReading(cmd, &read, readsText|readsMentions|readsOntology)
	bindOptions(cmd, &opts)
	bindOptions(cmd, &out)
	cmd.Flags().StringVarP(&out.path, "out", "o", "", "write to `FILE`, not to stdout; for brat, to a folder")
	cmd.Flags().StringVar(&out.missing, "missing", "", "write the strong terms that the ontology lacks to `FILE`; - writes only them to stdout")
	cmd.Flags().StringVar(&save, "save", "", "save the trained model to `FILE`, for --model")
	writesEditable(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		read.Language = opts.Language
		text, err := pipeline.LoadCorpusWith(ctx, read, args...)
		if err != nil {
			return err
		}
		normalizer, err := source.normalizer(ctx, read)
		if err == nil && save != "" {
			err = normalizer.Save(ctx, save)
		}
		if err != nil {
			return err
		}
		annotations, err := pipeline.Annotate(ctx, text, normalizer, opts)
		if err != nil {
			return err
		}
		if annotations.Len() == 0 {
			fmt.Fprintln(cmd.ErrOrStderr(), "Found none of the ontology's concepts in the text")
		}
		if err := out.write(cmd, annotations); err != nil {
			return err
		}
		return out.writeMissing(cmd, annotations)
	}
	return cmd
}

// An annotationOutput says where annotations go, and in which format.
type annotationOutput struct {
	// Format is the format of the output; by default what the file's name says, or else tsv.
	Format        string `key:"format" choices:"tsv,csv,xlsx,json,brat,html"`
	path, missing string
}

func (o *annotationOutput) toStdout() bool { return o.path == "" || o.path == "-" }

func (o *annotationOutput) is(format string, extensions ...string) bool {
	return o.Format == format || o.Format == "" && slices.Contains(extensions, strings.ToLower(filepath.Ext(o.path)))
}

func (o *annotationOutput) toFolder() bool {
	return o.Format == "brat" && !o.toStdout() && !strings.EqualFold(filepath.Ext(o.path), ".ann")
}

func (o *annotationOutput) write(cmd *cobra.Command, a *pipeline.Annotations) error {
	ctx := cmd.Context()
	var write func(io.Writer) error
	switch {
	case o.toStdout() && o.missing == "-":
		return nil
	case o.toFolder():
		return a.SaveBrat(ctx, o.path)
	case o.is("brat", ".ann"):
		write = func(w io.Writer) error { return a.WriteBrat(ctx, w) }
	case o.is("html", ".html", ".htm"):
		write = func(w io.Writer) error { return a.WriteHTML(ctx, w) }
	default:
		return (&tableOutput{Format: o.Format, path: o.path}).write(cmd, a.Table())
	}
	if o.toStdout() {
		return write(cmd.OutOrStdout())
	}
	return outfile.Save(ctx, o.path, write)
}

// writeMissing writes the missing terms or, if no file is named for them, tells of the first few.
func (o *annotationOutput) writeMissing(cmd *cobra.Command, a *pipeline.Annotations) error {
	const shown = 5
	missing := a.Missing()
	if o.missing != "" {
		return (&tableOutput{path: o.missing}).write(cmd, missing)
	}
	if len(missing.Rows) == 0 {
		return nil
	}
	first := missing.Head(shown).Select("term", "parent", "label", "basis")
	first.Title, first.Note = "The strongest terms that the ontology lacks, with suggested parents", "--missing FILE writes a longer list."
	return first.WriteText(cmd.ErrOrStderr())
}
