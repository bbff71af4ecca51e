package cmd

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/store"
)

var _ = commands.Define("store", newStoreCommand)

func newStoreCommand(*Env) *cobra.Command {
	var age time.Duration
	info := &cobra.Command{
		Use:     "info",
		Short:   "Say where the store is and how much it holds",
		Example: "  termhood store info",
		Args:    cobra.NoArgs,
		RunE:    measureStore("holds", (*store.Store).Usage),
	}
	clean := &cobra.Command{
		Use:     "clean",
		Short:   "Remove stored results, which can all be computed again",
		Long:    "Clean removes stored results. It keeps datasets and the kernel's builds, and is safe during a run.",
		Example: "  termhood store clean --older-than 720h",
		Args:    cobra.NoArgs,
		RunE:    measureStore("removed", func(s *store.Store) (store.Usage, error) { return s.Clean(age) }),
		PreRunE: func(*cobra.Command, []string) error {
			if age < 0 {
				return fault.Inputf("--older-than cannot be negative; nothing was removed")
			}
			return nil
		},
	}
	clean.Flags().DurationVar(&age, "older-than", 0, "remove only what was computed longer ago than this")
	cmd := &cobra.Command{Use: "store", Short: "Measure or empty the store of results", Example: info.Example}
	cmd.AddCommand(info, clean)
	return cmd
}

func measureStore(verb string, measure func(*store.Store) (store.Usage, error)) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		s, err := store.From(cmd.Context())
		if err != nil {
			return err
		}
		usage, err := measure(s)
		if err == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "%s: %s %d entries, %s\n", s.Dir(), verb, usage.Entries, humanize.Bytes(uint64(usage.Bytes)))
		}
		return err
	}
}
