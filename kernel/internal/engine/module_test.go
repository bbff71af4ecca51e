package engine

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

// useProxy serves example.com/greet, at two versions, from a folder.
func useProxy(t *testing.T) {
	proxy := t.TempDir()
	const goMod = "module example.com/greet\n"
	for _, version := range []string{"v1.0.0", "v1.1.0"} {
		source := t.TempDir()
		writeFiles(t, source, map[string]string{"go.mod": goMod, "greet.go": "package greet\nvar Version = \"" + version + "\"\n"})
		var archive bytes.Buffer
		if err := zip.CreateFromDir(&archive, module.Version{Path: "example.com/greet", Version: version}, source); err != nil {
			t.Fatal(err)
		}
		writeFiles(t, filepath.Join(proxy, "example.com/greet/@v"), map[string]string{
			"list": "v1.0.0\nv1.1.0\n", version + ".mod": goMod, version + ".zip": archive.String(), version + ".info": `{"Version":"` + version + `"}`,
		})
	}
	// The user's cache serves termhood's own requirements, and is left as it is.
	known, err := exec.Command("go", "env", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOPROXY", "file://"+proxy+",file://"+strings.TrimSpace(string(known))+"/cache/download")
	t.Setenv("GONOSUMDB", "*")
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Cleanup(func() { _ = exec.Command("go", "clean", "-modcache").Run() })
}

func TestModulesAtAChosenVersion(t *testing.T) {
	config := testConfig(t)
	useProxy(t)
	u := newUser(t, config)
	u.shows("%get example.com/greet@v1.0.0\nimport \"example.com/greet\"\ngreet.Version", "go: added example.com/greet v1.0.0\nv1.0.0")
	u.fails("%get example.com/greet@v1.1.0", "example.com/greet has changed since it was loaded")
	u.fails(`import "example.com/absent"`, "example.com/absent")
	u.fails(`import "github.com/termhood/termhood/absent"`, "termhood has no package")
	u.shows("import \"container/ring\"\ngreet.Version", "v1.0.0")
	u.shows("%reset\nimport \"example.com/greet@v1.1.0\"\ngreet.Version", "go: added example.com/greet v1.1.0\nv1.1.0")
}

func TestTheModuleBesideTheNotebook(t *testing.T) {
	config := testConfig(t)
	t.Setenv("GOPROXY", "off")
	config.Dir = filepath.Join(config.Dir, "mes études")
	writeFiles(t, config.Dir, map[string]string{
		"go.mod":          "module study/v2\ngo 1.26\nrequire example.com/dep v1.2.3\nreplace example.com/dep => ./fork\n",
		"fork/go.mod":     "module example.com/dep\n",
		"fork/dep.go":     "package dep\nconst Name = \"fork\"\n",
		"tools/tools.go":  "package tools\nimport \"example.com/dep\"\nfunc Name() string { return dep.Name }\n",
		"panics/init.go":  "package panics\nfunc init() { panic(\"at init\") }\n",
		"broken/wrong.go": "package broken\nvar X int = \"\"\n",
	})
	u := newUser(t, config)
	const use = "import \"study/v2/tools\"\ntools.Name()"
	u.shows(use, "fork")
	u.fails(`import "study/v2/broken"`, "wrong.go:2")
	u.fails(`import "study/v2/panics"`, "at init")
	u.fails(`import "study/v2/panics"`, "ended in a panic before")
	u.run("%export out")
	if got := goRun(t, filepath.Join(config.Dir, "out")); got != "fork" {
		t.Errorf("the exported program prints %q", got)
	}

	writeFiles(t, config.Dir, map[string]string{"fork/dep.go": "package dep\nconst Name = \"edited\"\n"})
	if got := u.run(use); !strings.Contains(got, "run %reset") || !strings.HasSuffix(got, "\nfork") {
		t.Errorf("after an edit, the cell shows %q", got)
	}
	u.shows("%reset\n"+use, "edited")
	if _, err := os.Stat(filepath.Join(config.Dir, "go.sum")); err == nil {
		t.Error("the session wrote into the user's module")
	}
}
