package engine

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/termhood/termhood/kernel/internal/engine/build"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// An installation is what Home keeps for one source and one toolchain.
type installation struct {
	tools Toolchain
	// root holds all of the kernel's folders, source this module's source, and
	// programs the checker, the worker and what was learned of the toolchain.
	root, source, programs string
	linking                wire.Linking
}

// The files in an installation's programs.
const (
	checkerFile  = "checker"
	workerFile   = "main"
	linkerFile   = "link.sh"
	standardFile = "standard.txt"
	// linkingFile holds the number of the fastest way to link that passed the self-test.
	linkingFile = "linking"
	// warmFile exists once the packages that a notebook starts with have been compiled.
	warmFile = "warm"
)

// install finds or makes the installation. Kernels that start together each
// make their own, and the first to finish is kept.
func install(ctx context.Context, config Config) (installation, error) {
	tools, err := FindToolchain(ctx)
	if err != nil {
		return installation{}, err
	}
	in := installation{tools: tools}
	if in.root, err = kernelFolder(config.Home); err != nil {
		return in, fmt.Errorf("cells are built in a folder that must be writable (set TERMHOOD_HOME to choose another): %w", err)
	}
	files, digest, err := readSource(config.Source)
	if err != nil {
		return in, err
	}
	in.source = filepath.Join(in.root, fmt.Sprintf("source-%.8x", digest))
	if err := makeOnce(in.source, files.write); err != nil {
		return in, err
	}
	// The programs hold the paths of their source, which must be those that cells see.
	in.programs = filepath.Join(in.root, fmt.Sprintf("programs-%.8x", sha256.Sum256([]byte(in.source+tools.settings))))
	err = makeOnce(in.programs, func(dir string) error {
		trial := in
		trial.programs = dir
		return trial.buildPrograms(ctx)
	})
	if prune(in.root); err != nil {
		return in, err
	}
	linking, err := os.ReadFile(in.file(linkingFile))
	if err == nil {
		_, err = fmt.Sscan(string(linking), &in.linking)
	}
	return in, err
}

func kernelFolder(home string) (string, error) {
	dir, err := filepath.Abs(filepath.Join(home, "kernel"))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// makeOnce fills a folder under another name, unless it exists, and marks it as used.
func makeOnce(dir string, fill func(dir string) error) error {
	if _, err := os.Stat(dir); err == nil {
		_ = os.Chtimes(dir, time.Time{}, time.Now())
		return nil
	}
	unfinished, err := os.MkdirTemp(filepath.Dir(dir), "unfinished-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(unfinished)
	if err := errors.Join(os.Chmod(unfinished, 0o755), fill(unfinished)); err != nil {
		return err
	}
	if err := os.Rename(unfinished, dir); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// prune removes what no kernel has used for long. A running session keeps its own folders in use.
func prune(root string) {
	const keptFor = 30 * 24 * time.Hour
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keptFor {
			os.RemoveAll(filepath.Join(root, entry.Name()))
		}
	}
}

// sourceFiles maps paths to contents.
type sourceFiles map[string][]byte

// readSource reads what a build of the module's packages can use.
func readSource(source fs.FS) (sourceFiles, []byte, error) {
	files, hash := sourceFiles{}, sha256.New()
	folders := []string{".", "go.mod", "go.sum", "internal", "lib", "plotting", "experiments", "kernel"}
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		top, _, _ := strings.Cut(name, "/")
		unused := !slices.Contains(folders, top) || path.Base(name) == "testdata" || strings.HasSuffix(name, "_test.go")
		switch {
		case err != nil:
			return err
		case unused && entry.IsDir():
			return fs.SkipDir
		case unused || entry.IsDir():
			return nil
		}
		files[name], err = fs.ReadFile(source, name)
		fmt.Fprintf(hash, "%s %d\n%s", name, len(files[name]), files[name])
		return err
	})
	return files, hash.Sum(nil), err
}

func (files sourceFiles) write(dir string) error {
	for name, data := range files {
		target := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o777), os.WriteFile(target, data, 0o666)); err != nil {
			return err
		}
	}
	return nil
}

func (in installation) file(name string) string { return filepath.Join(in.programs, name) }

func (in installation) buildPrograms(ctx context.Context) error {
	const engine = "./kernel/internal/engine/"
	_, err := in.tools.run(ctx, in.source, in.programs, "build", "-mod=readonly", "-ldflags=-w", "-o", in.programs+"/", engine+"checker", engine+"worker/main")
	if err != nil {
		return err
	}
	standard, err := in.tools.run(ctx, in.source, in.programs, "list", "std")
	if err != nil {
		return err
	}
	if err := errors.Join(os.WriteFile(in.file(standardFile), standard, 0o666), os.WriteFile(in.file(linkerFile), []byte(build.LinkerScript), 0o777)); err != nil {
		return err
	}
	for in.linking = wire.LinkThin; in.linking <= wire.LinkPlain && ctx.Err() == nil; in.linking++ {
		if err = in.selfTest(ctx); err == nil {
			return os.WriteFile(in.file(linkingFile), fmt.Append(nil, in.linking), 0o666)
		}
	}
	return fmt.Errorf("%s with %s cannot load cells as plugins: %s", in.tools.Version, in.tools.CC, cmp.Or(ctx.Err(), err).Error())
}

// preferred settles which of the standard packages with one name is tried first.
var preferred = []string{"math/rand", "math/rand/v2", "text/template", "text/scanner", "runtime/pprof"}

// required lists the packages of the modules that termhood's own values come from.
var required = []string{
	"gonum.org/v1/gonum/mat", "gonum.org/v1/gonum/stat", "gonum.org/v1/gonum/floats",
	"gonum.org/v1/plot", "gonum.org/v1/plot/plotter", "gonum.org/v1/plot/plotutil", "gonum.org/v1/plot/vg",
}

// packages lists those that need no import line, after the ones that a notebook starts with.
func (in installation) packages(first []string) ([]string, error) {
	standard, err := os.ReadFile(in.file(standardFile))
	if err != nil {
		return nil, err
	}
	all := slices.Concat(first, preferred, strings.Fields(string(standard)))
	err = fs.WalkDir(os.DirFS(in.source), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") {
			all = append(all, build.Module+"/"+path.Dir(name))
		}
		return err
	})
	return slices.DeleteFunc(append(slices.Compact(all), required...), func(importPath string) bool {
		return slices.ContainsFunc(strings.Split(importPath, "/"), func(part string) bool { return part == "internal" || part == "vendor" })
	}), err
}
