package textfile

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/testenv"
)

// The packers write to memory, where nothing can fail. They take names and contents in turn.

func zipped(files ...string) string {
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for i := 0; i < len(files); i += 2 {
		w, _ := z.Create(files[i])
		_, _ = io.WriteString(w, files[i+1])
	}
	_ = z.Close()
	return b.String()
}

func tarred(files ...string) string {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for i := 0; i < len(files); i += 2 {
		_ = w.WriteHeader(&tar.Header{Name: files[i], Size: int64(len(files[i+1]))})
		_, _ = io.WriteString(w, files[i+1])
	}
	_ = w.Close()
	return b.String()
}

func gzipped(content string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = io.WriteString(w, content)
	_ = w.Close()
	return b.String()
}

// contents returns each file's stem and text in turn.
func contents(ctx context.Context, path string) ([]string, error) {
	set, err := Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer set.Close()
	var all []string
	for _, f := range set.Files {
		t, err := f.Text(ctx, Options{})
		if err != nil {
			return nil, err
		}
		text, err := io.ReadAll(io.LimitReader(t, 1000))
		if err == nil {
			_, err = io.Copy(io.Discard, t)
		}
		if _ = t.Close(); err != nil {
			return nil, err
		}
		all = append(all, f.Stem(), string(text))
	}
	return all, nil
}

func TestFoldersAndArchivesAgree(t *testing.T) {
	files := []string{"b.txt.gz", gzipped("B"), "a/c.txt", "C", "a.txt", "A", ".DS_Store", "\x00", "__MACOSX/._a.txt", "\x00", "a.txt~", "old"}
	dir := testenv.Folder(t, "x.zip", zipped(files...), "x.tar", tarred(files...), "x.tar.gz", gzipped(tarred(files...)), "unnamed", zipped(files...))
	folder := testenv.Folder(t, files...)
	if err := os.Symlink(folder, filepath.Join(folder, "a", "loop")); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{folder, dir + "/x.zip", dir + "/x.tar", dir + "/x.tar.gz", dir + "/unnamed"} {
		got, err := contents(t.Context(), path)
		if diff := cmp.Diff([]string{"a", "A", "a/c", "C", "b", "B"}, got); err != nil || diff != "" {
			t.Errorf("%s: %v %s", path, err, diff)
		}
	}
}

func TestArchivePathsStayInside(t *testing.T) {
	dir := testenv.Folder(t, "in/x.zip", zipped("../../up.txt", "U", "/root.txt", "R"), "in/y.tar", tarred("../up.txt", "T"))
	got, err := contents(t.Context(), dir+"/in")
	if diff := cmp.Diff([]string{"x/root", "R", "x/up", "U", "y/up", "T"}, got); err != nil || diff != "" {
		t.Errorf("%v %s", err, diff)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("reading wrote %v", entries)
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	whole, megabyte := gzipped(strings.Repeat("some text ", 100)), gzipped(strings.Repeat("a", 1<<20))
	for _, c := range []struct{ name, content, want string }{
		{"cut.gz", whole[:len(whole)-9], "damaged or cut short"},
		{"cut.zip", zipped("a.txt", "A")[:40], "damaged or cut short"},
		{"cut.tar", tarred("a.txt", strings.Repeat("A", 900))[:700], "damaged or cut short"},
		{"deep.zip", zipped("2.zip", zipped("3.zip", zipped("4.zip", zipped("a.txt", "A")))), "nested deeper than the limit of 3"},
		{"huge.gz", strings.Repeat(megabyte, 257), "unpacks to more than the limit of 256 MiB"},
		{"sheet.xlsx", zipped("xl/workbook.xml", "<x/>"), "not an XLSX workbook"},
	} {
		_, err := contents(t.Context(), filepath.Join(testenv.Folder(t, c.name, c.content), c.name))
		if !fault.IsInput(err) || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), c.name) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestZipThatPromisesTooMuchIsRefusedUnread(t *testing.T) {
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	if _, err := z.CreateRaw(&zip.FileHeader{Name: "a.txt", Method: zip.Deflate, UncompressedSize64: 1 << 40}); err != nil || z.Close() != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context(), testenv.Folder(t, "x.zip", b.String())); err == nil || !strings.Contains(err.Error(), "more than the limit") {
		t.Errorf("got %v", err)
	}
}
