package kernel_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/termhood/termhood/internal/testenv"
)

// TestHeadless runs the scripts in testdata with the real binary, compiler and build cache.
func TestHeadless(t *testing.T) {
	testenv.SharedHome(t)
	bin := filepath.Dir(testenv.Binary(t))
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(os.Environ(), "WORK="+env.WorkDir, "PWD="+env.WorkDir, "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
			return nil
		},
	})
}

func TestTheManualsCellsRun(t *testing.T) {
	testenv.SharedHome(t)
	manual, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "jupyter.md"))
	if err != nil {
		t.Fatal(err)
	}
	var cells []string
	for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllSubmatch(manual, -1) {
		cells = append(cells, fmt.Sprintf(`{"cell_type": "code", "source": %q}`, block[1]))
	}
	cmd := exec.Command(testenv.Binary(t), "notebook", "run", "-")
	cmd.Stdin = strings.NewReader(`{"nbformat": 4, "cells": [` + strings.Join(cells, ",") + `]}`)
	out, err := cmd.CombinedOutput()
	for _, want := range []string{`color:teal`, `"16"`, `"soil, soil, soil, "`} {
		if err != nil || !strings.Contains(string(out), want) {
			t.Fatalf("want %s, got %v:\n%s", want, err, out)
		}
	}
}
