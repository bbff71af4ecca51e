package cmd

import (
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/dataset"
)

var _ = commands.Define("data", newDataCommand)

func newDataCommand(*Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "data",
		Short: "List and fetch the datasets that are known by name",
		Long: `List and fetch the datasets that are known by name.

A dataset is fetched on first use, from its pinned public address or from the
folder or URL in TERMHOOD_DATA_MIRROR, and its checksums are verified.`,
		Example: "  termhood data list\n  termhood data fetch genia bb3-2016",
	}
	cmd.AddCommand(&cobra.Command{
		Use:     "list",
		Short:   "List the datasets, with their sizes, licences and credits",
		Example: "  termhood data list",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			for _, name := range dataset.Names() {
				if !strings.Contains(name, "/") {
					describeDataset(cmd.OutOrStdout(), name)
				}
			}
			return nil
		},
	}, &cobra.Command{
		Use:       "fetch [NAME...]",
		Short:     "Fetch the named datasets, or all of them, to work offline later",
		Example:   "  termhood data fetch genia acter/htfl\n  termhood data fetch sample     # writes the sample as files, to look at",
		ValidArgs: dataset.Names(),
		RunE:      fetchDatasets,
	})
	return cmd
}

func describeDataset(w io.Writer, source string) {
	info, _ := dataset.Lookup(source)
	state := humanize.Bytes(uint64(info.Bytes)) + ", not fetched"
	if info.Bytes == 0 {
		state = "built in"
	} else if dataset.Fetched(source) {
		state = humanize.Bytes(uint64(info.Bytes)) + ", fetched"
	}
	fmt.Fprintf(w, "%s (%s)\n  %s\n", source, state, info.Title)
	if source == info.Name && info.Parts != nil {
		fmt.Fprintf(w, "  Parts:   %s/%s\n", source, strings.Join(info.Parts, ", "+source+"/"))
	}
	fmt.Fprintf(w, "  Credit:  %s\n  Licence: %s\n\n", info.Credit, info.Licence)
}

func fetchDatasets(cmd *cobra.Command, names []string) error {
	for _, name := range names {
		if !dataset.Builtin(name) {
			return fault.Inputf("there is no dataset %q; %s", name, fault.Suggest(name, dataset.Names()))
		}
	}
	if len(names) == 0 {
		for _, name := range dataset.Names() {
			// A whole dataset leaves out its parts in other languages.
			if info, _ := dataset.Lookup(name); name == info.Name || info.Language != "en" {
				names = append(names, name)
			}
		}
	}
	for _, name := range names {
		if err := dataset.Fetch(cmd.Context(), name); err != nil {
			return err
		}
		describeDataset(cmd.OutOrStdout(), name)
	}
	folder, err := dataset.Folder()
	fmt.Fprintln(cmd.OutOrStdout(), "The files are in", folder)
	return err
}
