package system

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"github.com/termhood/termhood/internal/testenv"
)

// pages returns the text of the README and of each page of the manual, by path.
func pages(t *testing.T) map[string]string {
	paths, err := filepath.Glob(filepath.Join(testenv.Root(t), "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for _, path := range append(paths, filepath.Join(testenv.Root(t), "README.md"), filepath.Join(testenv.Root(t), "CONTRIBUTING.md")) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(data)
	}
	return texts
}

// found returns the first group of each match of a pattern.
func found(pattern, text string) []string {
	var all []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

func blocks(language, text string) []string { return found("(?s)```"+language+"\n(.*?)```", text) }

func TestTheDocsNameOnlyWhatExists(t *testing.T) {
	u, root, all := newUser(t), testenv.Root(t), pages(t)
	makefile, err := os.ReadFile(filepath.Join(root, "Makefile"))
	u.must(err)
	for path, text := range all {
		for _, link := range found(`\]\(([^)#:]+)[#)]`, text) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link)); err != nil {
				t.Errorf("%s links to %s", path, link)
			}
		}
		for _, name := range found("`((?:lib|internal|experiments|kernel|plotting|notebooks)/[\\w/.-]+)`", text) {
			if _, err := os.Stat(filepath.Join(root, name)); err != nil {
				t.Errorf("%s names %s", path, name)
			}
		}
		for _, target := range found("(?m)(?:^|`)make ([a-z-]+)[` \n]", strings.Join(append(blocks("sh", text), found("(`[^`\n]+`)", text)...), "\n")) {
			if !strings.Contains(string(makefile), "\n"+target+":") {
				t.Errorf("%s names the target %s", path, target)
			}
		}
		if name := filepath.Base(path); name != "README.md" && !strings.Contains(all[filepath.Join(root, "README.md")], name+")") {
			t.Errorf("the README does not list %s", name)
		}
	}
}

// Asking for a command's help parses its flags and their values, and does no work.
func TestTheDocsCommandsParse(t *testing.T) {
	u, count := newUser(t), 0
	for path, text := range pages(t) {
		shell := strings.ReplaceAll(strings.Join(blocks("sh", text), ""), "\\\n", " ")
		for _, line := range found(`(?m)(?:^|\| )(?:bin/)?termhood ([^|>#\n]*)`, shell) {
			args, err := shellquote.Split(line)
			u.must(err)
			if out, err := u.termhood(append(args, "--help")...).CombinedOutput(); err != nil || !strings.Contains(string(out), "  termhood "+args[0]) {
				t.Errorf("%s: termhood %s: %v\n%s", path, line, err, out)
			}
			count++
		}
	}
	if count < 10 {
		t.Errorf("found only %d commands", count)
	}
}

func TestTheReadmesCommandsAndTheExampleSpecRun(t *testing.T) {
	u, root, all := newUser(t), testenv.Root(t), pages(t)
	commands := found(`(?m)^bin/termhood ([^#\n]*)`, strings.Join(blocks("sh", all[filepath.Join(root, "README.md")]), ""))
	u.write("window.yaml", blocks("yaml", all[filepath.Join(root, "docs/specs.md")])[0])
	for _, line := range append(commands, "run window.yaml --set task=sample --set text=sample") {
		args, err := shellquote.Split(line)
		u.must(err)
		u.exits(0, u.termhood(args...))
	}
	if files := u.outputs("out/window"); len(commands) == 0 || files["figures/window.pdf"] == "" || !strings.Contains(files["tables/by_window.md"], "skipgram") {
		t.Errorf("ran %d of the README's commands, and the spec wrote %d files", len(commands), len(files))
	}
}
