package kernel

import (
	"context"
	_ "embed"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/kernel/internal/engine"
	"github.com/termhood/termhood/kernel/internal/output"
)

//go:embed logo.svg
var logo []byte

// A spec is a kernel.json.
type spec struct {
	Argv          []string          `json:"argv"`
	DisplayName   string            `json:"display_name"`
	Language      string            `json:"language"`
	InterruptMode string            `json:"interrupt_mode"`
	Env           map[string]string `json:"env,omitempty"`
}

// Install tells Jupyter of the running program as the kernel "termhood", and
// returns the kernelspec's folder. That is under prefix, or with an empty
// prefix in the user's Jupyter data folder.
func Install(prefix string) (string, error) {
	dir, err := specDir(prefix)
	if err != nil {
		return "", err
	}
	program, err := lastingProgram(dir)
	if err != nil {
		return "", err
	}
	content, err := json.MarshalIndent(spec{
		Argv:        []string{program, "kernel", "--connection-file", "{connection_file}"},
		DisplayName: output.DisplayName, Language: output.Go.Name, InterruptMode: "message", Env: goOnPath(),
	}, "", " ")
	if err != nil {
		return "", err
	}
	if err := writeFile(filepath.Join(dir, "logo-svg.svg"), logo); err != nil {
		return "", err
	}
	return dir, writeFile(filepath.Join(dir, "kernel.json"), append(content, '\n'))
}

// Warm builds what running cells needs, so that the first cell is quick. On a
// machine's first use that takes a minute or more.
func Warm(ctx context.Context, config Config) error { return engine.Warm(ctx, config.engine("")) }

func writeFile(path string, content []byte) error {
	return outfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

func specDir(prefix string) (string, error) {
	data := filepath.Join(prefix, "share", "jupyter")
	if prefix == "" {
		var err error
		if data, err = userDataDir(); err != nil {
			return "", err
		}
	}
	return filepath.Abs(specIn(data))
}

func specIn(dataDir string) string { return filepath.Join(dataDir, "kernels", output.KernelName) }

func userDataDir() (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return dir, nil
	}
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" && runtime.GOOS != "darwin" {
		return filepath.Join(dir, "jupyter"), nil
	}
	home, err := os.UserHomeDir()
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Jupyter"), err
	}
	return filepath.Join(home, ".local", "share", "jupyter"), err
}

// goRun matches the places where "go run" keeps a program: a temporary folder, or the build cache.
var goRun = regexp.MustCompile(`/go-build\d+/b\d+/exe/[^/]+$|/[0-9a-f]{64}-d/[^/]+$`)

// lastingProgram returns the running program's path, or that of a copy in dir
// if the go command is going to remove it.
func lastingProgram(dir string) (string, error) {
	program, err := os.Executable()
	if err != nil || !goRun.MatchString(program) {
		return program, err
	}
	content, err := os.ReadFile(program)
	if err != nil {
		return "", err
	}
	program = filepath.Join(dir, "termhood")
	if err := writeFile(program, content); err != nil {
		return "", err
	}
	return program, os.Chmod(program, 0o755)
}

// goOnPath records where go is, since a Jupyter that was started from a desktop
// or a hub may not have it on its PATH. Jupyter expands ${PATH}, and reads $$ as $.
func goOnPath() map[string]string {
	path, err := exec.LookPath("go")
	if err != nil {
		return nil
	}
	// A link in a folder such as /usr/bin would put all of that folder first.
	if real, err := filepath.EvalSymlinks(path); err == nil && filepath.Base(real) == "go" {
		path = real
	}
	return map[string]string{"PATH": strings.ReplaceAll(filepath.Dir(path), "$", "$$") + ":${PATH}"}
}
