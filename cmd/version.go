package cmd

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/codehash"
)

var _ = commands.Define("version", newVersionCommand)

func newVersionCommand(*Env) *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print termhood's version",
		Example: "  termhood version",
		Args:    cobra.NoArgs,
		Run:     func(cmd *cobra.Command, _ []string) { fmt.Fprintln(cmd.OutOrStdout(), "termhood", version()) },
	}
}

func version() string {
	return fmt.Sprintf("%s %s %s/%s", codehash.Release(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
