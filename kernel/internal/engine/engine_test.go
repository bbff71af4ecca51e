package engine

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

func TestNotebooks(t *testing.T) {
	for _, name := range []string{"values", "language", "failure"} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t, testConfig(t))
			runNotebook(u, name)
			u.allThin()
		})
	}
}

// runNotebook runs a file of testdata, whose format values.txt explains.
func runNotebook(u *user, name string) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txt"))
	if err != nil {
		u.t.Fatal(err)
	}
	for sections := archive.Files; len(sections) > 0; {
		code, out := strings.TrimSuffix(string(sections[0].Data), "\n"), new(recorder)
		ctx, cancel := context.WithTimeout(u.t.Context(), 5*time.Minute)
		want := map[string]string{}
		if sections[0].Name == "interrupted" {
			out.printed, want["shows"], want["fails"] = func(string) { cancel() }, "go", "interrupted"
		}
		for sections = sections[1:]; len(sections) > 0 && (sections[0].Name == "shows" || sections[0].Name == "fails"); sections = sections[1:] {
			want[sections[0].Name] = strings.TrimSpace(string(sections[0].Data))
		}
		output, report := u.try(ctx, code, out)
		cancel()
		wrong := output != want["shows"] || (report == "") != (want["fails"] == "") || strings.Contains(report, cell.Mark) || strings.Contains(report, "generated")
		for line := range strings.SplitSeq(want["fails"], "\n") {
			wrong = wrong || !strings.Contains(report, line)
		}
		if wrong {
			u.t.Errorf("In[%d]:\n%s\nshows:\n%s\nfails:\n%s\nwant %q", u.count, code, output, report, want)
		}
	}
}

func TestMagics(t *testing.T) {
	config := testConfig(t)
	u := newUser(t, config)
	for _, m := range cell.Magics {
		if _, served := magics[m.Name]; !strings.Contains(u.run("%help"), m.Name) || !served && !slices.Contains([]string{"%time", "%profile", "%refresh"}, m.Name) {
			t.Errorf("%s is not both served and listed", m.Name)
		}
	}
	u.fails("fmt.Println(1)\n%whoo", `did you mean "%who"?`)
	u.fails("%forget", "%forget NAME...")
	u.fails("!exit 3", "exit status 3")
	u.fails("%cd absent", "no such file")
	u.run("!mkdir 'a b'\n%cd a b\n%env GREETING = it's `on")
	u.shows("!echo \"$GREETING\" > note\ndata, _ := os.ReadFile(\"note\")\nn := 7\n%env GREETING\nn = n %\n4\ntext := `\n%who\n`\nfmt.Print(string(data))", "it's `on\nit's `on")
	u.shows("type T int\nfunc (T) M() {}\n%forget data text\n%who", "var n  int  3\ntype T int\nfunc (T) M()")
	u.fails("%forget T.M\nT(1).M()", "no field or method M")
	if got := u.run("%time n++\nn"); !strings.HasPrefix(got, "Wall time: ") || !strings.HasSuffix(got, "\n4") {
		t.Errorf("%%time shows %q", got)
	}
	u.shows("%reset\n%who\n!cat note", "Nothing is declared.\nit's `on")
	u.fails("n", "undefined: n")

	if err := u.Close(); err != nil {
		t.Fatal(err)
	}
	b := u.latest().backend
	if _, err := os.Stat(b.dir); err == nil || b.worker.alive() || b.checker.alive() {
		t.Error("a process or a folder outlives its session")
	}
}

func TestParameters(t *testing.T) {
	u := newUser(t, testConfig(t))
	const parameters = "name, n := \"a\", 1\nvar wait time.Duration\nconst rate = 0.5\ndims := []uint8{1}"
	u.run(parameters)
	code, err := ParameterCell(parameters, []string{"name=x\" + \n%reset", "n=010", "wait=2s", "rate=2", "dims=50, 100"})
	if err != nil {
		t.Fatal(err)
	}
	u.run(code)
	u.shows(`fmt.Printf("%q %v %v %T %v", name, n, wait, rate, dims)`, `"x\" + \n%reset" 10 2s float64 [50 100]`)
	u.fails("%set n=os.Getpid()", "n has the type int")
	u.fails("%set dims=300", "dims has the type []uint8")
	for _, setting := range []string{"nam=1", "name"} {
		if _, err := ParameterCell(parameters, []string{setting}); !fault.IsInput(err) {
			t.Errorf("%s gives %v, want an input error", setting, err)
		}
	}
}

