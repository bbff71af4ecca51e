//go:build full

package tabular

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

// withPandas applies the same verbs to each table in a folder, and compares the results with the files beside it.
const withPandas = `import glob, sys, pandas as pd
paths = glob.glob(sys.argv[1] + "/*-input.csv")
assert paths
for path in paths:
    t = pd.read_csv(path)
    groups = t.groupby(["a", "b"], dropna=False, sort=False).x.agg(x="mean", x_sd="std", count="size").reset_index()
    means = t.dropna(subset=["a", "b"]).groupby(["a", "b"], sort=False).x.mean().reset_index()
    pivot = means.pivot(index="a", columns="b", values="x").reindex(index=means.a.unique(), columns=means.b.unique())
    pivot.columns = [str(int(b)) for b in pivot.columns]
    for verb, want in {
        "where": t[t.x > 100], "sort": t.sort_values(["a", "x"], ascending=[True, False], kind="stable"),
        "compute": t.assign(y=t.x * t.b), "group": groups, "pivot": pivot.reset_index(),
        "join": t.merge(means, how="left", on=["a", "b"], suffixes=("", "_2")),
    }.items():
        got = pd.read_csv(path.replace("input", verb))
        pd.testing.assert_frame_equal(got, want.reset_index(drop=True), check_dtype=False, obj=verb + " of " + path)`

func TestFullVerbsAgreeWithPandas(t *testing.T) {
	dir, keys := t.TempDir(), []string{"a", "b"}
	for seed := range uint64(20) {
		table := generated(seed, 20+10*int(seed), 5)
		means := table.Where(func(r Row) bool { return !r.Cell("a").IsEmpty() && !r.Cell("b").IsEmpty() }).Group(keys, Mean("x"))
		for verb, result := range map[string]*Table{
			"input": table, "sort": table.Sort("a", "-x"), "group": table.Group(keys, Mean("x"), SD("x"), Count()),
			"where":   table.Where(func(r Row) bool { return r.Float("x") > 100 }),
			"compute": table.Compute("y", func(r Row) float64 { return r.Float("x") * r.Float("b") }),
			"pivot":   means.Pivot("a", "b", "x"), "join": table.Join(means, keys...),
		} {
			if err := result.Save(filepath.Join(dir, fmt.Sprint(seed, "-", verb, ".csv"))); err != nil {
				t.Fatal(err)
			}
		}
	}
	if out, err := exec.Command(testenv.Need(t, "TERMHOOD_PYTHON"), "-c", withPandas, dir).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
