// Package outfile writes the files that users keep. Every writer goes through
// it, so that one rule holds for commands, specs and Go programs:
//
//   - An output is never an input of the same call, never something that the
//     call would read next time, and never another output.
//   - A file that people correct by hand is replaced only if termhood wrote it
//     and it has not changed since, unless the call is forced.
//   - Any other file is replaced, but only by a complete one.
package outfile

import (
	"bufio"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/termhood/termhood/internal/fault"
)

// A Call describes one call of a command, a spec or a Go function that writes files.
type Call struct {
	// Inputs are the paths of the files and folders that it reads, with "-" for standard input.
	Inputs []string
	// Editable says that people correct its outputs by hand. Files that end
	// in .ann or .a2 are always taken to be such.
	Editable bool
	// Force lets it replace editable files that have changed. It never lets it replace an input.
	Force bool
	// ForceName is how the user sets Force, such as "--force". It is empty if they cannot.
	ForceName string
}

// A batch holds the files of a call, written under temporary names, until the call ends.
type batch struct {
	Call
	files []pending
}

// A pending file is complete, and waits to take its place.
type pending struct {
	Replacement
	target, temporary string
	editable          bool
}

type batchKey struct{}

// Guard runs work, and holds back each file that it saves with [Save]. If work
// succeeds and every file passes the package's rule, they all take their places;
// otherwise none does. A Guard within another adds its inputs and files to the
// outer one. The files of one call must be saved by one goroutine at a time.
func Guard(ctx context.Context, call Call, work func(context.Context) error) error {
	if outer, ok := ctx.Value(batchKey{}).(*batch); ok {
		outer.Inputs = append(outer.Inputs, call.Inputs...)
		defer func(was bool) { outer.Editable = was }(outer.Editable)
		outer.Editable = outer.Editable || call.Editable
		return work(ctx)
	}
	b := &batch{Call: call}
	defer b.discard()
	if err := work(context.WithValue(ctx, batchKey{}, b)); err != nil {
		return err
	}
	return b.commit(ctx)
}

// Save writes a file for the [Guard] that ctx runs under, or else for a call of
// its own. It makes missing folders, and writes through a link. A pipe or a
// device holds nothing to lose, and is written at once.
func Save(ctx context.Context, path string, write func(io.Writer) error) error {
	b, ok := ctx.Value(batchKey{}).(*batch)
	if !ok {
		return Guard(ctx, Call{}, func(ctx context.Context) error { return Save(ctx, path, write) })
	}
	switch info, err := os.Stat(path); {
	case err == nil && info.IsDir(), strings.HasSuffix(path, "/"), path == "":
		return fault.Inputf("cannot write %s: that is a folder, and this format needs a file's name", path)
	case err == nil && !info.Mode().IsRegular():
		return Explain(path, stream(path, write))
	}
	return Explain(path, b.stage(path, write))
}

// Write is [Save] for a file that is a call's only output, and is made from no file.
func Write(path string, write func(io.Writer) error) error {
	return Save(context.Background(), path, write)
}

func stream(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(buffered(f, write), f.Close())
}

// stage writes a file under a hidden name. It makes no folder yet, since the call may still be refused.
func (b *batch) stage(path string, write func(io.Writer) error) error {
	target := resolve(path)
	f, err := renameio.NewPendingFile(target, renameio.WithTempDir(nearestFolder(target)),
		renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	sum := sha256.New()
	if err := errors.Join(buffered(io.MultiWriter(f, sum), write), f.Sync(), f.Close()); err != nil {
		_ = os.Remove(f.Name()) // The write's error is the one to report.
		return err
	}
	ending := strings.ToLower(filepath.Ext(target))
	b.files = append(b.files, pending{
		Replacement: Replacement{Path: path, New: digestOfSum(sum)},
		target:      target,
		temporary:   f.Name(),
		editable:    b.Editable || ending == ".ann" || ending == ".a2",
	})
	return nil
}

// commit checks the files, and then gives them their names.
func (b *batch) commit(ctx context.Context) error {
	var paths []string
	var editable []Replacement
	books := ledgers{}
	for _, f := range b.files {
		if paths = append(paths, f.Path); f.editable {
			f.Written = books.written(f.target)
			editable = append(editable, f.Replacement)
		}
	}
	if err := b.Check(ctx, paths...); err != nil {
		return err
	}
	if err := b.CheckEdits(editable); err != nil {
		return err
	}

	for len(b.files) > 0 {
		f := b.files[0]
		err := os.MkdirAll(filepath.Dir(f.target), 0o777)
		if err == nil {
			err = os.Rename(f.temporary, f.target)
		}
		if err != nil {
			return errors.Join(Explain(f.Path, err), books.save())
		}
		if b.files = b.files[1:]; f.editable {
			books.note(f.target, f.New)
		}
	}
	return books.save()
}

// discard removes the files that have not taken their places.
func (b *batch) discard() {
	for _, f := range b.files {
		_ = os.Remove(f.temporary) // At worst a hidden file is left.
	}
}

func buffered(f io.Writer, write func(io.Writer) error) error {
	w := bufio.NewWriterSize(f, 1<<16)
	if err := write(w); err != nil {
		return err
	}
	return w.Flush()
}

// Explain words a failure to write path without the name of any temporary file.
func Explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