func TestInputAndComms(t *testing.T) {
	u := newUser(t, testConfig(t))
	read := func(code, want string, answers ...string) {
		t.Helper()
		out := &recorder{answers: answers}
		if got, report := u.try(t.Context(), code, out); got != want || report != "" || len(out.answers) > 0 {
			t.Errorf("%s shows %q, fails with %q and leaves %q, want %q", code, got, report, out.answers, want)
		}
	}
	read("in := bufio.NewReader(os.Stdin)\nvar a, b int\nfmt.Scan(&a, &b)\nrest, _ := io.ReadAll(in)\nfmt.Println(a+b, len(rest))", "5 4", "2", "3", "abc")
	read(`import ("github.com/termhood/termhood/kernel/internal/engine/host"; "github.com/termhood/termhood/kernel/internal/engine/wire")
		host.HandleComms(func(ctx context.Context, c wire.Comm) error {
			fmt.Println("before")
			host.Comm(c)
			fmt.Println("after", 1/len(c.ID))
			return nil
		})
		line, _ := in.ReadString('\n')
		fmt.Print(line)`, "again", "again")

	out := new(recorder)
	if err := u.Comm(t.Context(), wire.Comm{Type: "comm_msg", ID: "x"}, out); err != nil || out.String() != "before\ncomm_msg x\nafter 1" {
		t.Errorf("a comm message shows %q and fails with %v", out, err)
	}
	if err := u.Comm(t.Context(), wire.Comm{}, out); err == nil || !strings.Contains(err.Error(), "divide by zero") {
		t.Errorf("a handler's panic gives %v", err)
	}
}

func writeFiles(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if err := (sourceFiles{name: []byte(text)}).write(dir); err != nil {
			t.Fatal(err)
		}
	}
}

func goRun(t testing.TB, dir string) string {
	t.Helper()
	cmd := exec.Command("go", "run", ".")
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		program, _ := os.ReadFile(filepath.Join(dir, "main.go"))
		t.Fatalf("go run: %v\n%s\n%.9000s", err, out, program)
	}
	return strings.TrimSpace(string(out))
}

func TestExportRunsAsTheNotebookDid(t *testing.T) {
	config := testConfig(t)
	u := newUser(t, config)
	var outputs []string
	for _, code := range []string{
		"// Name is a name.\ntype Name struct{ text string }\ntype User struct{ Name }\nfunc size() int { return 1 }\nu, order := User{Name{\"a\"}}, binary.BigEndian\nfmt.Println(u, size())",
		"func (n Name) String() string { return \"<\" + n.text + \">\" }\nfunc size() int { unused := 0; return 2 }\nfunc spare() {}\ndefer fmt.Println(\"end\")\n%time\nfmt.Println(u.Name, size(), order, ctx.Err())",
		"u := strings.Repeat(\"b\", size())\nn, err := strconv.Atoi(\"4\")\nn + len(u)",
		"n = 9\npanic(n)\nn = 0",
		"n",
	} {
		output, _ := u.try(t.Context(), code, new(recorder))
		output, _, _ = strings.Cut(output, "\nWall time")
		outputs = append(outputs, output)
	}
	u.run("%export out")
	want := strings.ReplaceAll(strings.Join(outputs, "\n"), "\n\n", "\n")
	if got := goRun(t, filepath.Join(config.Dir, "out")); got != want || !strings.Contains(want, "<a> 2") {
		t.Errorf("the program prints:\n%s\nthe notebook:\n%s", got, want)
	}
	u.run("%export out")
	writeFiles(t, config.Dir, map[string]string{"mine.go": "package mine\n"})
	u.fails("%export mine.go", "is left as it is")
}

func TestMissingToolsAreNamed(t *testing.T) {
	config := testConfig(t)
	path := os.Getenv("PATH")
	t.Setenv("PATH", t.TempDir())
	u := newUser(t, config)
	u.fails("1", `no "go" command`)
	t.Setenv("PATH", path)
	t.Setenv("CC", "absent-cc")
	u.fails("1", `C compiler to link them, and there is no "absent-cc"`)
	t.Setenv("CC", "")
	u.shows("%who", "Nothing is declared.")
}
