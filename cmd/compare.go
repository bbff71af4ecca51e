package cmd

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/experiments"
)

var _ = commands.Define("verify", newVerifyCommand) && commands.Define("diff", newDiffCommand)

func newVerifyCommand(*Env) *cobra.Command {
	var opts experiments.Options
	cmd := &cobra.Command{
		Use:   "verify DIR/SPEC",
		Short: "Recompute a finished run without the store, and compare its files",
		Long: `Verify recomputes a run from the spec that its run.json holds, with an empty store.
It names each file that differs, and then exits with 3.`,
		Example: "  termhood verify out/demo",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			differences, err := experiments.Verify(cmd.Context(), args[0], opts)
			if err != nil {
				return err
			}
			for _, row := range differences.Rows {
				fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", row[0], row[1])
			}
			if len(differences.Rows) > 0 {
				return errDifferent
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s: every result was recomputed with the same bytes\n", args[0])
			return nil
		},
	}
	bindLimitFlags(cmd, &opts)
	bindAllowCode(cmd, &opts)
	return cmd
}

func newDiffCommand(*Env) *cobra.Command {
	return &cobra.Command{
		Use:   "diff DIR/SPEC DIR2/SPEC",
		Short: "Compare two runs' parameters, inputs and numbers",
		Long:  "Diff lists what differs between two finished runs, as TSV, and then exits with 3.",
		Example: `  termhood run demo --set seed=1 --out other
  termhood diff out/demo other/demo`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			differences, err := experiments.Diff(args[0], args[1])
			if err != nil {
				return err
			}
			if len(differences.Rows) > 0 {
				return cmp.Or(differences.WriteTSV(cmd.OutOrStdout()), errDifferent)
			}
			fmt.Fprintln(cmd.OutOrStdout(), "the runs have the same parameters, inputs and numbers")
			return nil
		},
	}
}
