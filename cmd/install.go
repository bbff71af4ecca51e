package cmd

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/kernel"
)

var _ = commands.Define("install", newInstallCommand)

func newInstallCommand(env *Env) *cobra.Command {
	var prefix string
	var noBuild bool
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Add the Go kernel to Jupyter",
		Long: `Install writes the kernelspec "termhood", which starts this very program, and
then compiles what cells need, so that the first one is quick.`,
		Example: "  termhood install\n  termhood install --prefix \"$CONDA_PREFIX\"",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := kernelConfig(env)
			if err != nil {
				return err
			}
			dir, err := kernel.Install(prefix)
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Installed the kernelspec termhood in %s\n", dir)
			if noBuild {
				return nil
			}
			ctx := cmd.Context()
			if err := kernel.Warm(ctx, config); err != nil && ctx.Err() == nil {
				progress.Warn(ctx, "the kernel will start, but cannot run cells yet: "+err.Error())
			}
			return ctx.Err()
		},
	}
	cmd.Flags().StringVar(&prefix, "prefix", "", "install under `DIR`/share/jupyter, not for this user")
	cmd.Flags().BoolVar(&noBuild, "no-build", false, "leave the compiling to the first cell")
	return cmd
}
