package engine

import (
	"path/filepath"
	"testing"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// TestEachWayToLink covers the fallbacks for a toolchain whose linker has changed.
func TestEachWayToLink(t *testing.T) {
	in, err := install(t.Context(), testConfig(t))
	if err != nil {
		t.Fatal(err)
	}
	if chosen := in.linking; chosen != wire.LinkThin {
		in.linking = wire.LinkThin
		t.Errorf("with %s the way to link is number %d, since: %v", in.tools.Version, chosen, in.selfTest(t.Context()))
	}
	for _, in.linking = range []wire.Linking{wire.LinkWhole, wire.LinkPlain} {
		if err := in.selfTest(t.Context()); err != nil {
			t.Errorf("way number %d: %v", in.linking, err)
		}
	}
}

// allThin fails the test if a cell of the session was linked whole.
func (u *user) allThin() {
	u.t.Helper()
	if b := u.latest().backend; b.linking != wire.LinkThin || len(b.notThin) > 0 {
		u.t.Errorf("not all cells were thin (way number %d): %q", b.linking, b.notThin)
	}
}

// A cell that cannot be thin is linked whole, and shares its values with those that are.
func TestThinAndWholeCellsMix(t *testing.T) {
	config := testConfig(t)
	t.Setenv("GOPROXY", "off")
	writeFiles(t, config.Dir, map[string]string{
		"go.mod": "module study\ngo 1.26\n",
		// The compiler stores no bitmap of pointers for so large a type.
		"big/big.go": "package big\ntype Table struct{ Rows [20000]*int }\n",
		// Code that cannot be linked keeps the worker from loading all of its package.
		"odd/odd.go": "package odd\nfunc absent()\nfunc Unused() { absent() }\n//go:noinline\nfunc Twice(n int) int { return 2 * n }\n",
		"odd/none.s": "",
	})
	u := newUser(t, config)
	u.run("import \"study/big\"\ntype T struct{ n int }\nvar kept any = T{1}")
	u.allThin()
	u.shows("var table big.Table\ntable.Rows[19999] = new(kept.(T).n + 1)\nkept = T{5}\nruntime.GC()\n*table.Rows[19999]", "2")
	u.shows("import \"study/odd\"\nfmt.Println(\"once\")\nodd.Twice(kept.(T).n)", "once\n10")
	u.shows("odd.Twice(kept.(T).n + 1)", "12")
	b := u.latest().backend
	if len(b.notThin) != 2 {
		t.Errorf("two cells should have been linked whole, not those with the reasons %q", b.notThin)
	}
	if left, _ := filepath.Glob(filepath.Join(b.dir, "_plugins", "*")); left != nil {
		t.Errorf("files outlive their loading: %v", left)
	}
}
