package textfile

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
)

// An archive may unpack to maxRatio times its size, or to minUnpacked if that
// is more. Text packs about four to one.
const (
	maxRatio    = 100
	minUnpacked = 256 << 20
	maxNesting  = 3
	maxPiped    = 16 << 30
)

func (f File) maxUnpacked() int64 { return max(minUnpacked, maxRatio*f.Size) }

func (f File) tooLarge() error {
	return fault.Inputf("%s: unpacks to more than the limit of %d MiB for an archive of its size; if that is right, unpack it first",
		f.Name, f.maxUnpacked()>>20)
}

// Raw returns the file's bytes as they are stored.
func (f File) Raw() (io.ReadCloser, error) { return f.open() }

// Open returns the file's bytes, unpacked if gzip packed them.
func (f File) Open() (io.ReadCloser, error) {
	raw, err := f.open()
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewReader(raw)
	if !isGzip(buffered) {
		return readCloser{buffered, raw}, nil
	}
	unpacked, err := gzip.NewReader(buffered)
	if err != nil {
		return nil, errors.Join(damaged(f.Name, err), raw.Close())
	}
	return readCloser{&limited{unpacking{unpacked, f.Name}, f.maxUnpacked(), f.tooLarge()}, raw}, nil
}

func isGzip(r *bufio.Reader) bool {
	magic, _ := r.Peek(2)
	return string(magic) == "\x1f\x8b"
}

type readCloser struct {
	io.Reader
	io.Closer
}

func damaged(name string, err error) error {
	if fault.IsInput(err) {
		return err
	}
	return fault.Inputf("%s: the archive is damaged or cut short: %v", name, err)
}

// An unpacking reader blames the archive for its errors.
type unpacking struct {
	io.Reader
	name string
}

func (u unpacking) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(u.name, err)
	}
	return n, err
}

// A limited reader fails with its error after its last allowed byte.
type limited struct {
	from io.Reader
	left int64
	err  error
}

func (l *limited) Read(p []byte) (int, error) {
	n, err := l.from.Read(p)
	if l.left -= int64(n); l.left < 0 {
		return 0, l.err
	}
	return n, err
}

// addAll adds files in the order of their paths, and for an archive its members.
func (s *Set) addAll(ctx context.Context, files []File, depth int) error {
	slices.SortStableFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	for _, f := range files {
		list, err := f.lister()
		switch {
		case err != nil:
			return err
		case list == nil:
			s.Files = append(s.Files, f)
			continue
		case depth == maxNesting:
			return fault.Inputf("%s: archives are nested deeper than the limit of %d", f.Name, maxNesting)
		}
		members, err := s.members(ctx, f, list)
		if err != nil {
			return err
		}
		if err := s.addAll(ctx, members, depth+1); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// A lister returns the members of an archive, given its bytes.
type lister func(archive File, content *io.SectionReader) ([]File, error)

// lister returns nil unless the file is an archive. A named file is known by
// its content, and one of many by its extension.
func (f File) lister() (lister, error) {
	if f.Unreadable() != "" || f.isPacked() || f.Member && !slices.Contains([]string{".zip", ".tar", ".tgz"}, f.Ext()) {
		return nil, nil
	}
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	const tarMagicAt = 257
	head, _ := bufio.NewReader(r).Peek(tarMagicAt + len("ustar\x00"))
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")), bytes.HasPrefix(head, []byte("PK\x05\x06")):
		return listZip, nil
	case len(head) > tarMagicAt && bytes.HasPrefix(head[tarMagicAt:], []byte("ustar")) && bytes.IndexByte(head, 0) >= 0:
		return listTar, nil
	}
	return nil, nil
}

// seekable returns an archive's bytes in place if it can, and else in a nameless copy.
func (s *Set) seekable(ctx context.Context, archive File) (*io.SectionReader, error) {
	raw, err := archive.Raw()
	if err != nil {
		return nil, err
	}
	s.closers = append(s.closers, raw)
	if f, ok := raw.(*os.File); ok && !isGzip(bufio.NewReader(f)) {
		return io.NewSectionReader(f, 0, archive.Size), nil
	}
	r, err := archive.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	kept, size, err := spool(ctx, r)
	if err != nil {
		return nil, err
	}
	s.closers = append(s.closers, kept)
	return io.NewSectionReader(kept, 0, size), nil
}

// members lists an archive's files. None is ever written under its path.
func (s *Set) members(ctx context.Context, archive File, list lister) ([]File, error) {
	content, err := s.seekable(ctx, archive)
	if err != nil {
		return nil, err
	}
	members, err := list(archive, content)
	if err != nil {
		return nil, damaged(archive.Name, err)
	}
	members = slices.DeleteFunc(members, func(m File) bool { return hidden(m.Path) })
	for i := range members {
		m := &members[i]
		m.Name, m.Member = archive.Name+"/"+m.Path, true
		if m.Path = path.Clean("/" + m.Path)[1:]; archive.Member {
			m.Path = path.Join(archive.Stem(), m.Path)
		}
	}
	return members, nil
}

func listZip(archive File, content *io.SectionReader) ([]File, error) {
	z, err := zip.NewReader(content, content.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	var files []File
	left := uint64(archive.maxUnpacked())
	for _, m := range z.File {
		if m.UncompressedSize64 > left {
			return nil, archive.tooLarge()
		}
		left -= m.UncompressedSize64
		if m.Flags&1 != 0 {
			return nil, fault.Inputf("%s: the archive needs a password; unpack it first", archive.Name)
		}
		if !m.Mode().IsRegular() {
			continue
		}
		name := strings.ToValidUTF8(strings.ReplaceAll(m.Name, `\`, "/"), "_")
		files = append(files, File{Path: name, Size: int64(m.CompressedSize64), open: func() (io.ReadCloser, error) {
			r, err := m.Open()
			if err != nil {
				return nil, damaged(archive.Name, err)
			}
			return readCloser{unpacking{r, archive.Name}, r}, nil
		}})
	}
	return files, nil
}

func listTar(archive File, content *io.SectionReader) ([]File, error) {
	var files []File
	for t := tar.NewReader(content); ; {
		h, err := t.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		} else if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return nil, err
		}
		at, err := content.Seek(0, io.SeekCurrent)
		if err != nil {
			return nil, err
		}
		switch h.Typeflag {
		case tar.TypeReg:
			files = append(files, File{Path: h.Name, Size: h.Size, open: section(content, at, h.Size)})
		case tar.TypeLink, tar.TypeSymlink, tar.TypeGNUSparse:
			files = append(files, File{Path: h.Name, open: func() (io.ReadCloser, error) {
				return nil, fault.Inputf("%s/%s: links and sparse files in an archive are not read; unpack it first", archive.Name, h.Name)
			}})
		}
	}
}

func section(r io.ReaderAt, at, size int64) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(r, at, size)), nil }
}

// spool copies r to a temporary file that has no name, and so outlives nothing.
func spool(ctx context.Context, r io.Reader) (*os.File, int64, error) {
	f, err := os.CreateTemp("", "termhood-input-")
	if err != nil {
		return nil, 0, err
	}
	var size int64
	for err = os.Remove(f.Name()); err == nil; {
		var n int64
		if n, err = io.CopyN(f, r, 4<<20); err == nil {
			err = ctx.Err()
		}
		size += n
	}
	if !errors.Is(err, io.EOF) {
		return nil, 0, errors.Join(err, f.Close())
	}
	return f, size, nil
}
