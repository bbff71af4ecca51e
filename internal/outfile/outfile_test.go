package outfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyACompleteFileReplacesAnother(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "terms.tsv")
	write := func(text string, failure error) error {
		return Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return errors.Join(err, failure)
		})
	}
	if err := write("whole", nil); err != nil {
		t.Fatal(err)
	}
	if err := write("half", io.ErrShortWrite); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got error %v", err)
	}
	got, _ := os.ReadFile(path)
	left, _ := os.ReadDir(filepath.Dir(path))
	if string(got) != "whole" || len(left) != 1 {
		t.Errorf("the file holds %q, and its folder %v", got, left)
	}
}
