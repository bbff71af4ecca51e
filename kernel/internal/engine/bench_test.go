package engine

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func elapsed(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// rounds is how often each side of a comparison runs in one iteration. The sides take turns.
const rounds = 11

// edit makes code that no cache has seen.
func edit(code string) string {
	return strings.ReplaceAll(code, "EDIT", fmt.Sprint(time.Now().UnixNano()))
}

// programDir returns a module with the session's requirements, for the programs that cells are compared with.
func programDir(b *testing.B, u *user) string {
	u.run("%who")
	dir := b.TempDir()
	files, err := u.latest().backend.moduleFiles(true)
	if err != nil {
		b.Fatal(err)
	}
	writeFiles(b, dir, files)
	return dir
}

// BenchmarkCell reports the time of a warm cell over that of "go run" on the same freshly edited code.
func BenchmarkCell(b *testing.B) {
	const pipeline, plotting = "github.com/termhood/termhood/lib/pipeline", "github.com/termhood/termhood/plotting"
	const figure = `n := EDIT
		ontology, _ := pipeline.LoadOntology(context.Background(), "sample")
		table := ontology.Table()
		bundle, _ := plotting.Bars([]string{"concepts"}, plotting.Series{Y: []float64{float64(len(table.Rows))}}).MIMEBundle()
		println(n, len(bundle))`
	for _, c := range []struct{ name, imports, program, cell string }{
		{name: "trivial", program: "n := EDIT; println(n)"},
		{name: "fmt", imports: `"fmt"`, program: "n := EDIT; fmt.Println(n)"},
		{name: "pipeline-and-plot", imports: fmt.Sprintf(`"context"; %q; %q`, pipeline, plotting), program: figure},
		{name: "show-variable", imports: `"fmt"`, program: "n := EDIT; fmt.Println(n)", cell: "n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			u := newUser(b, testConfig(b))
			dir := programDir(b, u)
			program := func() {
				writeFiles(b, dir, map[string]string{"main.go": edit("package main\nimport (" + c.imports + ")\nfunc main() {" + c.program + "}")})
				goRun(b, dir)
			}
			u.run(edit(c.program))
			program()
			if c.cell == "" {
				c.cell = c.program
			}
			var cells, programs []float64
			for b.Loop() {
				for range rounds {
					cells, programs = append(cells, elapsed(func() { u.run(edit(c.cell)) })), append(programs, elapsed(program))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1000*median(cells), "ms/cell")
			b.ReportMetric(1000*median(programs), "ms/go-run")
			b.ReportMetric(median(cells)/median(programs), "cell/go-run")
		})
	}
}

// BenchmarkNewKernel reports how long a new session takes to answer its first cell, once
// the kernel is installed, and then how long completion and help take.
func BenchmarkNewKernel(b *testing.B) {
	const cell, typed = `o, err := pipeline.LoadOntology(ctx, "sample"); println(EDIT)`, "pipeline.LoadOntology"
	newUser(b, testConfig(b)).run(edit(cell))
	var first, completion, help []float64
	for b.Loop() {
		var u *user
		first = append(first, elapsed(func() { u = newUser(b, testConfig(b)); u.run(edit(cell)) }))
		var offered Completion
		var page map[string][]byte
		completion = append(completion, elapsed(func() { offered = u.Complete(b.Context(), typed, len("pipeline.Lo")) }))
		help = append(help, elapsed(func() { page = u.Inspect(b.Context(), typed, len(typed)) }))
		if !strings.Contains(fmt.Sprint(offered), "LoadOntology") || len(page) == 0 {
			b.Fatalf("got the completion %v and the help %q", offered, page)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*median(first), "ms/first-cell")
	b.ReportMetric(1000*median(completion), "ms/completion")
	b.ReportMetric(1000*median(help), "ms/help")
}

// BenchmarkLongNotebook reports the time of cells near the 200th over that of
// cells near the 10th. Each adds a type, a function and a variable. It also
// reports the worker's resident memory for each cell.
func BenchmarkLongNotebook(b *testing.B) {
	next := func(u *user) float64 {
		const code = "type T# struct{ n int }\nfunc f#(t T#) int { return t.n + # }\nv# := T#{#}\nfmt.Println(f#(v#))"
		return elapsed(func() { u.run(strings.ReplaceAll(code, "#", fmt.Sprint(u.count))) })
	}
	resident := func(u *user) (megabytes float64) {
		var size, pages float64
		if _, err := fmt.Sscan(u.run(`statm, err := os.ReadFile("/proc/self/statm"); fmt.Print(string(statm))`), &size, &pages); err != nil {
			b.Fatal(err)
		}
		return pages * float64(os.Getpagesize()) / 1e6
	}
	var early, late []float64
	for b.Loop() {
		young, old := newUser(b, testConfig(b)), newUser(b, testConfig(b))
		for young.count < 10-rounds/2 {
			next(young)
		}
		for old.count < 200-rounds/2 {
			next(old)
		}
		for range rounds {
			early, late = append(early, next(young)), append(late, next(old))
		}
		b.ReportMetric((resident(old)-resident(young))/float64(old.count-young.count), "MB/cell")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(late)/median(early), "200th/10th")
}

// BenchmarkHotLoop reports the time of a loop in a cell over that in a program.
func BenchmarkHotLoop(b *testing.B) {
	const decls = `
		func mix(n int) (sum int) { for i := 0; i < n; i++ { sum += i * i % 7 }; return sum }
		func dot(x, y []float64) (sum float64) { for i := range x { sum += x[i] * y[i] }; return sum }
		func fib(n int) int { if n < 2 { return n }; return fib(n-1) + fib(n-2) }
	`
	for _, c := range []struct{ name, work string }{
		{"function", "sum := mix(2e8)"},
		{"slices", "x, sum := make([]float64, 1000), 0.0; for range 300_000 { sum += dot(x, x) }"},
		{"recursion", "sum := fib(38)"},
		{"top-level", "sum := 0; for i := 0; i < 2e8; i++ { sum += i * i % 7 }"},
	} {
		b.Run(c.name, func(b *testing.B) {
			u := newUser(b, testConfig(b))
			dir := programDir(b, u)
			work := "start := time.Now(); " + c.work + "; fmt.Println(time.Since(start).Seconds(), sum)"
			writeFiles(b, dir, map[string]string{"main.go": "package main\nimport (\"fmt\"; \"time\")" + decls + "func main() {" + work + "}"})
			seconds := func(output string) float64 {
				s, err := strconv.ParseFloat(strings.Fields(output)[0], 64)
				if err != nil {
					b.Fatal(err)
				}
				return s
			}
			var cells, programs []float64
			for b.Loop() {
				for range rounds / 2 {
					cells, programs = append(cells, seconds(u.run(decls+work))), append(programs, seconds(goRun(b, dir)))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(slices.Min(cells)/slices.Min(programs), "cell/native")
		})
	}
}
