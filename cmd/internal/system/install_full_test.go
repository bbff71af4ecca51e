//go:build full

package system

import (
	"os"
	"strings"
	"testing"
)

const importer = `package main

import (
	"context"
	"fmt"

	"github.com/termhood/termhood/experiments"
	"github.com/termhood/termhood/lib/pipeline"
	"github.com/termhood/termhood/plotting"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func main() {
	ctx := context.Background()
	task := must(pipeline.LoadTask(ctx, "sample"))
	sweep := must(pipeline.SweepDimensions(ctx, task, task.Text, pipeline.SweepOptions{Dims: []int{5, 10}}))
	must(0, plotting.DimensionSweep(sweep).Save("sweep.pdf"))
	fmt.Println("computed", must(experiments.Run(ctx, "demo", experiments.Options{})).Computed())
}
`

func TestFullMakeInstallAndImportingTheModule(t *testing.T) {
	want := demoOutputs(t)
	u := newUser(t)
	u.checkout()
	u.env = append(u.env, "JUPYTER_DATA_DIR="+u.path("jupyter"))
	u.exits(0, u.command("make", "-C", "checkout", "install", "BINDIR="+u.path("my bin")))
	u.binary = u.path("my bin/termhood")
	if spec, err := os.ReadFile(u.path("jupyter/kernels/termhood/kernel.json")); !strings.Contains(string(spec), u.binary) {
		t.Errorf("the kernelspec does not start the installed program: %s %v", spec, err)
	}

	u.exits(0, u.termhood("run", "demo"))
	u.write("other/main.go", importer)
	out := u.exits(0, u.command("sh", "-ec", `cd other; cp ../checkout/go.mod ../checkout/go.sum .
go mod edit -module other -require github.com/termhood/termhood@v0.0.0 -replace github.com/termhood/termhood=../checkout
CGO_ENABLED=0 go run .; test -s sweep.pdf`))
	if !strings.Contains(out, "computed 0") {
		t.Errorf("another module does not share the binary's results: %s", out)
	}

	u.worksAlone(want)

	u.exits(0, u.termhood("store", "clean"))
	u.together(u.termhood("run", "demo", "--out", "a"), u.termhood("run", "demo", "--out", "b"), u.termhood("notebook", "run", "try.ipynb"))
	u.sameOutputs(want, "a")
	u.sameOutputs(want, "b")
}
