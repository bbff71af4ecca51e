package system

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

var undisturbed struct {
	sync.Once
	files map[string]string
	took  time.Duration
}

// demoOutputs returns the outputs of one cold run of demo on one worker, by another user in another folder.
func demoOutputs(t *testing.T) map[string]string {
	undisturbed.Do(func() {
		u := newUser(t)
		began := time.Now()
		u.exits(0, u.termhood("run", "demo", "--jobs", "1"))
		undisturbed.files, undisturbed.took = u.outputs("out"), time.Since(began)
	})
	return undisturbed.files
}

// killAndResume kills cold runs at random moments. What is in the output folder
// must be whole at once, and the next run must end as an undisturbed one.
func killAndResume(t *testing.T, times int) {
	want, random := demoOutputs(t), rand.New(rand.NewPCG(1, 2))
	for range times {
		u := newUser(t)
		u.must(os.Mkdir(u.path("out"), 0o777))
		cmd := u.termhood("run", "demo", "--jobs", "4")
		u.must(cmd.Start())
		time.Sleep(time.Duration(random.Float64() * float64(undisturbed.took)))
		_, _ = cmd.Process.Kill(), cmd.Wait()
		for name, content := range u.outputs("out") {
			if !strings.Contains(name, "/.") && content != want[name] {
				t.Fatalf("%s is half written", name)
			}
		}
		u.exits(0, u.termhood("run", "demo", "--jobs", "4"))
		u.sameOutputs(want, "out")
	}
}

func TestAKilledRunResumes(t *testing.T) { killAndResume(t, 2) }

// together runs commands at once, and cleans the store over and over until they end.
func (u *user) together(commands ...*exec.Cmd) {
	ended := make(chan error)
	for _, cmd := range commands {
		go func() {
			out, err := cmd.CombinedOutput()
			if err != nil {
				err = fmt.Errorf("%s: %w\n%s", cmd, err, out)
			}
			ended <- err
		}()
	}
	for running := len(commands); running > 0; {
		select {
		case err := <-ended:
			if running--; err != nil {
				u.Error(err)
			}
		case <-time.After(200 * time.Millisecond):
			u.exits(0, u.termhood("store", "clean"))
		}
	}
}

func TestRunsShareAStoreThatIsBeingCleaned(t *testing.T) {
	u := newUser(t)
	u.together(u.termhood("run", "demo", "--out", "a"), u.termhood("run", "demo", "--out", "b"))
	u.sameOutputs(demoOutputs(t), "a")
	u.sameOutputs(demoOutputs(t), "b")
}

func TestDamagedEntriesAreRecomputed(t *testing.T) {
	u := newUser(t)
	u.exits(0, u.termhood("run", "demo"))
	entries, err := filepath.Glob(u.path("home/store/*/*"))
	u.must(err)
	for i, entry := range entries {
		data, err := os.ReadFile(entry)
		u.must(err)
		if data[len(data)/2] ^= 1; i%2 == 0 {
			data = data[:len(data)/2]
		}
		u.must(os.WriteFile(entry, data, 0o666))
	}
	if out := u.exits(0, u.termhood("run", "demo", "--out", "again")); !strings.Contains(out, " 0 found in the store") {
		t.Errorf("a damaged entry was served:\n%s", out)
	}
	u.sameOutputs(demoOutputs(t), "again")
}

const small = `version: 1
params: {c: 1}
steps:
  given: {use: cvalue_star, c_m: $c, sweep: {c_h: [1, 2]}}
tables:
  t: {cells: {from: given}}
figures:
  f: {cells: {from: given, row: c, column: $c_h, value: c_m}}
`

func TestAFailedWriteKeepsTheLastOutput(t *testing.T) {
	u := newUser(t).ordinary()
	u.write("small.yaml", small)
	u.exits(0, u.termhood("run", "small.yaml"))
	good := u.outputs("out")
	fails := func(cmd *exec.Cmd, want string) {
		t.Helper()
		if out := u.exits(1, cmd); !strings.Contains(out, want) {
			t.Errorf("got %q, want %q", out, want)
		}
		u.sameOutputs(good, "out")
	}
	// A limit on the size of files fails a write halfway, as a full disk does: here that of a figure, after the table.
	fails(u.limited("-f 16", "run", "small.yaml", "--set", "c=2"), "cannot write out/small: file too large")
	fails(u.limited("-f 0", "run", "small.yaml", "--set", "c=3"), "cannot write to the store in "+u.path("home/store"))
	u.must(os.Chmod(u.path("out/small"), 0o555))
	defer func() { u.must(os.Chmod(u.path("out/small"), 0o755)) }()
	fails(u.termhood("run", "small.yaml", "--set", "c=4"), "cannot write out/small: permission denied")
}

// endless has a quick task, and one that would take hours.
const endless = `version: 1
steps:
  text: {use: corpus, source: sample}
  vectors: {corpus: text, arch: skipgram, dim: 4000, epochs: 1000, negatives: 50}
`

// waitFor polls until a condition holds.
func (u *user) waitFor(what string, holds func() bool) {
	u.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.Fatalf("gave up waiting for %s", what)
		}
	}
}

