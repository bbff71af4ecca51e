package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/build"
)

// oldestGo is the go line of go.mod.
const oldestGo = "go1.26.0"

// A Toolchain is what builds cells.
type Toolchain struct {
	Go, Version, CC string

	root, toolDir string
	// settings holds all else that changes what the compiler produces.
	settings string
}

// goEnv is the part of "go env" that a session pins.
type goEnv struct {
	GOROOT, GOVERSION, GOTOOLDIR, CC string
	GOEXPERIMENT, GOAMD64, GOARM64   string
	GOFIPS140, CGO_CFLAGS            string
}

// FindToolchain finds "go" on PATH and its C compiler, or names what is missing.
func FindToolchain(ctx context.Context) (Toolchain, error) {
	command, err := exec.LookPath("go")
	if err != nil {
		return Toolchain{}, errors.New(`cells need Go, and there is no "go" command on PATH: install it from https://go.dev/dl/`)
	}
	env, err := readGoEnv(ctx, command)
	if err == nil && version.Compare(env.GOVERSION, oldestGo) < 0 && version.IsValid(env.GOVERSION) {
		// An old go command fetches a newer one for go.mod's sake, unless it is told not to.
		old := env.GOVERSION
		if allowed, _ := exec.CommandContext(ctx, command, "env", "GOTOOLCHAIN").Output(); strings.Contains(string(allowed), "auto") {
			env, err = readGoEnv(ctx, command, "GOTOOLCHAIN="+oldestGo)
		}
		if err != nil || env.GOVERSION == old {
			err = fmt.Errorf("cells need %s or later, and %s is %s: install it from https://go.dev/dl/", oldestGo, command, old)
		}
	}
	if err != nil {
		return Toolchain{}, err
	}
	tools := Toolchain{Go: filepath.Join(env.GOROOT, "bin", "go"), Version: env.GOVERSION, CC: env.CC, root: env.GOROOT, toolDir: env.GOTOOLDIR, settings: fmt.Sprint(env)}
	if _, err := os.Stat(tools.Go); err != nil {
		tools.Go = command
	}
	if info, err := os.Stat(filepath.Join(tools.toolDir, "compile")); err == nil {
		tools.settings += fmt.Sprint(info.Size(), info.ModTime().Unix())
	}
	compiler, _, _ := strings.Cut(env.CC, " ")
	if _, err := exec.LookPath(compiler); err != nil && !strings.ContainsAny(env.CC, `'"`) {
		return tools, fmt.Errorf("cells need a C compiler to link them, and there is no %q on PATH: install gcc or clang, or set CC", compiler)
	}
	return tools, nil
}

func readGoEnv(ctx context.Context, command string, more ...string) (goEnv, error) {
	var env goEnv
	cmd := build.Command(ctx, "/", command, "env", "-json", "GOROOT", "GOVERSION", "GOTOOLDIR", "CC", "GOEXPERIMENT", "GOAMD64", "GOARM64", "GOFIPS140", "CGO_CFLAGS")
	cmd.Env = append(append(cmd.Environ(), hostSettings...), more...)
	out, err := output(cmd)
	if err != nil {
		return env, err
	}
	return env, json.Unmarshal(out, &env)
}

// hostSettings override the user's, which could make cells and the worker differ.
var hostSettings = []string{
	"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH, "CGO_ENABLED=1",
	"GO111MODULE=on", "GOWORK=off", "GOFLAGS=-mod=mod -buildvcs=false -tags=termhood_kernel",
}

// environ returns the environment of every build, with its temporary files in scratch.
func (t Toolchain) environ(scratch string) []string {
	return append(append(os.Environ(), hostSettings...), "GOTOOLCHAIN=local", "GOROOT="+t.root, "TMPDIR="+scratch, "GOTMPDIR="+scratch)
}

// run runs the go command in dir.
func (t Toolchain) run(ctx context.Context, dir, scratch string, args ...string) ([]byte, error) {
	cmd := build.Command(ctx, dir, t.Go, args...)
	cmd.Env = append(t.environ(scratch), "PWD="+dir)
	return output(cmd)
}

// output runs a command, whose complaint becomes part of the error.
func output(cmd *exec.Cmd) ([]byte, error) {
	out, err := cmd.Output()
	if failed := new(exec.ExitError); errors.As(err, &failed) {
		err = fmt.Errorf("%s %s: %w\n%s", filepath.Base(cmd.Path), cmd.Args[1], err, strings.TrimSpace(string(failed.Stderr)))
	}
	return out, err
}

// language returns the toolchain's version as a go.mod writes it.
func (t Toolchain) language() string {
	release := regexp.MustCompile(`\d+\.\d+(\.\d+|rc\d+)`).FindString(t.Version)
	return cmp.Or(release, strings.TrimPrefix(oldestGo, "go"))
}
