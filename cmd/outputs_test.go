package cmd

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/internal/testenv"
)

// writers has a line for each input and each output flag of each command that
// writes. IN stands for that input, and OUT for the output.
var writers = []string{
	"annotate IN --ontology sample --out OUT",
	"annotate IN --ontology sample --missing OUT",
	"annotate IN --ontology sample --format brat --out OUT --force",
	"annotate sample --ontology IN --out OUT",
	"annotate sample --model IN --out OUT",
	"annotate sample --ontology sample --train IN --save OUT",
	"annotate sample --ontology sample --exclude IN --out OUT",
	"terms glossary IN --out OUT",
	"terms glossary sample --ontology IN --out OUT",
	"embed IN --out OUT",
	"normalize IN --ontology sample --out OUT",
	"normalize IN --ontology sample --format a2 --out OUT --force",
	"normalize --ontology sample --train IN --save OUT",
	"normalize sample --ontology sample --vectors IN --out OUT",
	"score IN --ontology sample --gold sample --out OUT",
	"score other.tsv --ontology sample --gold IN --out OUT",
	"terms rank IN --out OUT",
	"terms rank sample --reference IN --out OUT",
	"terms rank sample --tagger IN --out OUT",
	"terms score other.tsv --gold IN --out OUT",
	"terms tagger IN --out OUT",
	"terms train IN --gold sample --out OUT",
	"terms train sample --gold IN --out OUT",
	"task spec.yaml key --set text=IN --receipt OUT",
}

// overlaps has each way to name an input as an output, in the folder that overlapFolder makes.
var overlaps = []struct{ way, in, out, stdin, stdout string }{
	{way: "the same name", in: "texts/a.txt", out: "texts/a.txt"},
	{way: "another spelling", in: "texts/a.txt", out: "./texts/../texts//a.txt"},
	{way: "a symbolic link to it", in: "texts/a.txt", out: "soft.txt"},
	{way: "a hard link to it", in: "texts/a.txt", out: "hard.txt"},
	{way: "the target of a link", in: "soft.txt", out: "texts/a.txt"},
	{way: "a file of the folder", in: "texts", out: "texts/a.txt"},
	{way: "the folder itself", in: "texts", out: "texts"},
	{way: "a new file in the folder", in: "texts", out: "texts/new/b.txt"},
	{way: "a new file through a link to the folder", in: "texts", out: "linked/b.txt"},
	{way: "a link to a new file in the folder", in: "texts", out: "dangling.txt"},
	{way: "a file that the folder links to", in: "texts", out: "outside.txt"},
	{way: "another file of the document", in: "gold.a1", out: "gold.txt"},
	{way: "standard input", in: "-", out: "texts/a.txt", stdin: "texts/a.txt"},
	{way: "standard input by its path", in: "/dev/stdin", out: "texts/a.txt", stdin: "texts/a.txt"},
	{way: "standard output", in: "texts", out: "/dev/stdout", stdout: "texts/a.txt"},
}

func overlapFolder(t *testing.T) string {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	err := errors.Join(os.Mkdir(at("texts"), 0o777),
		os.WriteFile(at("texts/a.txt"), []byte("raw milk\n"), 0o666), os.WriteFile(at("outside.txt"), []byte("soil\n"), 0o666),
		os.WriteFile(at("gold.a1"), []byte("T1\tHabitat 0 4\tsoil\n"), 0o666),
		os.WriteFile(at("spec.yaml"), []byte("version: 1\nparams: {text: sample}\nsteps: {corpus: {source: $text}}\n"), 0o666),
		os.Symlink("texts/a.txt", at("soft.txt")), os.Link(at("texts/a.txt"), at("hard.txt")), os.Symlink("texts", at("linked")),
		os.Symlink("texts/b.txt", at("dangling.txt")), os.Symlink("../outside.txt", at("texts/outside.txt")))
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// snapshot returns the content of all that a folder holds, by path.
func snapshot(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path) // A folder, or a link to nothing, has none.
		files[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestNoCommandWritesOverItsInput(t *testing.T) {
	binary, dir := testenv.Binary(t), overlapFolder(t)
	t.Chdir(dir)
	t.Setenv("TERMHOOD_HOME", filepath.Join(dir, "home")) // so that any work shows in the snapshot
	before := snapshot(t, dir)
	for _, writer := range writers {
		for _, o := range overlaps {
			if strings.HasPrefix(writer, "task") && o.in == "-" {
				continue // In a spec, "-" is a file's name.
			}
			args := strings.Fields(strings.NewReplacer("IN", o.in, "OUT", o.out).Replace(writer))
			var stderr strings.Builder
			var code int
			if o.stdin == "" && o.stdout == "" {
				code = Main(t.Context(), args, Env{Stdout: &stderr, Stderr: &stderr})
			} else {
				redirect := map[bool]string{true: "<" + o.stdin, false: ">>" + o.stdout}[o.stdin != ""]
				shell := exec.Command("sh", append([]string{"-c", `"$0" "$@" ` + redirect, binary}, args...)...)
				shell.Stderr = &stderr
				_ = shell.Run() // Its exit code is checked below.
				code = shell.ProcessState.ExitCode()
			}
			if code != exitBadInput || !strings.Contains(stderr.String(), " input") || !strings.Contains(stderr.String(), "; ") {
				t.Errorf("%s, by %s: exit %d, %s", args, o.way, code, &stderr)
			}
			if !maps.Equal(before, snapshot(t, dir)) {
				t.Fatalf("%s, by %s: the files changed", args, o.way)
			}
		}
	}
}

// A new command that takes input and writes must join the test above.
func TestEveryWriterIsPaired(t *testing.T) {
	// A spec's folder is tested with package experiments, and a notebook may replace itself.
	elsewhere := []string{"run", "export snakemake", "notebook run", "terms measures"}
	var check func(name string, cmd *cobra.Command)
	check = func(name string, cmd *cobra.Command) {
		for _, flag := range outputFlags {
			paired := slices.ContainsFunc(writers, func(w string) bool { return strings.HasPrefix(w, name+" ") && strings.Contains(w, "--"+flag+" OUT") })
			if cmd.Flags().Lookup(flag) != nil && !paired && !slices.Contains(elsewhere, name) {
				t.Errorf("writers has no line for %s --%s", name, flag)
			}
		}
		for _, sub := range cmd.Commands() {
			check(name+" "+sub.Name(), sub)
		}
	}
	for _, name := range commands.Names() {
		check(name, commands.Get(name)(&Env{}))
	}
}
