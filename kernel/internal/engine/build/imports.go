package build

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// This file makes the plugins that bring imported packages into the worker.
// Such a plugin runs their initializers. Where cells are thin, it also holds
// every one of their symbols, since any may be what a later cell uses.

// linkImports adds to plugins those that load what the worker lacks of the imports.
func (b *Builder) linkImports(ctx context.Context, plugins *Plugins, imports []string) error {
	if err := b.Need(ctx, imports...); err != nil {
		return err
	}
	// The worker's own packages come first, as it has only the parts of them that it uses itself.
	if b.setup.Linking == wire.LinkThin {
		path, err := b.keptImports(ctx, []string{WorkerPath}, nil)
		if err != nil {
			return err
		}
		plugins.Paths = append(plugins.Paths, path)
	}
	unloaded := func(paths []string) []string {
		return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return b.loaded[path] || slices.Contains(plugins.initializes, path) })
	}
	load := func(paths []string, link func(context.Context, []string, map[string]bool) (string, error), present map[string]bool) error {
		paths = b.withSharpPlots(ctx, paths)
		plugins.initializes = append(plugins.initializes, b.withDependencies(paths)...)
		if i := slices.IndexFunc(plugins.initializes, func(path string) bool { return b.halfLoaded[path] }); i >= 0 {
			return fmt.Errorf("loading %s ended in a panic before: run %%reset to try again", plugins.initializes[i])
		}
		path, err := link(ctx, paths, present)
		plugins.Paths = append(plugins.Paths, path)
		return err
	}

	if slices.ContainsFunc(unloaded(imports), b.startsBundle) && b.Need(ctx, b.setup.Bundle...) == nil {
		if err := load(b.setup.Bundle, b.keptImports, b.builtIn); err != nil {
			return err
		}
	}
	if rest := unloaded(imports); len(rest) > 0 {
		return load(rest, b.passingImports, b.loaded)
	}
	return nil
}

// Prefetch lists the bundle's packages and reads their types, which the first completion would otherwise wait for.
func (b *Builder) Prefetch(ctx context.Context) error {
	err := b.Need(ctx, append(slices.Clip(b.setup.Bundle), sharpPlotPath)...)
	for _, path := range b.setup.Bundle {
		if err == nil {
			_, err = b.Import(path)
		}
	}
	return err
}

// startsBundle reports whether a package is worth loading the whole bundle for:
// it is one of the bundle, and brings in other modules, which take long to link.
func (b *Builder) startsBundle(path string) bool {
	return slices.Contains(b.setup.Bundle, path) && slices.ContainsFunc(b.listed[path].Deps, func(dependency string) bool {
		return !b.listed[dependency].Standard && !strings.HasPrefix(dependency, Module+"/")
	})
}

// withSharpPlots adds the package that draws plots at twice their size, if the
// others include gonum/plot. With a version for which it does not build, pictures are coarser.
func (b *Builder) withSharpPlots(ctx context.Context, paths []string) []string {
	if slices.Contains(b.withDependencies(paths), plotPath) && b.Need(ctx, sharpPlotPath) == nil {
		return append(slices.Clip(paths), sharpPlotPath)
	}
	return paths
}

