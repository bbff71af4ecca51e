package usercode

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/store"
)

// A File is one of the files under a spec's key "code".
type File struct {
	Path string
	Data []byte
}

// IsGo reports whether the file is Go source. Any other is data that the code reads or embeds.
func (f File) IsGo() bool { return filepath.Ext(f.Path) == ".go" }

// Files are the files of one package of a user's code.
type Files []File

// Read reads the files at some paths.
func Read(paths []string) (Files, error) {
	var files Files
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, fault.Inputf("%w", err)
		}
		if slices.ContainsFunc(files, func(f File) bool { return filepath.Base(f.Path) == filepath.Base(path) }) {
			return nil, fault.Inputf("two of the files are called %s, and they must fit into one package", filepath.Base(path))
		}
		files = append(files, File{path, data})
	}
	if !slices.ContainsFunc(files, File.IsGo) {
		return nil, fault.Inputf("code at the top of a spec lists Go files; a script belongs under the key code of its command")
	}
	return files, nil
}

// Digest hashes the files' names and content, but not the folder that they are in.
func (files Files) Digest() string {
	var parts []string
	for _, f := range files {
		parts = append(parts, filepath.Base(f.Path), string(f.Data))
	}
	return store.NewRecipe(parts...).String()
}

// linkerFlags returns the flags that tell a program that it was built from these
// files and from the source of termhood that has the given hash.
func (files Files) linkerFlags(source string) string {
	return fmt.Sprintf("-X %[1]s.compiledFiles=%[2]s -X %[1]s.compiledSource=%[3]s", reflect.TypeFor[File]().PkgPath(), files.Digest(), source)
}

// Require returns nil if the files are compiled into this program and all their
// definitions were accepted. If they are not compiled in, it returns a [*NotCompiled].
func (files Files) Require() error {
	if files.Digest() != compiledFiles {
		return fault.Inputf("%w", &NotCompiled{files})
	}
	definitions.Lock()
	defer definitions.Unlock()
	definitions.started = true
	return definitions.refused
}

// NotCompiled is the error of a spec whose Go files this program lacks. The termhood
// command answers it by building a program that has them, and running that instead.
type NotCompiled struct{ Files Files }

func (*NotCompiled) Error() string {
	return `only the termhood command compiles a spec's Go files; to use this program's own definitions in their place, add "code=[]" to Options.Set`
}
