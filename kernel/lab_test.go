//go:build full

package kernel_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestFullLab(t *testing.T) {
	install(t)
	lesson := lessons(t, "*3*")[0]
	l := startLab(t, filepath.Dir(lesson))
	l.runLesson(filepath.Base(lesson))
	// A figure has twice as many pixels as it is shown with.
	l.await(`all(".jp-RenderedImage img").some(img => img.naturalWidth > 0 && Math.abs(img.naturalWidth - 2*img.getAttribute("width")) <= 1)`)

	l.moveSlider(kb.ArrowRight)
	l.screenshot("slider")

	l.command("docmanager:save")
	l.do(chromedp.Reload())
	l.awaitNotebook()
	l.moveSlider(kb.ArrowLeft)

	l.eval("notebook.activeCellIndex = notebook.widgets.length - 1")
	l.command("notebook:insert-cell-below")
	l.command("notebook:enter-edit-mode")
	l.await("notebook.activeCell.editor?.hasFocus()")
	l.do(chromedp.KeyEvent("strings.HasP" + kb.Tab))
	l.await(`notebook.activeCell.model.sharedModel.source == "strings.HasPrefix" || all(".jp-Completer-item").some(e => e.innerText.includes("HasPrefix"))`)
	l.screenshot("completion")
}

// moveSlider presses a key on the first slider, and waits for its output to change.
func (l *lab) moveSlider(key string) {
	l.Helper()
	const (
		handle  = `all(".noUi-handle")[0]`
		output  = handle + `?.closest(".jp-Cell").querySelector(".widget-output")`
		drawn   = output + `?.querySelector(".jp-OutputArea-output")`
		content = `(o => o.innerText + [...o.querySelectorAll("img")].map(img => img.src))(` + output + `)`
	)
	l.await(drawn)
	l.await(kernelIsIdle)
	before := l.eval(content)
	l.eval(handle + `.closest(".jp-Cell").scrollIntoView()`)
	l.eval(handle + `.focus({preventScroll: true})`)
	l.do(chromedp.KeyEvent(key))
	l.await(fmt.Sprintf("%s && %s && %s != %q", kernelIsIdle, drawn, content, before))
}
