// Package build drives the Go toolchain: it finds and compiles the packages
// that cells import, and links each cell as a plugin.
package build

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// Import paths of termhood's own.
const (
	Module        = "github.com/termhood/termhood"
	RuntimePath   = Module + "/kernel/internal/engine/rt"
	WorkerPath    = Module + "/kernel/internal/engine/worker"
	sharpPlotPath = Module + "/kernel/internal/render/sharp"
	plotPath      = "gonum.org/v1/plot"
)

// A Package is what go list says of a compiled package.
type Package struct {
	ImportPath, Name, Dir string
	// Export is the archive. Its name is a hash of its content.
	Export        string
	Deps, GoFiles []string
	Standard      bool
	Error         *struct{ Err string }
}

// A Builder builds for one worker.
type Builder struct {
	// Files holds the positions of imported objects.
	Files *token.FileSet
	// Status is told of work that may be slow, and Notice of what the user should know.
	Status, Notice func(string)

	setup    wire.Setup
	compiler time.Time
	listed   map[string]*Package
	importer types.Importer
	// archives holds the compiled packages that have been looked into, by file.
	archives map[string]*archive
	// addModule is the member of an archive that every thin cell gets.
	addModule []byte
	// builtIn holds the packages that the worker links, and loaded those that
	// it has initialized. A loaded package can never change.
	builtIn, loaded, halfLoaded map[string]bool
	plugins                     int
}

// New lists the worker's own packages.
func New(ctx context.Context, setup wire.Setup) (*Builder, error) {
	b := &Builder{Files: token.NewFileSet(), Status: func(string) {}, Notice: func(string) {}, setup: setup, listed: map[string]*Package{}, archives: map[string]*archive{}}
	b.compiler = b.compilerTime()
	b.forgetUnloaded()
	if err := b.list(ctx, []string{WorkerPath, "runtime/cgo"}); err != nil {
		return nil, err
	}
	b.builtIn = map[string]bool{}
	for path := range b.listed {
		b.builtIn[path] = true
	}
	b.Restarted()
	return b, nil
}

// Restarted records that the worker is a new one.
func (b *Builder) Restarted() { b.loaded, b.halfLoaded = maps.Clone(b.builtIn), map[string]bool{} }

// Package returns a package that has been needed, or nil.
func (b *Builder) Package(path string) *Package { return b.listed[path] }

// Packages lists the import paths that are ready for use.
func (b *Builder) Packages() []string { return slices.Sorted(maps.Keys(b.listed)) }

// Import returns the types of a package that has been needed.
func (b *Builder) Import(path string) (*types.Package, error) { return b.importer.Import(path) }

func (b *Builder) forgetUnloaded() {
	maps.DeleteFunc(b.listed, func(path string, _ *Package) bool { return !b.loaded[path] })
	b.importer = importer.ForCompiler(b.Files, "gc", func(path string) (io.ReadCloser, error) {
		if p := b.listed[path]; p != nil {
			return os.Open(p.Export)
		}
		return nil, fmt.Errorf("package %s is not built", path)
	})
}

// Need compiles those of the packages that are not ready yet.
func (b *Builder) Need(ctx context.Context, paths ...string) error {
	for {
		missing := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return b.listed[path] != nil })
		if len(missing) == 0 {
			return nil
		}
		if err := b.Refresh(ctx, missing...); err != nil {
			return err
		}
	}
}

// Refresh compiles packages from their source as it is now.
func (b *Builder) Refresh(ctx context.Context, paths ...string) error {
	for _, path := range paths {
		if err := b.checkPath(path); err != nil {
			return err
		}
	}
	b.Status("Compiling " + strings.Join(paths, ", "))
	return b.editingModule(func() error { return b.list(ctx, paths) })
}

// checkPath refuses what go list would take for something else, or look for in vain.
func (b *Builder) checkPath(path string) error {
	inside, own := strings.CutPrefix(path, Module+"/")
	switch {
	case path == "C":
		return errors.New(`a cell cannot import "C"; put the cgo code in a package beside the notebook`)
	case path == "" || strings.ContainsAny(path[:1], "./-") || strings.Contains(path, "...") || strings.HasSuffix(path, ".go") && !strings.Contains(path, "/") ||
		slices.Contains([]string{"all", "std", "cmd", "tool", "work", "main"}, path):
		return fmt.Errorf("%q is not an import path", path)
	case own || path == Module:
		if _, err := os.Stat(filepath.Join(b.setup.Source, inside)); err != nil {
			return fmt.Errorf("termhood has no package %s", path)
		}
	}
	return nil
}

