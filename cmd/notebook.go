package cmd

import (
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/kernel"
)

var _ = commands.Define("notebook", newNotebookCommand)

func newNotebookCommand(env *Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "notebook",
		Short:   "Work with notebooks, without Jupyter",
		Example: "  termhood notebook run lesson.ipynb -o done.ipynb",
	}
	cmd.AddCommand(newNotebookRunCommand(env))
	return cmd
}

func newNotebookRunCommand(env *Env) *cobra.Command {
	var out string
	var options kernel.RunOptions
	cmd := &cobra.Command{
		Use:   "run IN.ipynb",
		Short: "Run a notebook and save it with its outputs",
		Long: `Run executes a notebook's cells in order, in the notebook's folder. A cell that
fails ends the run with exit code 1, and the result keeps the outputs so far.`,
		Example: "  termhood notebook run lesson.ipynb -o done.ipynb -p dim=100 --timeout 5m",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if options.CellTimeout < 0 {
				return fault.Inputf("--timeout cannot be negative")
			}
			if err := checkEnding(cmd, cmd.Flag("out"), out); err != nil {
				return err
			}
			config, err := kernelConfig(env)
			if err != nil {
				return err
			}
			result, err := kernel.RunNotebook(cmd.Context(), config, args[0], options)
			if result == nil {
				return err
			}
			write := func(w io.Writer) error {
				_, err := w.Write(result)
				return err
			}
			if out == "" || out == "-" {
				return errors.Join(err, write(cmd.OutOrStdout()))
			}
			return errors.Join(err, outfile.Write(out, write))
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "write the result to `FILE`, which may be IN.ipynb, not to stdout")
	writesEndings(cmd, "out", ".ipynb", ".json")
	guardsItself(cmd) // The result keeps all of the notebook's cells, so it may take its place.
	cmd.Flags().StringArrayVarP(&options.Parameters, "parameter", "p", nil, "set a variable of the cell tagged \"parameters\", as `NAME=VALUE`")
	cmd.Flags().DurationVar(&options.CellTimeout, "timeout", time.Hour, "the time that each cell may take, or 0 for no limit")
	return cmd
}
