package cmd

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/kernel"
)

var _ = commands.Define("doctor", newDoctorCommand)

func newDoctorCommand(env *Env) *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check that notebooks can run, and say what is missing",
		Long: `Doctor looks for Go, a C compiler, Jupyter and the kernelspec, and tries two
cells. It exits with 1 if cells cannot run. What only Jupyter needs is a note.`,
		Example: "  termhood doctor",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := kernelConfig(env)
			if err != nil {
				return err
			}
			for _, f := range kernel.Doctor(cmd.Context(), config) {
				state := "ok"
				if !f.OK && f.Optional {
					state = "note"
				} else if !f.OK {
					state, err = "FAIL", errors.New("cells cannot run")
				}
				fmt.Fprintf(cmd.OutOrStdout(), "%-4s  %-10s  %s\n", state, f.Subject, f.Detail)
			}
			return err
		},
	}
}
