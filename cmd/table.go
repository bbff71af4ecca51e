package cmd

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/lib/tabular"
)

// A tableOutput says where a command's table goes, and in which format.
type tableOutput struct {
	// Format is the format of the output; by default what the file's name says, or else tsv.
	Format string `key:"format" choices:"tsv,csv,xlsx,json,markdown,latex,html,text"`
	path   string
}

// bindTableOutput gives cmd the flags --format and --out.
func bindTableOutput(cmd *cobra.Command) *tableOutput {
	out := new(tableOutput)
	bindOptions(cmd, out)
	cmd.Flags().StringVarP(&out.path, "out", "o", "", "write to `FILE`, not to stdout")
	return out
}

func (o *tableOutput) write(cmd *cobra.Command, t *tabular.Table) error {
	format := o.Format
	if format == "" {
		format = strings.ToLower(strings.TrimPrefix(filepath.Ext(o.path), "."))
	}
	write, ok := map[string]func(io.Writer) error{
		"csv": t.WriteCSV, "xlsx": t.WriteXLSX, "json": t.WriteJSON, "html": t.WriteHTML, "htm": t.WriteHTML, "text": t.WriteText,
		"markdown": t.WriteMarkdown, "md": t.WriteMarkdown, "latex": t.WriteLaTeX, "tex": t.WriteLaTeX,
	}[format]
	if !ok {
		write = t.WriteTSV
	}
	if o.path == "" || o.path == "-" {
		return write(cmd.OutOrStdout())
	}
	return outfile.Save(cmd.Context(), o.path, write)
}
