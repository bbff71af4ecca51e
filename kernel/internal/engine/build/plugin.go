package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
)

// A Unit is a cell, ready for the compiler.
type Unit struct {
	// Source is a file of package main that imports unsafe and declares the
	// function Run. It is empty if the cell only imports.
	Source, Run string
	Imports     []string
}

// Plugins are files for the worker to load, in order.
type Plugins struct {
	Paths []string
	// initializes lists the packages that loading them initializes.
	initializes []string
}

// A CompileError is the compiler's own refusal of a cell.
type CompileError struct{ Output string }

func (e CompileError) Error() string { return e.Output }

// Link makes the plugins that run a unit: one that initializes the packages
// which are new to the worker, and then the cell's own.
func (b *Builder) Link(ctx context.Context, unit Unit) (Plugins, error) {
	var plugins Plugins
	if unit.Source == "" && len(unit.Imports) == 0 {
		return plugins, nil
	}
	if err := os.RemoveAll(b.scratch()); err != nil {
		return plugins, err
	}
	if err := os.Mkdir(b.scratch(), 0o777); err != nil {
		return plugins, err
	}
	fresh, err := b.unloaded(ctx, unit.Imports)
	if err != nil {
		return plugins, err
	}
	if err := b.writeImportConfig(); err != nil {
		return plugins, err
	}
	if len(fresh) > 0 {
		for _, path := range fresh {
			plugins.initializes = append(append(plugins.initializes, path), b.listed[path].Deps...)
		}
		if i := slices.IndexFunc(plugins.initializes, func(path string) bool { return b.halfLoaded[path] }); i >= 0 {
			return plugins, fmt.Errorf("loading %s ended in a panic before: run %%reset to try again", plugins.initializes[i])
		}
		path, err := b.linkImports(ctx, fresh)
		if err != nil {
			return plugins, err
		}
		plugins.Paths = append(plugins.Paths, path)
	}
	if unit.Source != "" {
		path, err := b.linkCell(ctx, unit)
		if err != nil {
			return plugins, err
		}
		plugins.Paths = append(plugins.Paths, path)
	}
	return plugins, nil
}

// Loaded records that the worker has loaded the plugins, and removes their files.
func (b *Builder) Loaded(plugins Plugins) {
	for _, path := range plugins.initializes {
		b.loaded[path] = true
	}
	os.RemoveAll(b.scratch())
}

// Panicked records that one of the packages of the plugins did not finish its
// initialization. The runtime would end the worker on a second attempt.
func (b *Builder) Panicked(plugins Plugins) {
	for _, path := range plugins.initializes {
		b.halfLoaded[path] = !b.loaded[path] && !b.listed[path].Standard
	}
}

func (b *Builder) scratch() string { return filepath.Join(b.setup.Dir, "_plugins") }

// unloaded returns those of the imports that the worker has yet to initialize.
func (b *Builder) unloaded(ctx context.Context, imports []string) ([]string, error) {
	if err := b.Need(ctx, imports...); err != nil {
		return nil, err
	}
	fresh := slices.DeleteFunc(slices.Clone(imports), func(path string) bool { return b.loaded[path] })
	plots := slices.ContainsFunc(fresh, func(path string) bool { return path == plotPath || slices.Contains(b.listed[path].Deps, plotPath) })
	// A version of gonum/plot for which this package does not build shows coarser pictures.
	if plots && !b.loaded[sharpPlotPath] && b.Need(ctx, sharpPlotPath) == nil {
		fresh = append(fresh, sharpPlotPath)
	}
	return fresh, b.Need(ctx, imports...)
}

func (b *Builder) writeImportConfig() error {
	var config strings.Builder
	for path, p := range b.listed {
		if p.Export != "" {
			fmt.Fprintf(&config, "packagefile %s=%s\n", path, p.Export)
		}
	}
	return os.WriteFile(filepath.Join(b.scratch(), "importcfg"), []byte(config.String()), 0o666)
}

func (b *Builder) nextPlugin() string {
	b.plugins++
	return fmt.Sprintf("cell%d", b.plugins)
}

// importing returns the start of a file that imports packages for their
// initializers. Without "plugin" among them, the linker would leave out the
// large map literals that this plugin does not itself use.
func importing(paths []string) string {
	source := "package main\nimport _ \"plugin\"\n"
	for _, path := range paths {
		source += fmt.Sprintf("import _ %q\n", path)
	}
	return source
}

