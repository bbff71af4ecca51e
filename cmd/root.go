// Package cmd has no API. It is the termhood command: flags, progress and exit codes, and no science.
package cmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/registry"
	"github.com/termhood/termhood/internal/usercode"
)

// Exit codes.
const (
	exitDone      = 0
	exitFailed    = 1
	exitBadInput  = 2
	exitDifferent = 3
)

// errDifferent ends a comparison that has printed the differences it found.
var errDifferent = errors.New("found a difference")

// exclusiveFlags matches cobra's wording for flags that exclude each other.
var exclusiveFlags = regexp.MustCompile(`^if any flags in the group .*; \[(\S+) (\S+).*\] were all set$`)

// runFlags respells the options of package experiments as the flags that set them.
var runFlags = strings.NewReplacer("Options.Force", "--force", "Options.AllowCode", "--allow-code")

// An Env is all that a command takes from its process, besides its arguments.
type Env struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Source is this module's source, from go.mod down: the kernel builds
	// cells against it, and "new" copies the notebooks from it.
	Source fs.FS
}

// commands holds the constructor of each top-level command. Each is defined in its own file.
var commands = registry.New[func(*Env) *cobra.Command]("command")

// Main runs the command that args name and returns its exit code.
func Main(ctx context.Context, args []string, env Env) int {
	bars := newBars(env.Stderr)
	started := false
	root := &cobra.Command{
		Use:           "termhood",
		Short:         "A Jupyter kernel and a reproducible experiment runner for terminology research",
		Example:       "  termhood run demo",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, name := range commands.Names() {
		root.AddCommand(commands.Get(name)(&env))
	}
	prepare(root, args, &started)
	explainOptions(root)
	root.SetArgs(args)
	root.SetIn(env.Stdin)
	root.SetOut(env.Stdout)
	root.SetErr(env.Stderr)

	cmd, err := root.ExecuteContextC(progress.With(ctx, bars))
	if lacking, ok := errors.AsType[*usercode.NotCompiled](err); ok {
		err = continueWithCode(ctx, env, lacking.Files, args)
	}
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errDifferent):
		return exitDifferent
	case !started:
		message := exclusiveFlags.ReplaceAllString(err.Error(), "--$1 and --$2 cannot be given together")
		fmt.Fprintf(env.Stderr, "termhood: %s\nRun '%s --help' for usage.\n", message, cmd.CommandPath())
		return exitBadInput
	case ctx.Err() != nil:
		fmt.Fprintln(env.Stderr, "termhood: interrupted")
		return exitFailed
	}
	fmt.Fprintln(env.Stderr, "termhood:", runFlags.Replace(option.AsFlags(err.Error())))
	if fault.IsInput(err) {
		return exitBadInput
	}
	return exitFailed
}

// prepare wraps each command in the checks that all share, and makes it note
// that its work has started, since any error before that is one of usage.
// It also makes groups refuse unknown subcommands.
func prepare(cmd *cobra.Command, line []string, started *bool) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			if err := refuseRepeats(cmd, line); err != nil {
				return err
			}
			*started = true
			return guarded(cmd, args, run)
		}
	} else if cmd.HasParent() && cmd.HasSubCommands() {
		cmd.Args = cobra.NoArgs
		cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	for _, sub := range cmd.Commands() {
		prepare(sub, line, started)
	}
}
