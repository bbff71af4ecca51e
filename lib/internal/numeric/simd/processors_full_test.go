//go:build full

package simd

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

func run(t *testing.T, dir string, env []string, command ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(command, " "), err, out)
	}
}

// A processor is a way to build termhood and to run it.
type processor struct {
	name     string
	needs    instructionSet // of an x86 host
	build    []string       // the environment of "go build", if not the usual one
	env      []string
	emulator string
}

var processors = []processor{
	{name: "avx512", needs: avx512, env: []string{"TERMHOOD_SIMD=avx512"}},
	{name: "avx2", needs: avx2, env: []string{"TERMHOOD_SIMD=avx2"}},
	// Without FMA, package math takes other paths too.
	{name: "go", env: []string{"TERMHOOD_SIMD=go", "GODEBUG=cpu.fma=off"}},
	// The compiler fuses multiplications and additions in these two.
	{name: "v3", needs: avx2, build: []string{"GOAMD64=v3"}, env: []string{"TERMHOOD_SIMD=go"}},
	{name: "arm64", build: []string{"GOARCH=arm64"}, emulator: "qemu-aarch64"},
}

var compared = []string{"out/demo/results.csv", "cbow.bin", "skipgram.txt"}

// outputs returns the content of the compared files, computed with an empty store.
func (p processor) outputs(t *testing.T) (files [][]byte) {
	dir, command := t.TempDir(), []string{testenv.Binary(t)}
	if p.build != nil {
		command[0] += "-" + p.name
		run(t, testenv.Root(t), append(p.build, "CGO_ENABLED=0"), "go", "build", "-o", command[0], ".")
	}
	if p.emulator != "" {
		command = slices.Insert(command, 0, p.emulator)
	}
	for _, args := range []string{
		"run demo",
		"embed sample -o cbow.bin",
		"embed sample -o skipgram.txt --arch skipgram --dim 37 --negatives 7 --epochs 2",
	} {
		run(t, dir, append(p.env, "TERMHOOD_HOME="+filepath.Join(dir, "home")), slices.Concat(command, strings.Fields(args))...)
	}
	for _, name := range compared {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, content)
	}
	return files
}

func TestFullSameBytesOnEveryProcessor(t *testing.T) {
	want := processor{}.outputs(t)
	for _, p := range processors {
		t.Run(p.name, func(t *testing.T) {
			if !slices.Contains(supported(), p.needs) {
				t.Skipf("this processor lacks %v", p.needs)
			}
			if runtime.GOARCH == "arm64" {
				p.emulator = ""
			}
			t.Parallel()
			for i, got := range p.outputs(t) {
				if ours, theirs := firstDifference(want[i], got); ours != theirs {
					t.Errorf("%s has\n%.200q\nwhere %v gives\n%.200q", compared[i], theirs, active, ours)
				}
			}
		})
	}
}

// firstDifference returns the first lines that differ, or two equal strings.
func firstDifference(a, b []byte) (string, string) {
	linesA, linesB := bytes.SplitAfter(a, []byte("\n")), bytes.SplitAfter(b, []byte("\n"))
	for i := range min(len(linesA), len(linesB)) {
		if !bytes.Equal(linesA[i], linesB[i]) {
			return string(linesA[i]), string(linesB[i])
		}
	}
	return "", ""
}

// The demo is small, so the kernels' own tests cover the other sizes on arm64.
func TestFullKernelsOnARM(t *testing.T) {
	emulator := map[string]string{"arm64": "env"}[runtime.GOARCH]
	run(t, testenv.Root(t), []string{"GOARCH=arm64", "CGO_ENABLED=0"}, "go", "test", "-vet=off", "-exec", cmp.Or(emulator, "qemu-aarch64"),
		"-run", "Agree$|Agrees$|BitsAreFixed|TileTakes", "./lib/internal/numeric/simd", "./lib/internal/numeric/linalg", "./lib/internal/word2vec")
}

func TestFullAssemblyIsWhatTheGeneratorWrites(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "gen"), os.DirFS("gen")); err != nil {
		t.Fatal(err)
	}
	run(t, filepath.Join(dir, "gen"), nil, "go", "run", ".")
	written, err := filepath.Glob(filepath.Join(dir, "kernels_*"))
	if err != nil || len(written) == 0 {
		t.Fatalf("the generator wrote nothing: %v", err)
	}
	for _, path := range written {
		want, _ := os.ReadFile(path)
		if got, err := os.ReadFile(filepath.Base(path)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run go generate ./lib/internal/numeric/simd", filepath.Base(path))
		}
	}
}
