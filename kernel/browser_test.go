//go:build full || long

package kernel_test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/termhood/termhood/internal/testenv/browser"
)

// A lab is JupyterLab in Chromium, both on loopback.
type lab struct {
	*browser.Page
	url, token string
}

// labSettings keep every cell in the page, and JupyterLab from asking about news.
const labSettings = `{
	"@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
	"@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": false}}`

func startLab(t *testing.T, dir string) *lab {
	l := &lab{Page: browser.Open(t), token: rand.Text()}
	l.Prelude = prelude
	l.saveSettings()
	server := python(t, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser",
		"--ServerApp.root_dir="+dir, "--IdentityProvider.token="+l.token, "--LabApp.extension_manager=readonly")
	server.Env = append(server.Environ(), "JUPYTERLAB_WORKSPACES_DIR="+t.TempDir()) // or an earlier test's tabs are opened again
	l.serve(server, func() bool {
		var running struct{ URL string }
		content, _ := os.ReadFile(filepath.Join(os.Getenv("JUPYTER_RUNTIME_DIR"), fmt.Sprintf("jpserver-%d.json", server.Process.Pid)))
		_ = json.Unmarshal(content, &running) // It is not there, or not whole, until the server is ready.
		l.url = running.URL
		return l.url != "" && listens(t, l.url)
	})
	return l
}

// listens reports whether a server takes connections. Jupyter announces its address a moment before it does.
func listens(t *testing.T, address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", parsed.Host)
	return err == nil && connection.Close() == nil
}

// serve starts a server for the length of the test, and waits until it is ready.
func (l *lab) serve(server *exec.Cmd, ready func() bool) {
	var log strings.Builder
	server.Stdout, server.Stderr, server.WaitDelay = &log, &log, time.Second
	l.Check(server.Start())
	l.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		if err := server.Wait(); l.Failed() {
			l.Logf("the server (%v):\n%s", err, &log)
		}
	})
	for deadline := time.Now().Add(2 * time.Minute); !ready(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			l.Fatal("the server did not start")
		}
	}
}

func (l *lab) saveSettings() {
	var settings map[string]json.RawMessage
	l.Check(json.Unmarshal([]byte(labSettings), &settings))
	for plugin, values := range settings {
		path := filepath.Join(os.Getenv("JUPYTER_CONFIG_DIR"), "lab", "user-settings", strings.Replace(plugin, ":", "/", 1)+".jupyterlab-settings")
		l.Check(os.MkdirAll(filepath.Dir(path), 0o777))
		l.Check(os.WriteFile(path, values, 0o666))
	}
}

// prelude names the open notebook.
const prelude = `const app = window.jupyterapp, panel = [...app?.shell.widgets("main") ?? []].find(w => w.sessionContext), notebook = panel?.content;`

func (l *lab) command(id string) {
	l.Helper()
	l.Eval(fmt.Sprintf("app.commands.execute(%q)", id))
}

const kernelIsIdle = `panel?.sessionContext?.session?.kernel?.status == "idle"`

// awaitNotebook waits for the notebook and its kernel, and makes it the target of commands.
func (l *lab) awaitNotebook() {
	l.Helper()
	l.Await("panel?.context.isReady && " + kernelIsIdle)
	l.Await("(notebook.node.focus(), app.shell.currentWidget == panel)")
}

// runLesson opens a notebook and runs all its cells.
func (l *lab) runLesson(name string) {
	l.Helper()
	l.Do(chromedp.Navigate(l.url + "lab/tree/" + name + "?token=" + l.token))
	l.awaitNotebook()
	l.Eval("app.restored.then(() => app.shell.collapseLeft())")
	l.runAll()
}

// runAll empties the notebook of its outputs, and runs all its cells.
func (l *lab) runAll() {
	l.Helper()
	l.Eval("window.answered = false")
	l.command("notebook:clear-all-cell-outputs")
	l.command("notebook:run-all-cells")
	// The command returns, and shows the other cells as idle, at the first error, also one that the lesson
	// expects and goes on from. An empty request is answered only after all of them.
	l.Eval(`void panel.sessionContext.session.kernel.requestExecute({code: "", silent: true}).done.then(() => window.answered = true)`)
	l.Await("window.answered")
	if left := l.Eval(`notebook.widgets.filter(c => c.model.type == "code" && c.model.sharedModel.source.trim() && !c.model.executionCount).length`); left != "0" {
		l.Fatalf("%s cells did not run: %s", left, l.Eval(`all('[data-mime-type$="stderr"], [data-mime-type$="error"]').map(e => e.innerText)`))
	}
}
