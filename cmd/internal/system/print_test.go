//go:build full || long

package system

import (
	"net/url"
	"strings"

	"github.com/chromedp/chromedp"

	"github.com/termhood/termhood/internal/testenv/browser"
)

// open shows one of the user's files in the browser.
func (u *user) open(page *browser.Page, name string) {
	page.Do(chromedp.Navigate((&url.URL{Scheme: "file", Path: u.path(name)}).String()))
}

// checkPrinted prints a report on A4, and looks in the PDF for each value as often as the page has it.
func (u *user) checkPrinted(page *browser.Page, report string) {
	u.open(page, report)
	u.write("printed.pdf", string(page.PrintA4()))
	text := u.exits(0, u.command("pdftotext", "-raw", "printed.pdf", "-"))
	counts := map[string]int{}
	for value := range strings.SplitSeq(page.Eval(`all("td button").map(b => b.textContent).join("\n")`), "\n") {
		counts[strings.Join(strings.Fields(value), "")]++
	}
	text = strings.Join(strings.Fields(text), "")
	for value, count := range counts {
		if found := strings.Count(text, value); found < count || value == "" {
			u.Errorf("%s has %q %d times, and its print %d times", report, value, count, found)
		}
	}
}
