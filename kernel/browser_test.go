//go:build full || long

package kernel_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// patience only turns a hang into a failure.
const patience = 3 * time.Minute

// A lab is JupyterLab in Chromium, both on loopback.
type lab struct {
	*testing.T
	browser    context.Context
	url, token string
}

// labSettings keep every cell in the page, and JupyterLab from asking about news.
const labSettings = `{
	"@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
	"@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": false}}`

func startLab(t *testing.T, dir string) *lab {
	l := &lab{T: t, token: rand.Text()}
	l.saveSettings()
	server := python(t, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser",
		"--ServerApp.root_dir="+dir, "--IdentityProvider.token="+l.token, "--LabApp.extension_manager=readonly")
	server.Env = append(server.Environ(), "JUPYTERLAB_WORKSPACES_DIR="+t.TempDir()) // or an earlier test's tabs are opened again
	var log strings.Builder
	server.Stdout, server.Stderr, server.WaitDelay = &log, &log, time.Second
	l.check(server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		if err := server.Wait(); t.Failed() {
			t.Logf("JupyterLab (%v):\n%s", err, &log)
		}
	})
	l.startBrowser()
	info := filepath.Join(os.Getenv("JUPYTER_RUNTIME_DIR"), fmt.Sprintf("jpserver-%d.json", server.Process.Pid))
	for deadline := time.Now().Add(2 * time.Minute); l.url == ""; time.Sleep(100 * time.Millisecond) {
		var running struct{ URL string }
		if content, err := os.ReadFile(info); err == nil && json.Unmarshal(content, &running) == nil {
			l.url = running.URL
		} else if time.Now().After(deadline) {
			t.Fatal("JupyterLab did not start")
		}
	}
	return l
}

func (l *lab) saveSettings() {
	var settings map[string]json.RawMessage
	l.check(json.Unmarshal([]byte(labSettings), &settings))
	for plugin, values := range settings {
		path := filepath.Join(os.Getenv("JUPYTER_CONFIG_DIR"), "lab", "user-settings", strings.Replace(plugin, ":", "/", 1)+".jupyterlab-settings")
		l.check(os.MkdirAll(filepath.Dir(path), 0o777))
		l.check(os.WriteFile(path, values, 0o666))
	}
}

func (l *lab) startBrowser() {
	chromium, err := exec.LookPath("chromium")
	l.check(err)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.StartTimeout(patience))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	l.Cleanup(stopBrowser)
	browser, closeTab := chromedp.NewContext(allocator)
	l.Cleanup(closeTab)
	l.browser = browser
	l.do(chromedp.EmulateViewport(1100, 900))
	_, err = chromedp.Call(browser, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	l.check(err)
	l.Cleanup(func() {
		if l.Failed() {
			l.screenshot("failure")
		}
	})
}

func (l *lab) check(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

func (l *lab) do(steps ...chromedp.Action[chromedp.Void]) {
	l.Helper()
	l.check(chromedp.Do(l.browser, steps...))
}

// prelude names the open notebook, and a way to list elements.
const prelude = `const app = window.jupyterapp, panel = [...app?.shell.widgets("main") ?? []].find(w => w.sessionContext), notebook = panel?.content,
	all = selector => [...document.querySelectorAll(selector)];`

// eval returns the value of a JavaScript expression, as text.
func (l *lab) eval(expression string) string {
	l.Helper()
	value, err := chromedp.Run(l.browser, chromedp.Evaluate[string](
		fmt.Sprintf("(async () => { %s return String(await (%s)) })()", prelude, expression), chromedp.EvalAwaitPromise))
	l.check(err)
	return value
}

func (l *lab) await(condition string) {
	l.Helper()
	for deadline := time.Now().Add(patience); l.eval("Boolean("+condition+")") != "true"; time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			l.Fatalf("this never came true: %s", condition)
		}
	}
}

func (l *lab) command(id string) {
	l.Helper()
	l.eval(fmt.Sprintf("app.commands.execute(%q)", id))
}

const kernelIsIdle = `panel?.sessionContext?.session?.kernel?.status == "idle"`

// awaitNotebook waits for the notebook and its kernel, and makes it the target of commands.
func (l *lab) awaitNotebook() {
	l.Helper()
	l.await("panel?.context.isReady && " + kernelIsIdle)
	l.await("(notebook.node.focus(), app.shell.currentWidget == panel)")
}

// runLesson opens a notebook, empties it of its saved outputs, and runs all its cells.
func (l *lab) runLesson(name string) {
	l.Helper()
	l.do(chromedp.Navigate(l.url + "lab/tree/" + name + "?token=" + l.token))
	l.awaitNotebook()
	l.eval("app.restored.then(() => app.shell.collapseLeft())")
	l.command("notebook:clear-all-cell-outputs")
	l.command("notebook:run-all-cells")
	// The command returns, and shows the other cells as idle, at the first error, also one that the lesson
	// expects and goes on from. An empty request is answered only after all of them.
	l.eval(`void panel.sessionContext.session.kernel.requestExecute({code: "", silent: true}).done.then(() => window.answered = true)`)
	l.await("window.answered")
	if left := l.eval(`notebook.widgets.filter(c => c.model.type == "code" && c.model.sharedModel.source.trim() && !c.model.executionCount).length`); left != "0" {
		l.Fatalf("%s cells of %s did not run: %s", left, name, l.eval(`all('[data-mime-type$="stderr"], [data-mime-type$="error"]').map(e => e.innerText)`))
	}
}

// screenshot saves the window in the folder that TERMHOOD_SCREENSHOTS names, if it is set.
func (l *lab) screenshot(name string) {
	l.Helper()
	dir := os.Getenv("TERMHOOD_SCREENSHOTS")
	if dir == "" {
		return
	}
	l.do(chromedp.Sleep(500 * time.Millisecond)) // for transitions to end
	picture, err := chromedp.Run(l.browser, chromedp.CaptureScreenshot())
	l.check(err)
	l.check(os.MkdirAll(dir, 0o777))
	l.check(os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o666))
}
