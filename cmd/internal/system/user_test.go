package system

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/internal/testenv"
)

// A user has a folder to work in, with a TERMHOOD_HOME inside it.
type user struct {
	*testing.T
	dir, binary string
	env         []string
	id          *syscall.Credential
}

func newUser(t *testing.T) *user {
	// Unlike t.TempDir, this can be opened to another user.
	parent, err := os.MkdirTemp("", "termhood-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(parent) })
	u := &user{T: t, dir: filepath.Join(parent, "thèse de Zoé"), binary: testenv.Binary(t)}
	u.must(errors.Join(os.Chmod(parent, 0o755), os.Mkdir(u.dir, 0o755)))
	u.env = []string{"TERMHOOD_HOME=" + u.path("home"), "TERMHOOD_DATA_MIRROR=" + u.path("no mirror")}
	return u
}

// ordinary makes the user one whom permissions bind, if the tests run as root.
func (u *user) ordinary() *user {
	if os.Geteuid() == 0 {
		const nobody = 65534
		u.must(exec.Command("cp", u.binary, u.path("termhood")).Run())
		u.must(os.Chown(u.dir, nobody, nobody))
		u.binary, u.id = u.path("termhood"), &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	return u
}

func (u *user) path(name string) string { return filepath.Join(u.dir, name) }

func (u *user) must(err error) {
	if u.Helper(); err != nil {
		u.Fatal(err)
	}
}

func (u *user) write(name, text string) {
	u.Helper()
	u.must(errors.Join(os.MkdirAll(filepath.Dir(u.path(name)), 0o777), os.WriteFile(u.path(name), []byte(text), 0o666)))
}

func (u *user) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(u.Context(), program, args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = u.dir, append(os.Environ(), u.env...), &syscall.SysProcAttr{Credential: u.id}
	return cmd
}

func (u *user) termhood(args ...string) *exec.Cmd { return u.command(u.binary, args...) }

// limited is a call of termhood under the limits of the shell's ulimit.
func (u *user) limited(limit string, args ...string) *exec.Cmd {
	return u.command("sh", append([]string{"-c", "ulimit " + limit + ` && exec "$@"`, "sh", u.binary}, args...)...)
}

// exits runs a command that must end with a code, and returns all that it printed.
func (u *user) exits(code int, cmd *exec.Cmd) string {
	u.Helper()
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		u.Fatalf("%s: %v, want exit code %d\n%s", cmd, err, code, out)
	}
	return string(out)
}

// outputs returns the content of the files in a folder, but for run.json.
func (u *user) outputs(dir string) map[string]string {
	u.Helper()
	files, root := map[string]string{}, os.DirFS(u.path(dir))
	u.must(fs.WalkDir(root, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() || d.Name() == "run.json" {
			return err
		}
		data, err := fs.ReadFile(root, name)
		files[name] = string(data)
		return err
	}))
	return files
}

// sameOutputs fails unless a folder holds the wanted files.
func (u *user) sameOutputs(want map[string]string, dir string) {
	u.Helper()
	if diff := cmp.Diff(want, u.outputs(dir)); diff != "" {
		u.Fatalf("%s differs from an undisturbed run:\n%.2000s", dir, diff)
	}
}

// edit replaces the first occurrence of a text in a file.
func (u *user) edit(path, old, replacement string) {
	u.Helper()
	text, err := os.ReadFile(u.path(path))
	if u.must(err); !strings.Contains(string(text), old) {
		u.Fatalf("%s lacks %q", path, old)
	}
	u.write(path, strings.Replace(string(text), old, replacement, 1))
}