// A ChangedError tells that a package now differs from the one in the worker.
type ChangedError struct{ Path string }

func (e ChangedError) Error() string {
	return fmt.Sprintf("package %s has changed since it was loaded, and a process can hold only one version: run %%reset to use the new one", e.Path)
}

func (b *Builder) list(ctx context.Context, paths []string) error {
	out, err := b.goCommand(ctx, append([]string{"list", "-e", "-export", "-deps", "-buildmode=plugin",
		"-json=ImportPath,Name,Dir,Export,Deps,GoFiles,Standard,Error", "--"}, paths...)...)
	if err != nil {
		return err
	}
	found, changed := map[string]*Package{}, false
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		p := new(Package)
		if err := decoder.Decode(p); err != nil {
			return err
		}
		if p.Error != nil {
			return errors.New(strings.TrimSpace(p.Error.Err))
		}
		if p.Name == "main" {
			return fmt.Errorf("%s is a program, not an importable package", p.ImportPath)
		}
		if before := b.listed[p.ImportPath]; before != nil && before.Export != p.Export {
			if b.loaded[p.ImportPath] {
				return ChangedError{p.ImportPath}
			}
			changed = true
		}
		found[p.ImportPath] = p
	}
	if i := slices.IndexFunc(paths, func(path string) bool { return found[path] == nil }); i >= 0 {
		return fmt.Errorf("%q is not an import path", paths[i])
	}
	if changed {
		b.forgetUnloaded()
	}
	maps.Copy(b.listed, found)
	return nil
}

// Get adds modules, unless that would change a package that is loaded.
func (b *Builder) Get(ctx context.Context, modules ...string) error {
	for _, m := range modules {
		if m == Module || strings.HasPrefix(m, Module+"/") || strings.HasPrefix(m, Module+"@") {
			return errors.New("cells use the termhood that runs them, and no other version")
		}
	}
	b.Status("Getting " + strings.Join(modules, ", "))
	return b.editingModule(func() error {
		if _, err := b.goCommand(ctx, append([]string{"get", "--"}, modules...)...); err != nil {
			return err
		}
		b.forgetUnloaded()
		return b.list(ctx, b.Packages())
	})
}

// editingModule restores go.mod if edit fails.
func (b *Builder) editingModule(edit func() error) error {
	path := filepath.Join(b.setup.Dir, "go.mod")
	before, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	err = edit()
	if after, _ := os.ReadFile(path); err != nil && !bytes.Equal(before, after) {
		return errors.Join(err, os.WriteFile(path, before, 0o666))
	}
	return err
}

// Verify mends what a cleaned build cache has lost, and fails if the toolchain
// is no longer the one that built the worker.
func (b *Builder) Verify(ctx context.Context) error {
	if !b.compilerTime().Equal(b.compiler) {
		return errors.New("the Go toolchain has changed since this kernel started: run %reset, or restart the kernel")
	}
	for _, p := range b.listed {
		if _, err := os.Stat(p.Export); err != nil && p.Export != "" {
			b.Status("Compiling again what the build cache has lost")
			return b.list(ctx, b.Packages())
		}
	}
	return nil
}

func (b *Builder) compilerTime() time.Time {
	info, err := os.Stat(filepath.Join(b.setup.ToolDir, "compile"))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

func (b *Builder) goCommand(ctx context.Context, args ...string) ([]byte, error) {
	var stderr strings.Builder
	cmd := Command(ctx, b.setup.Dir, b.setup.Go, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	for line := range strings.Lines(stderr.String()) {
		if slices.ContainsFunc([]string{"go: found ", "go: added ", "go: upgraded ", "go: downgraded "}, func(p string) bool { return strings.HasPrefix(line, p) }) {
			b.Notice(strings.TrimSpace(line))
		}
	}
	return out, nil
}

// Command returns a command that dies with all its children when ctx ends.
func Command(ctx context.Context, dir, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = dir
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// GoRoot returns the toolchain's folder.
func (b *Builder) GoRoot() string { return b.setup.GoRoot }
