package cmd

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/testenv"
)

// TestScripts runs the scripts in testdata/script against the real binary, each
// with a store of its own. Besides the usual commands, a script may say
// "exits CODE PROGRAM ARG...".
func TestScripts(t *testing.T) {
	bin := filepath.Dir(testenv.Binary(t))
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("TERMHOOD_HOME", filepath.Join(env.WorkDir, ".home"))
			// An empty mirror keeps a script that names a real dataset off the network.
			env.Setenv("TERMHOOD_DATA_MIRROR", filepath.Join(env.WorkDir, ".mirror"))
			release, err := filepath.Abs("testdata/release1")
			env.Setenv("RELEASE1", release)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var check func(*cobra.Command)
	check = func(cmd *cobra.Command) {
		if cmd.Example == "" && !cmd.Hidden {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		for _, sub := range cmd.Commands() {
			check(sub)
		}
	}
	for _, name := range commands.Names() {
		check(commands.Get(name)(&Env{}))
	}
}
