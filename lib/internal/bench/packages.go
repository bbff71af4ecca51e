package main

import (
	"context"
	"os"
	"os/exec"
)

// goBenchmarks runs the benchmarks that the packages keep beside their tests,
// which print their own results.
func (b *bench) goBenchmarks(ctx context.Context) error {
	cmd := exec.CommandContext(ctx, "go", "test", "-tags", "full", "-p", "1", "-timeout", "0", "-run", "^$", "-bench", ".", "github.com/termhood/termhood/...")
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}
