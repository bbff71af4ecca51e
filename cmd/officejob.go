package cmd

import (
	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/office"
)

var _ = commands.Define("office-job", func(*Env) *cobra.Command {
	return &cobra.Command{
		Use:    "office-job",
		Short:  "Read a PDF, or read or write a workbook, for a notebook's cell",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return office.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
})
