package cmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/kernel"
)

var _ = commands.Define("lab", newLabCommand)

// labPackages are the versions that the lessons are tested with.
var labPackages = []string{"jupyterlab==4.6.4", "ipywidgets==8.1.9"}

// lessonsFolder is where the lessons are copied to, if no folder is named.
const lessonsFolder = "termhood-lessons"

func newLabCommand(env *Env) *cobra.Command {
	return &cobra.Command{
		Use:   "lab [FOLDER] [-- JUPYTERLAB'S FLAGS]",
		Short: "Open the lessons in JupyterLab",
		Long: `Lab installs the kernel and opens a folder in JupyterLab. By default that is ./` + lessonsFolder + `,
into which the lessons are copied the first time. If there is no jupyter-lab on the PATH, it
installs one under TERMHOOD_HOME, with python3, and touches no other Python.`,
		Example: "  termhood lab\n  termhood lab study -- --no-browser",
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, folder := cmd.Context(), lessonsFolder
			if cmd.ArgsLenAtDash() != 0 && len(args) > 0 {
				folder, args = args[0], args[1:]
			}
			if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
				if err := copyStarters(env.Source, folder, io.Discard); err != nil {
					return err
				}
			}
			config, err := kernelConfig(env)
			if err != nil {
				return err
			}

			// The kernel is built while JupyterLab is fetched.
			warmed := make(chan error, 1)
			go func() { warmed <- kernel.Warm(ctx, config) }()
			program, prefix, err := findLab(ctx, filepath.Join(config.Home, "jupyterlab"))
			if err = errors.Join(err, <-warmed); err != nil {
				return err
			}
			if _, err := kernel.Install(prefix); err != nil {
				return err
			}
			root, err := filepath.Abs(folder)
			if err != nil {
				return err
			}
			return syscall.Exec(program, append([]string{program, "--ServerApp.root_dir=" + root}, args...), os.Environ())
		},
	}
}

// findLab returns the user's own jupyter-lab or else one in the folder own, which it makes if need be.
// The prefix is where the kernelspec belongs: that folder, or empty for the user's.
func findLab(ctx context.Context, own string) (program, prefix string, err error) {
	if program, err := exec.LookPath("jupyter-lab"); err == nil {
		return program, "", nil
	}
	if own, err = filepath.Abs(own); err != nil {
		return "", "", err
	}
	receipt, wanted := filepath.Join(own, "installed"), fmt.Sprint(labPackages)
	if installed, _ := os.ReadFile(receipt); string(installed) != wanted {
		if err := installLab(ctx, own); err != nil {
			return "", "", err
		}
		err = os.WriteFile(receipt, []byte(wanted), 0o666)
	}
	return filepath.Join(own, "bin", "jupyter-lab"), own, err
}

func installLab(ctx context.Context, dir string) error {
	defer progress.Start(ctx, "Installing JupyterLab into "+dir, 0).Done()
	for _, words := range [][]string{
		{"python3", "-I", "-m", "venv", "--clear", dir},
		append([]string{filepath.Join(dir, "bin", "python"), "-I", "-m", "pip", "install", "--no-user", "--disable-pip-version-check"}, labPackages...),
	} {
		if output, err := exec.CommandContext(ctx, words[0], words[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("JupyterLab could not be installed. That needs Python 3.10 or later with its venv module, and the network: %w\n%s", err, output[max(len(output)-1500, 0):])
		}
	}
	return nil
}