func (b *Builder) linkImports(ctx context.Context, paths []string) (string, error) {
	b.Status("Loading " + strings.Join(slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return p == sharpPlotPath }), ", "))
	name := b.nextPlugin()
	archive, err := b.compile(ctx, name, importing(paths))
	if err != nil {
		return "", err
	}
	return b.link(ctx, name, archive)
}

// linkCell compiles every cell as the same package, main. The dynamic loader
// binds equal symbols to the first that it loaded, so cells share variables
// and type descriptors.
//
// The linker looks for a plugin's initializers under the plugin's own name and
// here finds none, which leaves out those of all its dependencies: they have
// run already. The plain way adds a package of that name, which has them.
func (b *Builder) linkCell(ctx context.Context, unit Unit) (string, error) {
	name := b.nextPlugin()
	entryType := cell.Mark + cell.Mark + name
	entry := fmt.Sprintf("\n//line entry:1\ntype %[1]s struct{ _ byte }\nfunc (*%[1]s) Run() { %[2]s() }\n", entryType, unit.Run)
	source := unit.Source
	if !b.setup.Plain {
		source += fmt.Sprintf("%s//go:linkname %[2]s %[3]s.%[2]s\nvar %[2]s %[4]s\n", entry, cell.Entry, name, entryType)
	}
	archive, err := b.compile(ctx, "main", source)
	if err != nil {
		return "", err
	}
	if !b.setup.Plain {
		restoreTypeNames(archive)
		return b.link(ctx, name, archive)
	}
	front, err := b.compile(ctx, name, fmt.Sprintf("%simport _ \"unsafe\"\n//go:linkname %[2]s main.%[2]s\nfunc %[2]s()%[3]svar %[4]s %[5]s\n",
		importing(unit.Imports), unit.Run, entry, cell.Entry, entryType))
	if err != nil {
		return "", err
	}
	return b.link(ctx, name, joinArchives(front, archive))
}

func (b *Builder) compile(ctx context.Context, packagePath, source string) ([]byte, error) {
	if err := os.WriteFile(filepath.Join(b.scratch(), "cell.go"), []byte(source), 0o666); err != nil {
		return nil, err
	}
	out, err := b.tool(ctx, "compile", "-p", packagePath, "-dynlink", "-complete", "-dwarf=false", "-nolocalimports",
		"-trimpath", b.scratch(), "-importcfg", "importcfg", "-pack", "-o", "cell.a", "cell.go")
	if err != nil && out != "" {
		return nil, CompileError{out}
	} else if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(b.scratch(), "cell.a"))
}

func (b *Builder) link(ctx context.Context, name string, archive []byte) (string, error) {
	if err := os.WriteFile(filepath.Join(b.scratch(), "cell.a"), archive, 0o666); err != nil {
		return "", err
	}
	linker := b.setup.CC
	if !b.setup.Plain {
		linker = quoteWord(b.setup.Linker)
	}
	out, err := b.tool(ctx, "link", "-buildmode=plugin", "-pluginpath", name, "-importcfg", "importcfg",
		"-w", "-s", "-extld", linker, "-tmpdir", ".", "-o", name+".so", "cell.a")
	if err != nil {
		return "", fmt.Errorf("linking the cell: %w\n%s", err, out)
	}
	return filepath.Join(b.scratch(), name+".so"), nil
}

// quoteWord quotes as Go's tools expect, which know no escapes.
func quoteWord(word string) string {
	if strings.Contains(word, "'") {
		return `"` + word + `"`
	}
	return "'" + word + "'"
}

func (b *Builder) tool(ctx context.Context, name string, args ...string) (string, error) {
	cmd := Command(ctx, b.scratch(), filepath.Join(b.setup.ToolDir, name), args...)
	// Both tools end within moments, so collecting garbage is wasted until memory is short.
	cmd.Env = append(cmd.Environ(), "GOGC=off", "GOMEMLIMIT=1GiB", "TERMHOOD_CC="+b.setup.CC)
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

// LinkerScript is the text of [wire.Setup.Linker]. The Go linker tries some
// optional flags on a trivial C program before each link, which takes longer
// than the link itself; this declines them all.
const LinkerScript = `#!/bin/sh
case "$*" in *trivial.c) exit 1 ;; esac
eval "exec $TERMHOOD_CC \"\$@\""
`