// withDependencies returns the packages and all that they import, in order.
func (b *Builder) withDependencies(paths []string) []string {
	all := slices.Clone(paths)
	for _, path := range paths {
		if p := b.listed[path]; p != nil {
			all = append(all, p.Deps...)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// passingImports links a plugin for this worker alone. The packages in present are whole in the worker already.
func (b *Builder) passingImports(ctx context.Context, paths []string, present map[string]bool) (string, error) {
	return b.importsPlugin(ctx, b.nextPlugin(), paths, present)
}

// keptImports is like passingImports for packages that most kernels load. It keeps the plugin for them all.
func (b *Builder) keptImports(ctx context.Context, paths []string, present map[string]bool) (string, error) {
	hash := sha256.New()
	for _, path := range b.withDependencies(paths) {
		fmt.Fprintln(hash, path, filepath.Base(b.listed[path].Export))
	}
	name := fmt.Sprintf("imports%.8x", hash.Sum(nil))
	kept := filepath.Join(b.setup.Kept, name+".so")
	if _, err := os.Stat(kept); err == nil {
		return kept, nil
	}
	linked, err := b.importsPlugin(ctx, name, paths, present)
	if err != nil {
		return "", err
	}
	// A file that another kernel has put there meanwhile is as good, and may be open.
	if err := os.Link(linked, kept); err != nil && !errors.Is(err, os.ErrExist) {
		return kept, os.Rename(linked, kept)
	}
	return kept, nil
}

func (b *Builder) importsPlugin(ctx context.Context, name string, paths []string, present map[string]bool) (string, error) {
	if shown := slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return p == sharpPlotPath || p == WorkerPath }); len(shown) > 0 {
		b.Status("Loading " + strings.Join(shown, ", "))
	}
	archive, err := b.compile(ctx, name, importing(paths))
	if err != nil {
		return "", err
	}
	if b.setup.Linking == wire.LinkThin {
		absent := slices.DeleteFunc(b.withDependencies(paths), func(path string) bool { return present[path] })
		// A package may hold unused code that cannot be linked. Cells that need more of it are then linked whole.
		if complete, err := b.keepingAll(archive, name, absent); err == nil {
			if path, err := b.link(ctx, name, complete, "-checklinkname=0"); err == nil || ctx.Err() != nil {
				return path, err
			}
		}
	}
	return b.link(ctx, name, archive)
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

// keepingAll edits the main package of a plugin, so that the linker drops no symbol of the given packages.
func (b *Builder) keepingAll(main []byte, name string, paths []string) ([]byte, error) {
	var symbols []symbol
	for _, path := range paths {
		if b.listed[path].Export == "" {
			continue
		}
		a, err := b.archive(path)
		if err != nil {
			return nil, err
		}
		for _, o := range a.objects {
			for _, d := range o.shared() {
				if d.mayBeWanted() {
					symbols = append(symbols, d.symbol)
				}
			}
		}
	}
	return editObject(main, func(o *object) error {
		for position, d := range o.shared() {
			if d.name == name+"..inittask" { // where the linker starts its search
				o.keepAlive(position, symbols)
				return nil
			}
		}
		return errFormat
	})
}

// mayBeWanted reports whether a thin cell could refer to a symbol, and the linker must be told to keep it.
func (d definition) mayBeWanted() bool {
	switch {
	case d.local, strings.HasPrefix(d.name, "go:"): // a cell makes its own copy of these
		return false
	case d.name == addModule.name: // the linker adds it, even if it is there already
		return false
	}
	return d.size > 0 || d.abi == abiZero // a function of no size was never compiled
}

// An archive is a compiled package.
type archive struct {
	objects []*object
	// positions indexes the symbols of the first object, once one has been looked for.
	positions map[symbol]int
}

// archive returns a listed package's compiled code. It is mapped and not read, as little of it is ever looked at.
func (b *Builder) archive(path string) (*archive, error) {
	p := b.listed[path]
	if p == nil {
		return nil, fmt.Errorf("package %s is not built", path)
	}
	if a := b.archives[p.Export]; a != nil {
		return a, nil
	}
	file, err := os.Open(p.Export)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	content, err := syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE)
	if err != nil {
		return nil, err
	}
	objects, err := readObjects(content)
	if err != nil {
		return nil, errors.Join(err, syscall.Munmap(content))
	}
	b.archives[p.Export] = &archive{objects: objects}
	return b.archives[p.Export], nil
}

func (a *archive) find(s symbol) (position int, found bool) {
	if a.positions == nil {
		a.positions = map[symbol]int{}
		for position, d := range a.objects[0].shared() {
			a.positions[d.symbol] = position
		}
	}
	position, found = a.positions[s]
	return position, found
}

// unescapePath returns the import path that begins a symbol's name, where "yaml.v3" is written "yaml%2ev3".
func unescapePath(prefix string) string {
	if path, err := url.PathUnescape(prefix); err == nil {
		return path
	}
	return prefix
}
