package engine

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/kernel/internal/engine/build"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// export writes the program, and beside it a go.mod if it needs one or has a
// folder to itself. It replaces only files that it wrote.
func export(ctx context.Context, in invocation) error {
	reply, err := in.askForFile(ctx, wire.RequestExport)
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
		if reply.NeedsModule {
			if files["go.mod"], err = in.withOwnSource(files["go.mod"], dir); err != nil {
				return err
			}
		}
	}
	files[name] = reply.Text
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, text := range files {
		if err := writeText(filepath.Join(dir, name), text); err != nil {
			return err
		}
	}
	in.out.print("Wrote " + filepath.Join(dir, name) + "\n")
	return nil
}

func writeText(path, text string) error {
	return outfile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// askForFile asks the checker to write out the notebook as it stands, with what has run of the present cell.
func (in invocation) askForFile(ctx context.Context, kind wire.RequestKind) (wire.Reply, error) {
	then := in.ledger
	then.cells = slices.DeleteFunc(slices.Clone(then.cells), func(r *record) bool { return r.ID != "" && r.ID == in.cell.ID && len(in.cell.parts) > 0 })
	if stale, _ := then.stale(); len(stale) > 0 {
		return wire.Reply{}, fmt.Errorf("%s is out of date, so no program would do what the notebook shows: run %%refresh first", stale[0])
	}
	return in.checker.ask(ctx, wire.Request{Kind: kind, Args: append(then.program(), in.cell.parts...)})
}

// withOwnSource puts a copy of termhood's source into dir, and returns a go.mod that uses it. The kernel's own copy does not last.
func (b *backend) withOwnSource(goMod, dir string) (string, error) {
	name := "termhood-" + filepath.Base(b.source)
	file, err := modfile.Parse("go.mod", []byte(goMod), nil)
	if err == nil {
		err = errors.Join(os.MkdirAll(dir, 0o777), file.AddReplace(build.Module, "", "./"+name, ""))
	}
	if err == nil {
		err = makeOnce(filepath.Join(dir, name), func(copied string) error { return os.CopyFS(copied, os.DirFS(b.source)) })
	}
	if err != nil {
		return "", err
	}
	text, err := file.Format()
	return string(text), err
}

// save writes the notebook's own methods as a file for a spec's key code. It replaces a file only if nobody has edited it since.
func save(ctx context.Context, in invocation) error {
	path := in.path(in.args)
	if filepath.Ext(path) != ".go" {
		return wire.Fail("usage", "%save FILE.go")
	}
	reply, err := in.askForFile(ctx, wire.RequestSave)
	if err != nil {
		return err
	}
	_, code, _ := strings.Cut(reply.Text, "\n")
	heading := func(code string) string {
		return fmt.Sprintf("// This file was saved from a notebook by termhood (%.4x).\n", sha256.Sum256([]byte(code)))
	}
	old, _ := os.ReadFile(path) // The next line looks at the error.
	if _, oldCode, _ := strings.Cut(string(old), "\n"); !replaceable(path, heading(oldCode)) {
		return fmt.Errorf("%s was edited, or was not written by %%save, and is left as it is", path)
	}
	if err := writeText(path, heading(code)+code); err != nil {
		return err
	}
	in.out.print("Wrote " + unquoted(in.args) + "\n")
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
