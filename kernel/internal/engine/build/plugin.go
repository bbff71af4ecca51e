package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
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
	// Thin tells that the cell's plugin holds only its own code. If it was meant to and does not, NotThin says why.
	Thin    bool
	NotThin error

	// initializes lists the packages that loading them initializes.
	initializes []string
	// name and archive are the cell's, for linking it again.
	name    string
	archive []byte
}

// A CompileError is the compiler's own refusal of a cell.
type CompileError struct{ Output string }

func (e CompileError) Error() string { return e.Output }

// Link makes the plugins that run a unit: those that load the packages which
// are new to the worker, and then the cell's own.
func (b *Builder) Link(ctx context.Context, unit Unit) (Plugins, error) {
	var plugins Plugins
	if unit.Source == "" && len(unit.Imports) == 0 {
		return plugins, nil
	}
	if err := errors.Join(os.RemoveAll(b.scratch()), os.Mkdir(b.scratch(), 0o777)); err != nil {
		return plugins, err
	}
	if err := b.linkImports(ctx, &plugins, unit.Imports); err != nil || unit.Source == "" {
		return plugins, err
	}

	var err error
	plugins.name = b.nextPlugin()
	if plugins.archive, err = b.compileCell(ctx, plugins.name, unit); err != nil {
		return plugins, err
	}
	if b.setup.Linking == wire.LinkThin {
		var path string
		if path, plugins.NotThin = b.linkThin(ctx, plugins.name, plugins.archive); plugins.NotThin == nil {
			plugins.Thin = true
			return b.withCell(plugins, path), nil
		}
	}
	return b.LinkWhole(ctx, plugins)
}

// LinkWhole links the cell of the plugins with a copy of all the code that it
// reaches. If they have a thin plugin for it, the new one takes its place.
func (b *Builder) LinkWhole(ctx context.Context, plugins Plugins) (Plugins, error) {
	if plugins.Thin {
		plugins.Thin, plugins.Paths = false, plugins.Paths[:len(plugins.Paths)-1]
	}
	path, err := b.link(ctx, plugins.name, plugins.archive)
	if err != nil {
		return plugins, err
	}
	return b.withCell(plugins, path), nil
}

func (b *Builder) withCell(plugins Plugins, path string) Plugins {
	if b.setup.Linking != wire.LinkPlain {
		_ = editELF(path, ".gopclntab", restoreFunctionNames) // elsewhere than on Linux they keep their marks
	}
	plugins.Paths = append(plugins.Paths, path)
	return plugins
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

func (b *Builder) writeImportConfig() error {
	var config strings.Builder
	for path, p := range b.listed {
		if p.Export != "" {
			fmt.Fprintf(&config, "packagefile %s=%s\n", path, p.Export)
		}
	}
	return b.writeScratch("importcfg", []byte(config.String()))
}

func (b *Builder) nextPlugin() string {
	b.plugins++
	return fmt.Sprintf("cell%d", b.plugins)
}

// hashVariable is the Go name of the variable in [standInHash].
const hashVariable = cell.Mark + "hash"

// compileCell compiles every cell as the same package, main. The dynamic loader
// binds equal symbols to the first that it loaded, so cells share variables
// and type descriptors.
//
// The linker looks for a plugin's initializers under the plugin's own name and
// here finds none, which leaves out those of all its dependencies: they have
// run already. The plain way adds a package of that name, which has them.
func (b *Builder) compileCell(ctx context.Context, name string, unit Unit) ([]byte, error) {
	entryType := cell.Mark + cell.Mark + name
	entry := fmt.Sprintf("\n//line entry:1\ntype %[1]s struct{ _ byte }\nfunc (*%[1]s) Run() { %[2]s() }\n", entryType, unit.Run)
	if b.setup.Linking == wire.LinkPlain {
		archive, err := b.compile(ctx, "main", unit.Source)
		if err != nil {
			return nil, err
		}
		front, err := b.compile(ctx, name, fmt.Sprintf("%simport _ \"unsafe\"\n//go:linkname %[2]s main.%[2]s\nfunc %[2]s()%[3]svar %[4]s %[5]s\n",
			importing(unit.Imports), unit.Run, entry, cell.Entry, entryType))
		if err != nil {
			return nil, err
		}
		return joinArchives(front, archive), nil
	}

	source := unit.Source + fmt.Sprintf("%s//go:linkname %[2]s %[3]s.%[2]s\nvar %[2]s %[4]s\n", entry, cell.Entry, name, entryType)
	var flags []string
	if b.setup.Linking == wire.LinkThin {
		source, flags = source+standInHash, []string{"-linkshared"}
	}
	archive, err := b.compile(ctx, "main", source, flags...)
	restoreTypeNames(archive)
	return archive, err
}

func (b *Builder) compile(ctx context.Context, packagePath, source string, flags ...string) ([]byte, error) {
	if err := errors.Join(b.writeImportConfig(), b.writeScratch("cell.go", []byte(source))); err != nil {
		return nil, err
	}
	out, err := b.tool(ctx, "compile", append(flags, "-p", packagePath, "-dynlink", "-complete", "-dwarf=false", "-nolocalimports",
		"-trimpath", b.scratch(), "-importcfg", "importcfg", "-pack", "-o", "cell.a", "cell.go")...)
	if err != nil && out != "" {
		return nil, CompileError{out}
	} else if err != nil {
		return nil, err
	}
	return os.ReadFile(b.scratchFile("cell.a"))
}

// link makes a plugin of a main package and all that it reaches.
func (b *Builder) link(ctx context.Context, name string, archive []byte, flags ...string) (string, error) {
	if err := b.writeScratch("cell.a", archive); err != nil {
		return "", err
	}
	linker := b.setup.CC
	if b.setup.Linking != wire.LinkPlain {
		linker = quoteWord(b.setup.Linker)
	}
	out, err := b.tool(ctx, "link", append(flags, "-buildmode=plugin", "-pluginpath", name, "-importcfg", "importcfg",
		"-w", "-s", "-extld", linker, "-tmpdir", ".", "-o", name+".so", "cell.a")...)
	if err != nil {
		return "", fmt.Errorf("linking the cell: %w\n%s", err, out)
	}
	return b.scratchFile(name + ".so"), nil
}

// quoteWord quotes as Go's tools expect, which know no escapes.
func quoteWord(word string) string {
	if strings.Contains(word, "'") {
		return `"` + word + `"`
	}
	return "'" + word + "'"
}

func (b *Builder) tool(ctx context.Context, name string, args ...string) (string, error) {
	return b.command(ctx, filepath.Join(b.setup.ToolDir, name), args...)
}

func (b *Builder) command(ctx context.Context, program string, args ...string) (string, error) {
	cmd := Command(ctx, b.scratch(), program, args...)
	// Go's tools end within moments, so collecting garbage is wasted until memory is short.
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
