//go:build full

package word2vec

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

// resave loads both of our files, and saves what it read in gensim's three ways.
const resave = `
import numpy as np
from gensim.models import KeyedVectors

text = KeyedVectors.load_word2vec_format("ours.txt")
binary = KeyedVectors.load_word2vec_format("ours.bin", binary=True)
assert text.index_to_key == binary.index_to_key
assert np.array_equal(text.vectors, binary.vectors)
text.save_word2vec_format("theirs.bin", binary=True)
binary.save_word2vec_format("theirs.txt")
binary.save_word2vec_format("glove.txt", write_header=False)
`

func TestFullFilesGoToGensimAndBack(t *testing.T) {
	v := train(t, corpusOf(t, "nf κb binds 𝛼 2 café", "café \u200b au lait"), Options{Dim: 50, Sample: 1})
	dir := t.TempDir()
	for name, write := range map[string]func(context.Context, io.Writer) error{"ours.txt": v.WriteText, "ours.bin": v.WriteBinary} {
		var file bytes.Buffer
		if err := errors.Join(write(t.Context(), &file), os.WriteFile(filepath.Join(dir, name), file.Bytes(), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), testenv.Need(t, "TERMHOOD_PYTHON"), "-c", resave)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("gensim: %v\n%s", err, out)
	}
	for _, name := range []string{"theirs.txt", "theirs.bin", "glove.txt"} {
		file, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		if back, err := Read(t.Context(), name, bytes.NewReader(file), ""); err != nil {
			t.Error(err)
		} else if list(back) != list(v) {
			t.Errorf("%s: got %s, want %s", name, list(back), list(v))
		}
	}
}
