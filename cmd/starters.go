package cmd

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/goccy/go-yaml"
	"github.com/spf13/cobra"

	"github.com/termhood/termhood/experiments/specs"
	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/lib/tabular"
)

var _ = commands.Define("list", newListCommand) && commands.Define("new", newNewCommand)

func newListCommand(*Env) *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the built-in specs",
		Example: "  termhood list",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			t := tabular.New("spec", "title")
			for _, name := range specs.Names() {
				var heading struct{ Title string }
				text, _ := specs.Text(name)
				if err := yaml.Unmarshal([]byte(text), &heading); err != nil {
					return err
				}
				t.Add(tabular.Text(name), tabular.Text(heading.Title))
			}
			return t.WriteText(cmd.OutOrStdout())
		},
	}
}

func newNewCommand(env *Env) *cobra.Command {
	return &cobra.Command{
		Use:   "new DIR",
		Short: "Copy the specs, notebooks and examples into a folder, to edit",
		Long: `New copies the built-in specs, their JSON Schema, the notebooks and three examples
into DIR: a method of your own (own-method.yaml), a paper whose numbers come from
a spec (paper.tex), and a pretrained encoder (minilm.yaml). It replaces no file.`,
		Example: `  termhood new study
  termhood run study/demo.yaml
  termhood run study/own-method.yaml --allow-code
  make -C study`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return copyStarters(env.Source, args[0], cmd.OutOrStdout())
		},
	}
}

func copyStarters(source fs.FS, dir string, out io.Writer) error {
	var names []string
	for _, pattern := range []string{"experiments/specs/*.yaml", "experiments/specs/*.json", "notebooks/*.ipynb", "examples/*/*"} {
		matches, err := fs.Glob(source, pattern)
		if err != nil {
			return err
		}
		names = append(names, matches...)
	}
	target := func(name string) string { return filepath.Join(dir, filepath.Base(name)) }
	for _, name := range names {
		if _, err := os.Lstat(target(name)); err == nil {
			return fault.Inputf("%s exists already; nothing was copied", target(name))
		}
	}
	for _, name := range names {
		err := outfile.Write(target(name), func(w io.Writer) error {
			data, err := fs.ReadFile(source, name)
			if err == nil {
				_, err = w.Write(data)
			}
			return err
		})
		if err != nil {
			return err
		}
		fmt.Fprintln(out, target(name))
	}
	return nil
}
