package cmd

import (
	"fmt"
	"path/filepath"
	"runtime/debug"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/termhood/termhood/experiments"
	"github.com/termhood/termhood/experiments/specs"
	"github.com/termhood/termhood/internal/fault"
)

var _ = commands.Define("run", newRunCommand)

func newRunCommand(*Env) *cobra.Command {
	var opts experiments.Options
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "run SPEC...",
		Short: "Run specs, and write their tables, figures and report",
		Long: `Run computes what the store lacks of each spec, and writes DIR/SPEC/report.html,
results.csv, tables/, figures/, numbers.tex and run.json.
SPEC is a YAML file, or a name from "termhood list".`,
		Example: `  termhood run demo
  termhood run contes --only figure7 --set seed=1
  termhood run mine.yaml --dry-run`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeSpec,
		RunE: func(cmd *cobra.Command, names []string) error {
			if opts.Out == "" {
				return fault.Inputf("--out needs a folder")
			}
			if dryRun {
				return listStale(cmd, names, opts)
			}
			all, err := experiments.RunAll(cmd.Context(), names, opts)
			for _, r := range all {
				plan := r.Plan()
				fmt.Fprintf(cmd.OutOrStdout(), "%s\n  %-10s %d computed, %d found in the store\n  %-10s %s\n", r,
					"tasks", r.Computed(), plan.Len()-r.Computed(), "report", filepath.Join(opts.Out, plan.Name(), "report.html"))
			}
			return err
		},
	}
	bindSpecFlags(cmd, &opts)
	bindOutFlag(cmd, &opts)
	bindLimitFlags(cmd, &opts)
	cmd.Flags().BoolVar(&opts.Force, "force", false, "replace outputs that were edited, that termhood did not write, or that another spec wrote")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "list the tasks that would run, and why")
	return cmd
}

func listStale(cmd *cobra.Command, names []string, opts experiments.Options) error {
	for _, name := range names {
		plan, err := experiments.Load(cmd.Context(), name, opts)
		if err != nil {
			return err
		}
		stale, err := plan.Stale(cmd.Context())
		if err != nil {
			return err
		}
		for _, row := range stale.Rows {
			fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", row[0], row[1])
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s: %d of %d tasks would run\n", plan.Name(), len(stale.Rows), plan.Len())
	}
	return nil
}

func completeSpec(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return specs.Names(), cobra.ShellCompDirectiveDefault
}

// bindSpecFlags adds the flags that change which tasks a spec has.
func bindSpecFlags(cmd *cobra.Command, opts *experiments.Options) {
	cmd.Flags().StringArrayVar(&opts.Set, "set", nil, "change a param or a step's parameter: `KEY=VALUE` or STEP.KEY=VALUE")
	cmd.Flags().StringSliceVar(&opts.Only, "only", nil, "make only the table or figure with this `ID`")
	bindAllowCode(cmd, opts)
}

func bindAllowCode(cmd *cobra.Command, opts *experiments.Options) {
	cmd.Flags().BoolVar(&opts.AllowCode, "allow-code", false, "let the spec compile its Go files and run its commands")
}

func bindOutFlag(cmd *cobra.Command, opts *experiments.Options) {
	cmd.Flags().StringVar(&opts.Out, "out", "out", "write under this `DIR`")
	guardsItself(cmd) // Only the runner knows a spec's inputs and outputs.
}

// bindLimitFlags adds the flags that bound what runs at once.
func bindLimitFlags(cmd *cobra.Command, opts *experiments.Options) {
	cmd.Flags().IntVarP(&opts.Jobs, "jobs", "j", 0, "run at most `N` tasks at once (default: one for each core)")
	cmd.Flags().Func("memory", "keep the tasks that run at once within this `SIZE`, such as 4GB", func(text string) error {
		const megabyte = 1e6
		size, err := humanize.ParseBytes(text)
		if err != nil || size < megabyte || size > 1<<60 {
			return fault.Inputf("give a size with its unit, such as 4GB or 500MB")
		}
		opts.Megabytes = int(size / megabyte)
		debug.SetMemoryLimit(int64(size))
		return nil
	})
}
