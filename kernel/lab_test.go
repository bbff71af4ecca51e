//go:build full

package kernel_test

import (
	"encoding/json"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/internal/testenv/browser"
)

func TestFullLesson3InLab(t *testing.T) {
	install(t)
	lesson := lessons(t, "*3*")[0]
	l := startLab(t, filepath.Dir(lesson))
	l.runLesson(filepath.Base(lesson))
	// A figure has twice as many pixels as it is shown with.
	l.Await(`all(".jp-RenderedImage img").some(img => img.naturalWidth > 0 && Math.abs(img.naturalWidth - 2*img.getAttribute("width")) <= 1)`)
	if l.Eval(`notebook.node.innerText.includes("out of date")`) == "true" {
		t.Error("a run from top to bottom speaks of cells that are out of date")
	}

	l.drag(`all(".noUi-handle")[2]`, -200)
	l.Await(`/and c = 0\n[^]*?\tbacteria\t51/.test(` + widgetText + `)`)
	l.Screenshot("slider")

	// A click on a header sorts a table.
	const ranked = `all(".jp-OutputArea-output table").find(t => t.tHead.innerText.includes("frequency"))`
	l.Click(ranked + `.tHead.rows[0].cells[0]`)
	l.Click(ranked + `.tHead.rows[0].cells[0]`)
	l.Await(ranked + `.tBodies[0].rows[0].cells[0].innerText == "8"`)

	// An edit names the cells that it puts out of date, and refreshing them gives what a fresh run gives.
	const early, last = `notebook.widgets.find(c => c.model.sharedModel.source.includes("ExtractCandidates"))`, `notebook.widgets.at(-1)`
	l.Eval(`(m => m.source = m.source.replace("ExtractOptions{}", "ExtractOptions{NoPrepositions: true}"))(` + early + `.model.sharedModel)`)
	l.Eval(`notebook.activeCellIndex = notebook.widgets.indexOf(` + early + `)`)
	l.command("notebook:run-cell")
	l.Await(early + `.node.innerText.includes("Now out of date: In[4], In[5], In[6], In[7], In[8], In[9], In[10], In[11]")`)
	const report = "fmt.Print(\"AP \", scores.Table().Rows[1], \" END\")"
	l.addCell("%refresh")
	l.addCell(report)
	l.Await(last + `.outputArea.node.innerText.includes("END")`)
	refreshed := l.Eval(last + `.outputArea.node.innerText`)
	l.restart()
	l.runAll()
	if fresh := l.Eval(last + `.outputArea.node.innerText`); fresh != refreshed {
		t.Errorf("refreshing gives %q, and a fresh run %q", refreshed, fresh)
	}

	l.Eval("notebook.activeCellIndex = notebook.widgets.length - 1")
	l.command("notebook:insert-cell-below")
	l.command("notebook:enter-edit-mode")
	l.Await("notebook.activeCell.editor?.hasFocus()")
	l.Do(chromedp.KeyEvent("strings.HasP" + kb.Tab))
	l.Await(`notebook.activeCell.model.sharedModel.source == "strings.HasPrefix" || all(".jp-Completer-item").some(e => e.innerText.includes("HasPrefix"))`)
	l.Screenshot("completion")
}

const widgetText = `all(".widget-output")[0]?.innerText`

// controlsCell has each kind of control. Some texts make its function fail or wait.
const controlsCell = `display.Interact(ctx, func(ctx context.Context, n int, choice, text string) (string, error) {
	switch text {
	case "bad":
		return "", errors.New("it went wrong")
	case "slow":
		fmt.Println("waiting")
		<-ctx.Done()
		return "", ctx.Err()
	}
	return fmt.Sprintf("<%d %s %s>", n, choice, text), nil
}, display.Slider("n", 0, 100, 1, 50), display.Dropdown("choice", "a", "b", "c"), display.TextBox("text", "x"))`

