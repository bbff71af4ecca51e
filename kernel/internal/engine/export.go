package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// export writes the program, and beside it a go.mod if it needs one or has a
// folder to itself. It replaces only files that it wrote.
func export(ctx context.Context, in invocation) error {
	reply, err := in.checker.ask(ctx, wire.Request{Kind: wire.RequestExport})
	if err != nil {
		return err
	}
	dir, name := in.path(cmp.Or(in.args, "exported")), "main.go"
	ownFolder := filepath.Ext(dir) != ".go"
	if !ownFolder {
		dir, name = filepath.Split(dir)
	}
	heading, _, _ := strings.Cut(reply.Text, "\n")
	if !replaceable(filepath.Join(dir, name), heading) {
		return fmt.Errorf("%s was not written by %%export, and is left as it is", filepath.Join(dir, name))
	}
	files := map[string]string{}
	if (ownFolder || reply.NeedsModule) && replaceable(filepath.Join(dir, "go.mod"), "module "+sessionModule) {
		if files, err = in.moduleFiles(reply.NeedsModule); err != nil {
			return err
		}
	}
	files[name] = reply.Text
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, text := range files {
		err := outfile.Write(filepath.Join(dir, name), func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		})
		if err != nil {
			return err
		}
	}
	in.out.print("Wrote " + filepath.Join(dir, name) + "\n")
	return nil
}

// replaceable reports whether a file is absent, empty, or starts with heading.
func replaceable(path, heading string) bool {
	old, err := os.ReadFile(path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && (len(old) == 0 || strings.HasPrefix(string(old), heading))
}

// moduleFiles returns the files of a module, with the session's requirements or with none.
func (b *backend) moduleFiles(withRequirements bool) (map[string]string, error) {
	if !withRequirements {
		return map[string]string{"go.mod": fmt.Sprintf("module %s\n\ngo %s\n", sessionModule, b.tools.language())}, nil
	}
	goMod, modErr := os.ReadFile(filepath.Join(b.dir, "go.mod"))
	goSum, sumErr := os.ReadFile(filepath.Join(b.dir, "go.sum"))
	return map[string]string{"go.mod": string(goMod), "go.sum": string(goSum)}, errors.Join(modErr, sumErr)
}
