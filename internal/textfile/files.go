package textfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/termhood/termhood/internal/fault"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// A File is a file on disk or in an archive.
type File struct {
	// Name names the file in messages.
	Name string
	// Path is its slash-separated place within what the user named, or its
	// base name. It does not depend on where that lies.
	Path string
	// Size is its size as stored.
	Size int64
	// Member says that it was found in a folder or archive, not named itself.
	Member bool

	open func() (io.ReadCloser, error)
}

// Ext returns the file's extension in lower case, passing over ".gz".
func (f File) Ext() string { return extension(f.Path) }

func extension(name string) string {
	return path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
}

// Stem returns the file's Path without its extension.
func (f File) Stem() string {
	stem := f.Path
	if strings.EqualFold(path.Ext(stem), ".gz") {
		stem = stem[:len(stem)-len(".gz")]
	}
	if ext := path.Ext(stem); strings.Trim(ext, ".0123456789") != "" {
		stem = strings.TrimSuffix(stem, ext)
	}
	return Clean(stem)
}

// A Set is the files under some paths, in the order of their names, with
// archives replaced by their members. Hidden files are left out.
type Set struct {
	Files   []File
	closers []io.Closer
}

// Close releases the archives that the files are read from.
func (s *Set) Close() {
	for _, c := range s.closers {
		_ = c.Close() // they were only read
	}
}

// Open lists the files under each path: a file, a folder, an archive or [Stdin].
func Open(ctx context.Context, paths ...string) (*Set, error) {
	s := &Set{}
	for _, p := range paths {
		files, err := Stored(ctx, p)
		if err == nil {
			err = s.addAll(ctx, files, 0)
		}
		if err != nil {
			s.Close()
			return nil, err
		}
	}
	return s, nil
}

// OpenOne opens as text the single file that path is or holds.
func OpenOne(ctx context.Context, path string, opts Options) (*Text, error) {
	s, err := Open(ctx, path)
	if err != nil {
		return nil, err
	}
	files := slices.DeleteFunc(s.Files, File.IsNotice)
	if len(files) != 1 {
		s.Close()
		return nil, fault.Inputf("%s: holds %d files where one is wanted; name the file itself", path, len(files))
	}
	t, err := files[0].Text(ctx, opts)
	if err != nil {
		s.Close()
		return nil, err
	}
	s.closers = append(s.closers, t.Closer)
	t.Closer = closeFunc(s.Close)
	return t, nil
}

type closeFunc func()

func (f closeFunc) Close() error { f(); return nil }

// Stored lists the files under a path as they are stored, with archives closed.
func Stored(ctx context.Context, name string) ([]File, error) {
	if name == Stdin {
		return piped(ctx, "stdin", func() (io.ReadCloser, error) { return io.NopCloser(os.Stdin), nil })
	}
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, cannotRead(name, err)
	case info.IsDir():
		return walk(ctx, name, "", []fs.FileInfo{info})
	case !info.Mode().IsRegular():
		return piped(ctx, name, onDisk(name, "", info).open)
	}
	return []File{onDisk(name, filepath.Base(name), info)}, nil
}

func cannotRead(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fault.Inputf("%s: %w", name, err)
}

func onDisk(name, relative string, info fs.FileInfo) File {
	return File{Name: name, Path: relative, Size: info.Size(), open: func() (io.ReadCloser, error) {
		f, err := os.Open(name)
		if err != nil {
			return nil, cannotRead(name, err)
		}
		return f, nil
	}}
}

// walk lists a folder. It follows links, except back to a folder above.
func walk(ctx context.Context, folder, relative string, above []fs.FileInfo) ([]File, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, cannotRead(folder, err)
	}
	var files []File
	for _, entry := range entries {
		if hidden(entry.Name()) {
			continue
		}
		name, inner := filepath.Join(folder, entry.Name()), path.Join(relative, entry.Name())
		info, err := os.Stat(name)
		switch {
		case err != nil:
			return nil, cannotRead(name, err)
		case info.Mode().IsRegular():
			f := onDisk(name, inner, info)
			f.Member = true
			files = append(files, f)
		case info.IsDir() && !slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
			below, err := walk(ctx, name, inner, append(above, info))
			if err != nil {
				return nil, err
			}
			files = append(files, below...)
		}
	}
	return files, ctx.Err()
}

// hidden reports whether a path holds a part that file managers do not show.
func hidden(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		dotted := strings.HasPrefix(part, ".") && part != "." && part != ".."
		if dotted || strings.HasPrefix(part, "~$") || strings.HasSuffix(part, "~") ||
			slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, strings.ToLower(part)) {
			return true
		}
	}
	return false
}

// IsNotice reports whether the file is a folder's README or licence, or brat's configuration.
func (f File) IsNotice() bool {
	stem := strings.ToLower(path.Base(f.Stem()))
	return f.Member && (slices.Contains([]string{"readme", "license", "licence", "copying"}, stem) || f.Ext() == ".conf")
}

// isPacked reports whether the file is a document or a workbook in a binary format.
func (f File) isPacked() bool { return f.isWorkbook() || f.Ext() == ".pdf" || f.Ext() == ".docx" }

// Unreadable says what to do with a file whose extension shows that it is not
// text. For any other file it returns "".
func (f File) Unreadable() string {
	switch ext := f.Ext(); ext {
	case ".xls", ".ods", ".numbers":
		return "of workbooks only .xlsx is read; save it as that"
	case ".doc", ".odt", ".rtf", ".pages", ".epub", ".ppt", ".pptx":
		return "of word processors' files only .docx is read; save it as that, or as PDF"
	case ".7z", ".rar", ".xz", ".bz2", ".zst":
		return "only .gz, .zip, .tar and .tar.gz are unpacked; unpack it first"
	case ".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".svg", ".bin", ".parquet", ".npy", ".pkl", ".sqlite":
		return fmt.Sprintf("a %s file is not text", ext)
	}
	return ""
}

// pipes keeps what each pipe gave, since a pipe can be read only once and a
// corpus is read several times.
var pipes struct {
	sync.Mutex
	read map[string]File
}

func piped(ctx context.Context, name string, open func() (io.ReadCloser, error)) ([]File, error) {
	pipes.Lock()
	defer pipes.Unlock()
	if f, ok := pipes.read[name]; ok {
		return []File{f}, nil
	}
	r, err := open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	kept, size, err := spoolUntilDone(ctx, &limited{r, maxPiped, fault.Inputf("%s: more than the limit of %d GiB was piped in; name a file", name, maxPiped>>30)})
	if err != nil {
		return nil, err
	}
	if pipes.read == nil {
		pipes.read = map[string]File{}
	}
	pipes.read[name] = File{Name: name, Path: "stdin", Size: size, open: section(kept, 0, size)}
	return []File{pipes.read[name]}, nil
}

// spoolUntilDone is spool for a reader that may block for ever, as a terminal does.
func spoolUntilDone(ctx context.Context, r io.Reader) (*os.File, int64, error) {
	var kept *os.File
	var size int64
	done := make(chan error, 1)
	go func() {
		done <- fault.Guard(func() (err error) { kept, size, err = spool(ctx, r); return err })()
	}()
	select {
	case err := <-done:
		return kept, size, err
	case <-ctx.Done():
		return nil, 0, ctx.Err()
	}
}
