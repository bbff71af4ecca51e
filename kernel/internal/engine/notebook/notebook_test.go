package notebook

import (
	"errors"
	"go/build"
	"go/token"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/termhood/termhood/internal/testenv"
	cellbuild "github.com/termhood/termhood/kernel/internal/engine/build"
	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

var testPackages = strings.Fields(`context encoding/binary encoding/json errors fmt image iter log math math/rand math/rand/v2
	net/url os path reflect slices sort strconv strings sync sync/atomic time unicode`)

var shared struct {
	sync.Once
	builder *cellbuild.Builder
	err     error
}

// newNotebook returns a notebook that is checked but never linked, in this module.
func newNotebook(t testing.TB) *Notebook {
	shared.Do(func() {
		t.Setenv("GOPROXY", "off")
		root := testenv.Root(t)
		shared.builder, shared.err = cellbuild.New(t.Context(), wire.Setup{Go: "go", GoRoot: build.Default.GOROOT, Dir: root, Source: root})
	})
	if shared.err != nil {
		t.Fatal(shared.err)
	}
	return New(shared.builder, testPackages)
}

// accept commits a cell as if all of it had run. A cell may be refused, but
// only for a fault in its own text, and what is generated for it must compile.
func accept(t testing.TB, n *Notebook, text string) error {
	t.Helper()
	name := "In[" + strings.Repeat("1", len(n.sources)+1) + "]"
	pending, err := n.Prepare(t.Context(), name, text)
	if errors.As(err, new(generatedError)) {
		t.Fatalf("cell:\n%s\nbecomes code that is refused: %v", text, err)
	}
	if err != nil {
		return err
	}
	if source := pending.Unit.Source; source != "" {
		c, err := n.check(t.Context(), false, file{text: source})
		if err != nil || len(c.errors) > 0 || len(c.unused) > 0 {
			t.Fatalf("cell:\n%s\nbecomes:\n%s\nwhich is refused: %v %v", text, source, err, c)
		}
	}
	n.Commit(pending, len(pending.ran.statements), false)
	return nil
}

// FuzzRewrite checks that whatever type-checks as a cell is rewritten to Go
// that type-checks too, and that nothing else makes the checker panic.
func FuzzRewrite(f *testing.F) {
	notebooks, _ := filepath.Glob("../testdata/*.txt")
	for _, name := range notebooks {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			f.Fatal(err)
		}
		before := ""
		for _, section := range archive.Files {
			if section.Name == "cell" || section.Name == "interrupted" {
				f.Add(before, string(section.Data))
				before = string(section.Data)
			}
		}
	}
	for _, seed := range awkward {
		f.Add("", seed)
	}
	newNotebook(f)
	f.Fuzz(func(t *testing.T, first, second string) {
		n := newNotebook(t)
		for _, text := range []string{first, second, first} {
			// An import could start a long build.
			for tok := range cell.Tokens(text) {
				if tok.Kind == token.IMPORT {
					text = ""
				}
			}
			n.Complete(t.Context(), text, len(text)/2)
			n.Inspect(t.Context(), text, len(text)/2)
			_ = accept(t, n, text)
		}
	})
}

// awkward holds valid cells whose rewriting takes care.
var awkward = []string{
	"c := make(chan chan int, 1); c <- nil; for range 0 { <-<-c }; if c <- nil; true {}; v, ok := (<-c)",
	"type B bool; func f(B, float64, int64, ...any) {}; n := 1; go f(n > 1, 2, 1<<n, nil); go f(true, 1, 2, []any{}...); go println(n); go\nf(false,\n1, 2,\n)",
	"func two() (int, string) { return 1, \"\" }; func g[T any](T, string) {}; go g(two()); go g[int](1, \"\")",
	"func f() int { select {} }; func g() int { L: goto L }; f() + g()",
	"func f() { type ( A struct{ *B }; C[T any] struct{ next *C[T] }; D struct{ A; C[int] } ); _ = D{}.A.B }; type B int; f()",
	"x, y := 1, 2; for x = range 3 { y++ }; for ; y < 9; y++ { x, y = y, x }; select { case z := <-make(chan int): default: }",
	"switch a := 1; label := any(2).(type) {}; switch c := 1; {}; for k, v := range \"\" {}; for i := 0; ; { break }; var p, q int",
	"l := log.New(os.Stderr, \"\", 0); f := l.Fatalf; g := os.Exit; defer time.Sleep(1); go os.Exit(1); (*log.Logger).Fatal(l)",
	"type T struct{ n int }; v := struct{ T; *strings.Builder; f func(T) `k:\"v\"` }{}; m := map[[2]T]chan<- func(...T) (a, b error){}; v.T.n",
	"var _, a error = nil, nil; var ( b, c = 1, 2.5; d []int ); var _ float64 = 1 << 70; x := b / b; y := &x; z := b**y; nil",
	"e := binary.BigEndian; p, n := &e, 1; s := slices.Clone(append([]int{}, n)); f := func() any { return p }; q := *p",
	"%time x := 1\n%time\nx++\n%%time",
	"//line other:7\nfunc _() {}; type _ int; const _ = 1; func (T) init() {}; func (T) _() {}; type T int; T(1).init()",
	"new, nil2, len := 1, 2, 3; var w int; var w string; w",
	"func f[C ~chan E, E any](c C) E { c <- *new(E); for v := range c { return v }; return <-c }; f(make(chan int))",
	"var err error; for { _, err = strconv.Atoi(\"\"); switch { case true: _, err := 1, error(nil) } }",
}

func TestAwkwardCellsCompile(t *testing.T) {
	for _, text := range awkward {
		n := newNotebook(t)
		if err := accept(t, n, text); err != nil {
			t.Errorf("cell:\n%s\nis refused: %v", text, err)
		} else if _, _, err := n.Export(t.Context(), []string{"In[1]"}); err != nil {
			t.Errorf("cell:\n%s\nis not exported: %v", text, err)
		}
	}
}
