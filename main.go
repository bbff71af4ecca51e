// Termhood is a Jupyter kernel and a reproducible experiment runner for
// terminology research. Run "termhood --help" for its commands.
package main

import (
	"context"
	"embed"
	"os"
	"os/signal"
	"syscall"

	"github.com/termhood/termhood/cmd"
)

// source is what the kernel builds cells against, so that a notebook calls
// the very code that this binary runs, with no checkout and no network.
// A spec's own Go files are compiled with it too.
//
//go:embed go.mod go.sum main.go cmd/*.go internal lib plotting experiments kernel notebooks/*.ipynb examples
var source embed.FS

func main() {
	// A terminal that closes ends the work as an interrupt does, unless termhood runs under nohup.
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) {
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	code := cmd.Main(ctx, os.Args[1:], cmd.Env{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Source: source})
	stop()
	os.Exit(code)
}