func TestFullControlsKeepAnswering(t *testing.T) {
	install(t)
	source, _ := json.Marshal(controlsCell)
	l := startLab(t, testenv.Folder(t, "n.ipynb", `{"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": {"name": "termhood", "display_name": "Go"}},
		"cells": [{"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": null, "source": `+string(source)+`}]}`))
	l.runLesson("n.ipynb")
	l.useEveryControl()

	l.command("docmanager:save")
	l.Do(chromedp.Reload())
	l.awaitNotebook()
	l.useEveryControl()

	l.restart()
	l.Await(`notebook.node.innerText.includes("run this cell again")`)
	l.Screenshot("restarted")
	l.runAll()
	l.useEveryControl()
}

// useEveryControl changes each control of controlsCell several times in a row.
func (l *lab) useEveryControl() {
	l.Helper()
	const handle = `all(".noUi-handle")[0]`
	shows := func(text string) {
		l.Helper()
		l.Await(fmt.Sprintf("%s && %s?.includes(%q)", kernelIsIdle, widgetText, text))
	}
	write := func(text string) {
		l.Click(`all(".widget-text input")[0]`)
		l.Eval(`document.activeElement.select()`)
		l.Do(chromedp.KeyEvent(text))
	}

	l.drag(handle, 200)
	shows("<100 ")
	l.drag(handle, -300)
	shows("<0 ")
	l.Eval(handle + `.focus()`)
	l.Do(chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 3)))
	shows("<3 ")
	for _, choice := range []string{"b", "c", "a"} {
		l.Eval(`(s => { s.value = "` + choice + `"; s.dispatchEvent(new Event("change", {bubbles: true})) })(all(".widget-dropdown select")[0])`)
		shows("<3 " + choice)
	}

	write("bad")
	shows("it went wrong")
	write("slow")
	l.Await(widgetText + `.includes("waiting")`)
	l.command("notebook:interrupt-kernel")
	shows("interrupted")
	write("lake mud")
	shows("<3 a lake mud>")
}

// drag pulls an element sideways with the mouse, quickly and in many steps.
func (l *lab) drag(element string, by float64) {
	l.Helper()
	const steps = 25
	x, y := l.Middle(element)
	held := func(p *input.DispatchMouseEventParams) { p.Button, p.Buttons = "left", 1 }
	l.Do(chromedp.MouseEvent(chromedp.MousePressed, x, y, held, chromedp.ClickCount(1)))
	for step := range steps {
		l.Do(chromedp.MouseEvent(chromedp.MouseMoved, max(x+by*float64(step+1)/steps, 1), y, held))
	}
	l.Do(chromedp.MouseEvent(chromedp.MouseReleased, max(x+by, 1), y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// addCell runs code in a new cell at the notebook's end.
func (l *lab) addCell(code string) {
	l.Helper()
	l.Eval(fmt.Sprintf(`notebook.model.sharedModel.addCell({cell_type: "code", source: %q}), notebook.activeCellIndex = notebook.widgets.length - 1`, code))
	l.command("notebook:run-cell")
}

func (l *lab) restart() {
	l.Helper()
	l.Eval("panel.sessionContext.restartKernel()")
	l.awaitNotebook()
}

func TestFullALessonServedByVoilaHasItsSliders(t *testing.T) {
	install(t)
	l := &lab{Page: browser.Open(t)}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	l.Check(err)
	l.Check(listener.Close())
	address := listener.Addr().(*net.TCPAddr)
	l.serve(python(t, "-m", "voila", lessons(t, "3-*")[0], "--no-browser", "--Voila.ip=127.0.0.1", fmt.Sprint("--port=", address.Port)), func() bool {
		return listens(t, "http://"+address.String())
	})

	l.Do(chromedp.Navigate("http://" + address.String()))
	l.Await(widgetText + `?.includes("and c = 1")`)
	l.drag(`all(".noUi-handle")[2]`, -200)
	l.Await(`/and c = 0\n[^]*?\tbacteria\t51/.test(` + widgetText + `)`)
}
