// Package browser lets tests use a page in Chromium, which can reach nothing but files and this machine's loopback.
package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience only turns a hang into a failure.
const patience = 2 * time.Minute

// A Page is a tab whose methods fail the test on any error.
type Page struct {
	*testing.T
	// Prelude is JavaScript that runs before each expression. The function all(selector) is always at hand.
	Prelude string
	// Downloads is the folder into which the page downloads.
	Downloads string

	tab context.Context
}

// Open starts a browser that lasts as long as the test.
func Open(t *testing.T) *Page {
	p := &Page{T: t, Downloads: t.TempDir()}
	chromium, err := exec.LookPath("chromium")
	p.Check(err)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.StartTimeout(patience))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopBrowser)
	tab, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)
	t.Cleanup(func() {
		if t.Failed() {
			p.Screenshot("failure")
		}
	})

	p.tab = tab
	p.Do(chromedp.EmulateViewport(1100, 900))
	_, err = chromedp.Call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	p.Check(err)
	_, err = chromedp.Call(tab, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: p.Downloads})
	p.Check(err)
	return p
}

// Check ends the test if there is an error.
func (p *Page) Check(err error) {
	if p.Helper(); err != nil {
		p.Fatal(err)
	}
}

// Do takes some steps.
func (p *Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.Check(chromedp.Do(p.tab, steps...))
}

// Eval returns the value of a JavaScript expression, as text.
func (p *Page) Eval(expression string) string {
	p.Helper()
	const frame = "(async () => { const all = selector => [...document.querySelectorAll(selector)]; %s return String(await (%s)) })()"
	value, err := chromedp.Run(p.tab, chromedp.Evaluate[string](fmt.Sprintf(frame, p.Prelude, expression), chromedp.EvalAwaitPromise))
	p.Check(err)
	return value
}

// Await waits until an expression is true.
func (p *Page) Await(condition string) {
	p.Helper()
	for deadline := time.Now().Add(patience); p.Eval("Boolean("+condition+")") != "true"; time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("this never came true: %s", condition)
		}
	}
}

// Middle scrolls the element that an expression gives into view, and returns its middle.
func (p *Page) Middle(element string) (x, y float64) {
	p.Helper()
	p.Await(element)
	_, err := fmt.Sscan(p.Eval(`(e => { e.scrollIntoView({block: "center"}); const r = e.getClientRects()[0]; return (r.x + r.width/2) + " " + (r.y + r.height/2) })(`+element+")"), &x, &y)
	p.Check(err)
	return x, y
}

// Click clicks with the mouse on the element that an expression gives.
func (p *Page) Click(element string) {
	p.Helper()
	p.Do(chromedp.MouseClickXY(p.Middle(element)))
}

// PrintA4 prints the page, and returns the PDF.
func (p *Page) PrintA4() []byte {
	p.Helper()
	printed, err := chromedp.Call(p.tab, page.PrintToPDF, page.PrintToPDFParams{PaperWidth: 8.27, PaperHeight: 11.69})
	p.Check(err)
	return printed.Data
}

// Screenshot saves the window in the folder that TERMHOOD_SCREENSHOTS names, if it is set.
func (p *Page) Screenshot(name string) {
	p.Helper()
	dir := os.Getenv("TERMHOOD_SCREENSHOTS")
	if dir == "" {
		return
	}
	p.Do(chromedp.Sleep(500 * time.Millisecond)) // for transitions to end
	picture, err := chromedp.Run(p.tab, chromedp.CaptureScreenshot())
	p.Check(err)
	p.Check(os.MkdirAll(dir, 0o777))
	p.Check(os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o666))
}
