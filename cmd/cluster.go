package cmd

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/experiments"
	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/lib/tabular"
)

var _ = commands.Define("plan", newPlanCommand) && commands.Define("task", newTaskCommand)

// planVersion is the version of the format that "plan --json" writes.
const planVersion = 1

func newPlanCommand(*Env) *cobra.Command {
	var opts experiments.Options
	var asJSON bool
	cmd := &cobra.Command{
		Use:               "plan SPEC",
		Short:             "List a spec's tasks, with what each needs",
		Example:           "  termhood plan demo --json",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeSpec,
		RunE: func(cmd *cobra.Command, args []string) error {
			plan, err := experiments.Load(cmd.Context(), args[0], opts)
			if err != nil {
				return err
			}
			if asJSON {
				encoder := json.NewEncoder(cmd.OutOrStdout())
				encoder.SetIndent("", " ")
				return encoder.Encode(struct {
					Version int                `json:"version"`
					Spec    string             `json:"spec"`
					Tasks   []experiments.Task `json:"tasks"`
				}{planVersion, plan.Name(), plan.Tasks()})
			}
			t := tabular.New("task", "kind", "threads", "memory_mb", "seconds", "key")
			for _, task := range plan.Tasks() {
				t.Add(tabular.Text(task.Name), tabular.Text(task.Kind), tabular.Int(task.Threads),
					tabular.Int(task.Megabytes), tabular.Int(task.Seconds), tabular.Text(task.Key))
			}
			return t.WriteTSV(cmd.OutOrStdout())
		},
	}
	bindSpecFlags(cmd, &opts)
	cmd.Flags().BoolVar(&asJSON, "json", false, "write JSON, with the tasks' dependencies")
	return cmd
}

func newTaskCommand(*Env) *cobra.Command {
	var opts experiments.Options
	var receipt string
	cmd := &cobra.Command{
		Use:   "task SPEC KEY",
		Short: "Run one task of a plan, for a scheduler",
		Long: `Task runs the task that "termhood plan" lists under KEY, with the same --set and --only.
It is safe to repeat, and fails if a task that this one needs is not in the store.`,
		Example:           `  termhood task demo "$(termhood plan demo | awk 'NR == 2 {print $NF}')" --receipt first.done`,
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completeSpec,
		RunE: func(cmd *cobra.Command, args []string) error {
			plan, err := experiments.Load(cmd.Context(), args[0], opts)
			if err == nil && receipt != "" {
				err = plan.CheckOutput(cmd.Context(), receipt)
			}
			if err != nil {
				return err
			}
			if err := plan.RunTask(cmd.Context(), args[1]); err != nil || receipt == "" {
				return err
			}
			return outfile.Write(receipt, func(w io.Writer) error {
				_, err := fmt.Fprintln(w, args[1])
				return err
			})
		},
	}
	bindSpecFlags(cmd, &opts)
	cmd.Flags().StringVar(&receipt, "receipt", "", "write this `FILE` once the task is done")
	guardsItself(cmd)
	return cmd
}
