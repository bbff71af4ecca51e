package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
)

// A thin plugin holds only a cell's own code. Go's linker is told that every
// other package is in one shared library, and is given a stand-in for it that
// lists just the symbols which the cell uses. The dynamic loader then binds
// those to the code that the worker has loaded, or else refuses the plugin
// before any of it runs, and the cell is linked whole.
//
// The names of all symbols are those of a whole link, so the two kinds of plugin can be mixed.

// standInFile is the name of the stand-in library.
const standInFile = "libloaded.so"

// standInHash is Go code that a thin cell must hold. The runtime compares this
// variable with the stand-in's hash, which is empty too.
const standInHash = "//go:linkname " + hashVariable + " go:link.abihash." + standInFile + "\nvar " + hashVariable + " string\n"

// addModule is the function by which a plugin makes itself known to the runtime.
var addModule = symbol{"runtime.addmoduledata", abiZero}

// The linker insists that a plugin defines addModule itself. A thin one does so by this assembly,
// which jumps to the loaded function under an alias. The alias is as long as the real name, which then overwrites it.
const (
	addModuleAlias    = "runtime.addmoduleDATA"
	addModuleAssembly = `
TEXT termhood·first(SB), 4|512, $0-0 // NOSPLIT|NOFRAME
	RET
TEXT runtime·addmoduledata(SB), 4|512, $0-0
	JMP runtime·addmoduleDATA(SB)
`
	// firstFunction stands before the cell's own, since the runtime knows no name for a module's first function.
	firstFunction = "termhood.first"
)

// withAddModule returns an archive with the assembled addModule as one more member, before the compiler's.
func (b *Builder) withAddModule(ctx context.Context, archive []byte) ([]byte, error) {
	if b.addModule == nil {
		if err := b.writeScratch("add.s", []byte(addModuleAssembly)); err != nil {
			return nil, err
		}
		if out, err := b.tool(ctx, "asm", "-p", "main", "-dynlink", "-o", "add.o", "add.s"); err != nil {
			return nil, fmt.Errorf("%w\n%s", err, out)
		}
		object, err := os.ReadFile(b.scratchFile("add.o"))
		if err != nil {
			return nil, err
		}
		header := fmt.Appendf(nil, "%-*s%-10d`\n", memberSizeAt, "add.o", len(object))
		b.addModule = slices.Concat(header, object, make([]byte, len(object)%2))
	}
	var last int
	for last = range members(archive) {
	}
	return slices.Insert(archive, last, b.addModule...), nil
}

// linkerWants lists what the linker itself looks for in package runtime.
var linkerWants = []symbol{
	{"runtime.lastmoduledatap", abiZero}, {"type:runtime.moduledata", abiZero},
	{"runtime.mapinitnoop", abiInternal}, {"runtime.unreachableMethod", abiInternal},
}

// linkThin links a compiled cell as a thin plugin.
func (b *Builder) linkThin(ctx context.Context, name string, archive []byte) (string, error) {
	var packages []string
	var wanted []symbol
	archive, err := editObject(archive, func(o *object) (err error) {
		if err := b.referByName(o); err != nil {
			return err
		}
		for i := range o.count(blockWanted) {
			wanted = append(wanted, o.definition(blockWanted, i).symbol)
		}
		// The linker adds addModule after it has dropped what nothing refers to.
		for position, d := range o.shared() {
			if d.name == name+"."+cell.Entry {
				o.keepAlive(position, []symbol{{addModuleAlias, abiZero}, {firstFunction, abiZero}})
				break
			}
		}
		packages, err = b.importRuntime(o)
		return err
	})
	if err == nil {
		archive, err = b.withAddModule(ctx, archive)
	}
	if err != nil {
		return "", err
	}
	library, err := b.standIn(append(wanted, linkerWants...))
	if err != nil {
		return "", err
	}
	var config []byte
	for _, path := range packages {
		config = fmt.Appendf(config, "packageshlib %s=%s\n", path, b.scratchFile(standInFile))
	}
	if err := errors.Join(b.writeScratch("cell.a", archive), b.writeScratch(standInFile, library), b.writeScratch("thincfg", config)); err != nil {
		return "", err
	}

	// Go's linker only writes go.o: its own call of the C compiler would tie the plugin to the stand-in.
	if out, err := b.tool(ctx, "link", "-buildmode=plugin", "-linkshared", "-pluginpath", name, "-importcfg", "thincfg",
		"-w", "-s", "-extld", "true", "-tmpdir", ".", "-o", name+".so", "cell.a"); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	if err := editELF(b.scratchFile("go.o"), ".strtab", dropABISuffixes); err != nil {
		return "", err
	}
	if out, err := b.command(ctx, b.setup.Linker, "-shared", "-nostdlib", "-fno-lto", "-s", "-Wl,-z,now,-z,relro,-z,nodelete", "-o", name+".so", "go.o"); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return b.scratchFile(name + ".so"), nil
}

