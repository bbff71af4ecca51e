package engine

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// edit runs code as the cell with an id, as a front end does, and returns its output.
func (u *user) edit(id, code string, deleted ...string) string {
	u.t.Helper()
	out := new(recorder)
	u.count++
	if err := u.Execute(u.t.Context(), Cell{Code: code, Count: u.count, ID: id, Deleted: deleted}, out); err != nil {
		u.t.Fatalf("cell:\n%s\nfailed: %v", code, err)
	}
	return out.String()
}

func (u *user) sees(got string, want ...string) {
	u.t.Helper()
	for _, part := range want {
		if !strings.Contains(got, part) || part == "" && got != "" {
			u.t.Errorf("In[%d] shows:\n%s\nwant %q in it", u.count, got, part)
		}
	}
}

func TestAnEditNamesTheCellsThatItPutsOutOfDate(t *testing.T) {
	config := testConfig(t)
	u := newUser(t, config)
	for range 2 { // Running from top to bottom says nothing, the second time too.
		u.sees(u.edit("a", "width := 2")+u.edit("b", "area := width * width")+u.edit("c", "other := 1")+u.edit("d", "text := fmt.Sprint(area)"), "")
	}
	u.sees(u.edit("a", "width := 3"), "Now out of date: In[6], In[8].")
	u.sees(u.edit("s", "%stale"), "In[6]  reads width", "In[8]  reads area")
	u.edit("r", "%refresh")
	u.sees(u.edit("p", "fmt.Println(text)"), "9")
	u.sees(u.edit("s", "%stale"), "No cell is out of date.")
	u.sees(u.edit("e", "var _ = 0", "c"), "In[7] was deleted", "other")

	u.edit("x", "%export out")
	program, _ := os.ReadFile(filepath.Join(config.Dir, "out", "main.go"))
	if got := goRun(t, filepath.Join(config.Dir, "out")); got != "9" || strings.Contains(string(program), "other") {
		t.Errorf("the exported program prints %q:\n%s", got, program)
	}
}

func TestTestsAndBenchmarksRunFromCells(t *testing.T) {
	u := newUser(t, testConfig(t))
	u.fails("%test", "no such function")
	u.run(`kept := 7
func double(n int) int { return n + 2 }
func TestDouble(t *testing.T) { if got := double(3); got != 6 { t.Errorf("got %d", got) } }
func ExampleDouble() {
	fmt.Println(double(2))
	// Output: 4
}
func BenchmarkDouble(b *testing.B) { for range b.N { double(1) }; b.SkipNow() }`)
	output, report := u.try(t.Context(), "%test", new(recorder))
	u.sees(output+report, "--- FAIL: TestDouble", "got 5", "--- PASS: ExampleDouble", "not all passed")
	u.sees(u.run("func double(n int) int { return 2 * n }\n%test"), "--- PASS: TestDouble", "PASS")
	u.sees(u.run("func BenchmarkDouble(b *testing.B) { for b.Loop() { double(1) } }\n%bench"), "BenchmarkDouble", "ns/op")

	output, _ = u.try(t.Context(), "func TestPanic(t *testing.T) { _ = []int{}[kept] }\n%test Panic", new(recorder))
	u.sees(output, "--- FAIL: TestPanic", "index out of range")
	u.shows("kept", "7")
}

func TestProfileAndCallersUseTheUsersNames(t *testing.T) {
	u := newUser(t, testConfig(t))
	u.run("//go:noinline\nfunc spin(n int) (sum int) { for i := range n { sum += i * i % 7 }; return sum }")
	u.sees(u.run("%profile\nfor start := time.Now(); time.Since(start) < time.Second; { spin(1e6) }"), "spin")
	u.shows("func who() string { at, _, _, _ := runtime.Caller(0); return runtime.FuncForPC(at).Name() }\nwho()", "main.who")
	u.shows("func generic() int { type U[_ any] int; return int(U[string](4)) }\ngeneric()", "4")
}

func TestAnErrorThatACallDropsFailsTheCell(t *testing.T) {
	u := newUser(t, testConfig(t))
	u.fails("os.Remove(\"no/such/file\")\nfmt.Println(\"on\")", "no such file")
	u.shows("_ = os.Remove(\"no/such/file\")\nfmt.Println(\"on\")", "on")
}

func TestACellThatEatsAllMemoryIsStopped(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux says how much memory is left")
	}
	u := newUser(t, testConfig(t))
	// The worker caps its own memory, so the machine's is never at risk.
	u.run("kept := 7\nsyscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: 2 << 30, Max: 2 << 30})")
	u.fails("var all []int\nfor { all = append(all, 1) }", "of memory left")
	u.shows("fmt.Println(kept, len(all) > 1e6)", "7 true")
}

func TestSaveWritesTheDefinitionsAndWhatTheyNeed(t *testing.T) {
	config := libraryConfig(t)
	u := newUser(t, config)
	u.run("power, unrelated := 2.0, 0\nnoise := \"not needed\"\nfunc boost(x float64) float64 { return math.Pow(x, power) }")
	u.run(`pipeline.DefineMeasure("mine", func(c pipeline.Candidate) float64 { return 1 })`)
	u.run(`pipeline.DefineMeasure("mine", func(c pipeline.Candidate) float64 { return boost(float64(c.Alone)) })`)
	u.run("%save mine.go")
	saved, _ := os.ReadFile(filepath.Join(config.Dir, "mine.go"))
	if text := string(saved); strings.Count(text, "DefineMeasure") != 1 || !strings.Contains(text, "2.0") || !strings.Contains(text, "func boost") || strings.Contains(text, "not needed") {
		t.Errorf("the file holds:\n%s", text)
	}
}
