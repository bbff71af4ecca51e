//go:build full || long

package system

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/termhood/termhood/internal/testenv"
)

// checkout copies the working tree into the user's folder, as a repository of its own.
func (u *user) checkout() {
	cmd := u.command("sh", "-ec", `mkdir checkout
git -C "$1" ls-files -z --cached --others --exclude-standard | tar -C "$1" --null --ignore-failed-read -T - -cf - | tar -C checkout -xf -
cd checkout; git init -q -b main; git add .; git -c user.name=test -c user.email=test@example.invalid commit -qm copy`, "sh", testenv.Root(u))
	u.exits(0, cmd)
}

// cell ranks the sample's terms, and then runs the demo, with no import line.
const cell = `text, err := pipeline.LoadCorpus(ctx, "sample")
vectors, err := pipeline.TrainVectors(ctx, text, pipeline.VectorOptions{Dim: 7})
fmt.Println("dimensions", vectors.Table().Rows[0][1])
results, err := experiments.Run(ctx, "demo", experiments.Options{})
fmt.Println("computed", results.Computed())
results.Figure("reduction")`

// notebook writes a notebook of one cell.
func (u *user) notebook(name, code string) {
	source, err := json.Marshal(code)
	u.must(err)
	u.write(name, fmt.Sprintf(`{"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": [
{"id": "a", "cell_type": "code", "metadata": {}, "execution_count": null, "outputs": [], "source": %s}]}`, source))
}

// worksAlone removes the checkout, and tries the runner and a notebook that calls the library.
func (u *user) worksAlone(want map[string]string) {
	u.Helper()
	u.must(os.RemoveAll(u.path("checkout")))
	u.exits(0, u.termhood("run", "demo"))
	u.sameOutputs(want, "out")
	u.notebook("try.ipynb", cell)
	out := u.exits(0, u.termhood("notebook", "run", "try.ipynb"))
	// Computing nothing shows that a cell's code has the binary's hash.
	for _, text := range []string{"dimensions 7", "computed 0", "image/png"} {
		if !strings.Contains(out, text) {
			u.Errorf("the notebook's output lacks %q:\n%.2000s", text, out)
		}
	}
}