func TestAnInterruptStopsATaskAndKeepsTheFinishedOnes(t *testing.T) {
	u := newUser(t)
	u.write("endless.yaml", endless)
	cmd, stderr := u.termhood("run", "endless.yaml"), new(bytes.Buffer)
	cmd.Stderr = stderr
	u.must(cmd.Start())
	oneLeft := func() bool {
		return strings.Contains(u.exits(0, u.termhood("run", "endless.yaml", "--dry-run")), "1 of 2 tasks would run")
	}
	u.waitFor("the first task", oneLeft)
	u.must(cmd.Process.Signal(os.Interrupt))
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(stderr.String(), "interrupted") || !oneLeft() {
		t.Errorf("%v: %s", err, stderr)
	}
}

// startWaitingCommand starts a run whose command hangs in a child, until the file "go-on" exists.
// The pipe that it returns is held open by that child.
func (u *user) startWaitingCommand(prefix ...string) (*exec.Cmd, *os.File) {
	u.write("wait.sh", "(until [ -e go-on ] || [ ! -e wait.sh ]; do sleep 0.05; done) > pipe &\nwait\nprintf 'a,b\\nx,1\\n' > \"$1\"\n")
	u.write("wait.yaml", "version: 1\nsteps:\n  wait: {use: command, run: [sh, wait.sh, '{out}'], gives: table}\ntables:\n  t: {cells: {from: wait}}\n")
	u.must(syscall.Mkfifo(u.path("pipe"), 0o666))
	words := slices.Concat(prefix, []string{u.binary, "run", "wait.yaml", "--allow-code"})
	cmd := u.command(words[0], words[1:]...)
	u.must(cmd.Start())
	pipe, err := os.Open(u.path("pipe"))
	u.must(err)
	u.Cleanup(func() { _ = pipe.Close() })
	return cmd, pipe
}

func TestAHangingCommandEndsWithItsRun(t *testing.T) {
	for _, ending := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if ending == syscall.SIGHUP && signal.Ignored(ending) {
			continue // The tests themselves run under nohup.
		}
		u := newUser(t)
		cmd, pipe := u.startWaitingCommand()
		u.must(cmd.Process.Signal(ending))
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
			t.Fatalf("after the signal %q: %v", ending, err)
		}
		// The pipe ends when the last process that holds it does.
		_, err := io.ReadAll(pipe)
		u.must(err)
	}
}

func TestARunUnderNohupOutlivesItsTerminal(t *testing.T) {
	u := newUser(t)
	cmd, _ := u.startWaitingCommand("sh", "-c", `trap "" HUP; exec "$@"`, "sh")
	u.must(cmd.Process.Signal(syscall.SIGHUP))
	u.write("go-on", "")
	u.must(cmd.Wait())
}

func TestASpecWritesNowhereElse(t *testing.T) {
	u := newUser(t)
	u.write("terms.txt", "soil\n")
	u.write("evil.yaml", `version: 1
steps:
  given: {use: cvalue_star, sweep: {c_h: {../../../../../escaped: 1, ..: 2}}}
  saved: {use: ranker_file, ranker: given}
files: {models: {from: saved}}
`)
	u.write("out/evil/run.json", `{"version": 1, "spec": {"documents": [{}]}, "outputs": {"../../terms.txt": "x"}}`)
	u.exits(0, u.termhood("run", "evil.yaml", "--force"))
	files := u.outputs("..")
	for name := range files {
		if name, _ = strings.CutPrefix(name, filepath.Base(u.dir)); !strings.HasPrefix(name, "/out/evil/") && !strings.HasPrefix(name, "/home/") && name != "/evil.yaml" && name != "/terms.txt" {
			t.Errorf("wrote %s", name)
		}
	}
	if len(u.outputs("out/evil/files/models")) != 2 || files[filepath.Base(u.dir)+"/terms.txt"] == "" {
		t.Error("a model was not written, or a file outside the folder was removed")
	}
}

func TestInputPastALimitIsRefusedUnderAMemoryCap(t *testing.T) {
	u := newUser(t)
	aliases := "version: 1\nparams:\n  a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		aliases += fmt.Sprintf("  a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	thousand := "["
	for i := range 1000 {
		thousand += fmt.Sprint(i+1, ", ")
	}
	u.write("aliases.yaml", aliases)
	u.write("deep.yaml", "version: 1\ntitle: "+strings.Repeat("[", 200_000))
	u.write("sweep.yaml", strings.Replace(endless, "dim: 4000, epochs: 1000", fmt.Sprintf("sweep: {seed: %s], dim: %[1]s], window: %[1]s]}", thousand), 1))
	u.write("terms.txt", strings.Repeat("x", 40<<20))
	u.write("ranking.tsv", "rank\tterm\n1\tsoil\n")
	for want, args := range map[string][]string{
		"aliases expanded":  {"run", "aliases.yaml"},
		"levels deep":       {"run", "deep.yaml"},
		"1000000000 points": {"run", "sweep.yaml"},
		"dim must be at":    {"embed", "sample", "-o", "v.txt", "--dim", "1000000000"},
		"terms.txt:1":       {"terms", "score", "ranking.tsv", "--gold", "terms.txt"},
	} {
		if out := u.exits(2, u.limited("-d 500000", args...)); !strings.Contains(out, want) {
			t.Errorf("%v: got %.300s, want %q", args, out, want)
		}
	}
}
