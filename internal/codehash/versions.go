package codehash

import (
	"runtime/debug"
	"strings"
	"sync"
	"unicode"
)

// A module is another module whose version can change a result.
type module struct{ path, version string }

// pinned repeats go.mod, which a package below the top folder cannot embed and
// which a cell's build information does not reflect. A test keeps the two equal.
var pinned = []module{
	{"github.com/jdkato/prose/v3", "v3.3.1"},
	{"github.com/klippa-app/go-pdfium", "v1.21.5"},
	{"github.com/xuri/excelize/v2", "v2.11.1"},
	{"golang.org/x/net", "v0.65.0"},
	{"golang.org/x/text", "v0.45.0"},
	{"gonum.org/v1/gonum", "v0.17.0"},
}

// linked is pinned, but for the versions that an importing module has raised.
var linked = sync.OnceValue(func() []module {
	modules := append([]module{{"unicode", unicode.Version}}, pinned...)
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range info.Deps {
			for i, m := range modules {
				if m.path == dep.Path {
					modules[i].version = dep.Version
				}
			}
		}
	}
	return modules
})

// version stands for the code of a package outside this module.
func version(importPath string) string {
	for _, m := range linked() {
		if strings.HasPrefix(importPath+"/", m.path+"/") {
			return m.version
		}
	}
	return ""
}

// Release returns this module's version as the Go toolchain recorded it, which
// is "(devel)" for a build that it knows no version or commit of.
func Release() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == Module && m.Version != "" {
				return m.Version
			}
		}
	}
	return "(devel)"
}
