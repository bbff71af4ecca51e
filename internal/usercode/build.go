package usercode

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/termhood/termhood/internal/codehash"
	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/home"
	"github.com/termhood/termhood/internal/store"
)

// ownPackage is the folder of the module, and the package, in which a user's files are compiled.
const ownPackage = "own"

// Build returns the path of a copy of termhood that has the files compiled in. It builds
// that from termhood's source unless it has done so before, and then says so on notices.
func (files Files) Build(ctx context.Context, source fs.FS, notices io.Writer) (string, error) {
	home, err := home.Dir()
	if err != nil {
		return "", err
	}
	sourceHash, err := hashOf(source)
	if err != nil {
		return "", err
	}
	root := filepath.Join(home, "code")
	program := filepath.Join(root, fmt.Sprintf("termhood-%.24s", store.NewRecipe(sourceHash, files.Digest())))
	if markUsed(program) {
		return program, nil
	}

	fmt.Fprintln(notices, "Compiling the spec's Go files")
	if err := os.MkdirAll(root, 0o755); err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp(root, "building-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)

	// The source keeps one path, so that Go's build cache serves the next edit.
	module := filepath.Join(root, fmt.Sprintf("source-%.16s", sourceHash))
	if !markUsed(module) {
		copied := filepath.Join(scratch, "source")
		if err := errors.Join(os.CopyFS(copied, source), os.Rename(copied, module)); err != nil && !markUsed(module) {
			return "", err
		}
	}
	removeUnused(root)
	if err := files.compile(ctx, module, scratch, files.linkerFlags(sourceHash)); err != nil {
		return "", err
	}
	return program, os.Rename(filepath.Join(scratch, "termhood"), program)
}

// compile builds scratch/termhood. The go command sees the files through an overlay, so the module stays as it is.
func (files Files) compile(ctx context.Context, module, scratch, linkerFlags string) error {
	contents := map[string][]byte{"own.go": fmt.Appendf(nil, "package main\n\nimport _ %q\n", codehash.Module+"/"+ownPackage)}
	for _, f := range files {
		data, err := f.asOwnPackage()
		if err != nil {
			return err
		}
		contents[filepath.Join(ownPackage, filepath.Base(f.Path))] = data
	}
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for name, data := range contents {
		path := filepath.Join(scratch, fmt.Sprint("file", len(overlay.Replace)))
		if err := os.WriteFile(path, data, 0o600); err != nil {
			return err
		}
		overlay.Replace[filepath.Join(module, name)] = path
	}
	overlayPath := filepath.Join(scratch, "overlay.json")
	text, err := json.Marshal(overlay)
	if err := errors.Join(err, os.WriteFile(overlayPath, text, 0o600)); err != nil {
		return err
	}

	build := exec.CommandContext(ctx, "go", "build", "-mod=readonly", "-buildvcs=false", "-overlay", overlayPath, "-ldflags", "-w "+linkerFlags, "-o", filepath.Join(scratch, "termhood"))
	build.Dir, build.Env = module, append(os.Environ(), "CGO_ENABLED=0", "GOWORK=off", "GOOS=", "GOARCH=")
	switch output, err := build.CombinedOutput(); {
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("a spec's Go files need the Go toolchain: %w", err)
	case err != nil:
		return fault.Inputf("the spec's Go files do not compile:\n%s", output)
	}
	return nil
}

// asOwnPackage returns the file as a part of [ownPackage], whatever package it names.
// A line directive keeps the user's own path in errors and tracebacks.
func (f File) asOwnPackage() ([]byte, error) {
	if !f.IsGo() {
		return f.Data, nil
	}
	path, err := filepath.Abs(f.Path)
	if err != nil {
		return nil, err
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, f.Path, f.Data, parser.PackageClauseOnly)
	if err != nil {
		return nil, fault.Inputf("%w", err)
	}
	end := positions.Position(file.Name.End())
	return fmt.Appendf(nil, "package %s\n//line %s:%d:%d\n%s", ownPackage, path, end.Line, end.Column, f.Data[end.Offset:]), nil
}

// hashOf hashes the names and contents of all the files.
func hashOf(source fs.FS) (string, error) {
	var parts []string
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(source, name)
		parts = append(parts, name, string(data))
		return err
	})
	return store.NewRecipe(parts...).String(), err
}

// markUsed reports whether a path exists, and notes that it is in use.
func markUsed(path string) bool {
	_ = os.Chtimes(path, time.Time{}, time.Now()) // A home that is read-only still serves.
	_, err := os.Stat(path)
	return err == nil
}

// removeUnused deletes what no spec has needed for a week. Each edit leaves a whole program behind.
func removeUnused(root string) {
	entries, _ := os.ReadDir(root) // What cannot be listed is left for next time.
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > 7*24*time.Hour {
			_ = os.RemoveAll(filepath.Join(root, entry.Name()))
		}
	}
}
