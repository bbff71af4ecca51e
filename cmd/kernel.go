package cmd

import (
	"context"
	"io/fs"
	"os/signal"
	"reflect"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/experiments/specs"
	"github.com/termhood/termhood/internal/home"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/kernel"
	"github.com/termhood/termhood/lib/dataset"
	"github.com/termhood/termhood/lib/pipeline"
)

var _ = commands.Define("kernel", newKernelCommand)

// notebookPackages are the packages of ours that a notebook starts with.
var notebookPackages = []string{"lib/pipeline", "plotting", "experiments", "kernel/display", "lib/tabular"}

func kernelConfig(env *Env) (kernel.Config, error) {
	home, err := home.Dir()
	config := kernel.Config{Source: env.Source, Home: home, Choices: stringChoices}
	for _, dir := range notebookPackages {
		if _, err := fs.Stat(env.Source, dir); err == nil {
			config.Packages = append(config.Packages, "github.com/termhood/termhood/"+dir)
		}
	}
	return config, err
}

// stringChoices lists what Tab offers in a string: the choices of the option that it sets, or the datasets or specs that a function takes.
func stringChoices(field, function string) []string {
	for _, opts := range []reflect.Type{
		reflect.TypeFor[pipeline.NormalizerOptions](), reflect.TypeFor[pipeline.RankerOptions](), reflect.TypeFor[pipeline.CurveOptions](),
		reflect.TypeFor[pipeline.VectorOptions](), reflect.TypeFor[pipeline.AnnotateOptions](),
	} {
		for _, f := range option.Fields(opts) {
			if f.Name == field && f.Choices() != nil {
				return f.Choices()
			}
		}
	}
	switch {
	case field != "":
	case function == "Run" || function == "Load":
		return specs.Names()
	case slices.Contains([]string{"LoadCorpus", "LoadTask", "LoadOntology", "LoadMentions", "LoadTerms"}, strings.TrimSuffix(function, "With")):
		return dataset.Names()
	}
	return nil
}

func newKernelCommand(env *Env) *cobra.Command {
	var connectionFile string
	cmd := &cobra.Command{
		Use:     "kernel --connection-file FILE",
		Short:   "Serve a Jupyter client (Jupyter runs this for you)",
		Example: "  termhood kernel --connection-file kernel-1234.json",
		// Some clients add arguments of their own, such as the script that "jupyter run" is given.
		Args:               cobra.ArbitraryArgs,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := kernelConfig(env)
			if err != nil {
				return err
			}
			// SIGINT ends any other command, but here only a cell.
			ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			return kernel.Serve(ctx, config, connectionFile, cmd.ErrOrStderr())
		},
	}
	cmd.Flags().StringVar(&connectionFile, "connection-file", "", "the ports and key that Jupyter chose")
	cobra.CheckErr(cmd.MarkFlagRequired("connection-file"))
	return cmd
}