// referByName replaces the numbers by which an object refers to other
// packages' symbols, which mean nothing to a linker that does not read those packages.
func (b *Builder) referByName(o *object) error {
	named := map[string][]byte{}
	for _, reference := range o.references() {
		number := int(le.Uint32(reference))
		if number == 0 || number >= inIndexed {
			continue
		}
		if named[string(reference)] == nil {
			owner, err := b.archive(unescapePath(o.text(o.blocks[blockPackages][number*stringSize:])))
			if err != nil {
				return err
			}
			named[string(reference)] = o.want(owner.objects[0].definition(blockIndexed, int(le.Uint32(reference[4:]))).symbol)
		}
		copy(reference, named[string(reference)])
	}
	// The list of packages starts with an unused entry.
	o.blocks[blockPackages], o.blocks[blockWantedFlags], o.blocks[blockWantedNames] = o.blocks[blockPackages][:stringSize], nil, nil
	return nil
}

// importRuntime adds to an object's imports those that the linker takes for
// granted, and returns them all. The worker checks the fingerprint of each.
func (b *Builder) importRuntime(o *object) (paths []string, err error) {
	for _, path := range []string{"runtime", "runtime/cgo"} {
		a, err := b.archive(path)
		if err != nil {
			return nil, err
		}
		o.blocks[blockImports] = slices.Concat(o.blocks[blockImports], o.addText(path), a.objects[0].fingerprint())
	}
	for record := range slices.Chunk(o.blocks[blockImports], importSize) {
		paths = append(paths, o.text(record))
	}
	return paths, nil
}

// internalSuffix tells Go's linker that a shared library's function takes its arguments in registers.
const internalSuffix = ".abiinternal"

// dropABISuffixes gives functions the names that they have in the worker and its plugins.
func dropABISuffixes(names []byte) {
	copy(names, bytes.ReplaceAll(names, []byte(internalSuffix+"\x00"), make([]byte, len(internalSuffix)+1)))
	copy(names, bytes.ReplaceAll(names, []byte(addModuleAlias), []byte(addModule.name)))
}

// standIn returns a shared library that declares the symbols, and holds no code.
func (b *Builder) standIn(symbols []symbol) ([]byte, error) {
	library := newLibrary()
	library.addFunction(addModuleAlias + ".abi0")
	for _, s := range symbols {
		switch isType := strings.HasPrefix(s.name, "type:"); {
		case s.abi == abiInternal && isType:
			library.addFunction(s.name)
		case s.abi == abiInternal:
			library.addFunction(s.name + internalSuffix)
		case b.isAssembly(s.name): // Its plain name is its wrapper's, which takes its arguments elsewhere.
			library.addFunction(s.name + ".abi0")
		case isType && !strings.HasPrefix(s.name, "type:."):
			descriptor, pointers, err := b.typeLayout(s.name)
			if err != nil {
				return nil, err
			}
			library.addType(s.name, descriptor, pointers)
		default:
			library.addData(s.name, nil)
		}
	}
	return library.bytes()
}

// isAssembly reports whether a symbol of abiZero is a function, and not data. The
// package that declares such a function also holds a wrapper of the same name for it.
func (b *Builder) isAssembly(name string) bool {
	folder := strings.LastIndexByte(name, '/') + 1
	base, _, _ := strings.Cut(name[folder:], ".")
	return slices.ContainsFunc([]string{"runtime", unescapePath(name[:folder] + base)}, func(path string) bool {
		owner, err := b.archive(path)
		if err != nil { // The name is the linker's own, and no package's.
			return false
		}
		_, hasWrapper := owner.find(symbol{name, abiInternal})
		return hasWrapper
	})
}

// typeLayout returns the descriptor of another package's type, and its bitmap
// of the words that are pointers. From them the linker tells the collector
// where the cell's variables hold pointers.
func (b *Builder) typeLayout(name string) (descriptor, pointers []byte, err error) {
	// The built-in types and unsafe.Pointer are the runtime's.
	path, plain := "runtime", strings.TrimLeft(strings.TrimPrefix(name, "type:"), "*")
	if dot := strings.LastIndexByte(plain, '.'); dot >= 0 && plain[:dot] != "unsafe" {
		path = unescapePath(plain[:dot])
	}
	owner, err := b.archive(path)
	if err != nil {
		return nil, nil, err
	}
	if position, ok := owner.find(symbol{name, abiZero}); ok {
		descriptor = owner.objects[0].data(position)
		if pointers, ok = owner.objects[0].pointedAt(position, bitmapAt); ok {
			return descriptor, pointers, nil
		}
	}
	return nil, nil, fmt.Errorf("package %s does not describe %s", path, name)
}

func (b *Builder) scratchFile(name string) string { return filepath.Join(b.scratch(), name) }

func (b *Builder) writeScratch(name string, content []byte) error {
	return os.WriteFile(b.scratchFile(name), content, 0o666)
}
