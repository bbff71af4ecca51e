package cmd

import (
	"context"
	"os"
	"syscall"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/usercode"
)

// compiledName is what a copy of termhood is called when it is started in place of the original.
const compiledName = "termhood (with the spec's code)"

// continueWithCode replaces this process by a copy of termhood that has
// a spec's Go files compiled in, with the same arguments. It returns only if that fails.
func continueWithCode(ctx context.Context, env Env, files usercode.Files, args []string) error {
	if os.Args[0] == compiledName {
		return fault.Inputf("the specs name different Go files, or the files changed meanwhile: run one spec at a time")
	}
	program, err := files.Build(ctx, env.Source, env.Stderr)
	if err != nil {
		return err
	}
	return syscall.Exec(program, append([]string{compiledName}, args...), os.Environ())
}
