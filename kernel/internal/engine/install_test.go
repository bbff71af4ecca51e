package engine

import (
	"os"
	"path/filepath"
	"testing"
)

// TestThePlainLink covers the fallback for a toolchain whose linker has changed.
func TestThePlainLink(t *testing.T) {
	config := testConfig(t)
	in, err := install(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(in.file(plainFile)); err == nil {
		t.Errorf("the linker's shortcuts fail their self-test with %s", in.tools.Version)
	}
	plain := in
	plain.programs = t.TempDir()
	writeFiles(t, plain.programs, map[string]string{plainFile: ""})
	for _, name := range []string{checkerFile, workerFile, standardFile} {
		if err := os.Symlink(in.file(name), filepath.Join(plain.programs, name)); err != nil {
			t.Fatal(err)
		}
	}
	if err := plain.selfTest(t.Context()); err != nil {
		t.Error(err)
	}
}
