//go:build full

package system

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/internal/testenv/browser"
)

func TestFullAReportPrintsWholeAndGivesItsMacros(t *testing.T) {
	u, page := newUser(t), browser.Open(t)
	u.write("wide.yaml", "version: 1\nextends: demo\ntables: {wide: {cells: {from: ranking_scores, where: {part: [train, test]}, row: $measure, column: $part.$value}, digits: 6}}\n")
	u.exits(0, u.termhood("run", "wide.yaml"))
	u.checkPrinted(page, "out/wide/report.html")

	page.Click(`all("td button")[0]`)
	page.Await(`all("#macro:not([hidden]) input")[0]?.value == "\\termhood{normalization}{baseline}{wang} \\termhoodspread{normalization}{baseline}{wang}"`)

	// In a narrow window only the table scrolls, and its row labels stay.
	page.Do(chromedp.EmulateViewport(390, 800))
	page.Eval(`all("#wide + .wide")[0].scrollLeft = 500`)
	page.Await(`document.documentElement.scrollWidth <= 390 && all("#wide + .wide tbody th")[0].getBoundingClientRect().left >= 0`)
}

func TestFullARejectedSpanIsGoneAfterTraining(t *testing.T) {
	u, page := newUser(t), browser.Open(t)
	u.write("o.csv", "id,label,parents\nH:0,habitat,\nH:1,soil,H:0\nH:2,plant,H:0\n")
	for i, place := range []string{"town", "river", "road"} {
		u.write(fmt.Sprintf("texts/%d.txt", i), "The processing plant stands by the "+place+". We took soil from under a plant.")
	}
	annotate := []string{"annotate", "texts", "--ontology", "o.csv", "--min-score", "1"}
	u.exits(0, u.termhood(append(annotate, "-o", "page.html")...))
	u.open(page, "page.html")
	page.Screenshot("review")

	page.Click(`all("#search")[0]`)
	page.Do(chromedp.KeyEvent("h:2"))
	page.Await(`all("#status")[0].innerText.startsWith("6 of 9")`)
	page.Click(`all("mark:not(.out)")[0]`)
	page.Await(`all("#why")[0].innerText.includes("Matched label: “plant”")`)
	page.Do(chromedp.KeyEvent(kb.Enter), chromedp.Reload())
	page.Await(`all("mark.rejected").length == 1`)
	page.Click(`all("#download")[0]`)
	corrections := filepath.Join(page.Downloads, "corrections.jsonl")
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if _, err := os.Stat(corrections); err == nil {
			break
		}
	}

	// The plants that grow are still marked, and no processing plant is, in any document.
	out := u.exits(0, u.termhood(append(annotate, "--train", corrections)...))
	if strings.Count(out, "\tplant\tH:2\t") != 3 || strings.Contains(out, "\t15\t20\t") {
		t.Errorf("after the correction:\n%s", out)
	}
}

func TestFullAGlossaryIsSearchedAndReadByOtherTools(t *testing.T) {
	u, page := newUser(t), browser.Open(t)
	for _, name := range []string{"g.html", "g.tbx", "g.ttl", "g.xlsx"} {
		u.exits(0, u.termhood("terms", "glossary", "sample", "--top", "150", "--ontology", "sample", "-o", name))
	}
	u.open(page, "g.html")
	page.Click(`all("input")[0]`)
	page.Do(chromedp.KeyEvent("Gut MICROB"))
	page.Await(`all("article:not([hidden]) h2").every(h => h.innerText.includes("gut microbiota"))`)
	page.Click(`all("article:not([hidden]) summary")[0]`)
	page.Await(`all("details[open] th")[0]?.innerText.toLowerCase() == "gut microbiota"`)
	page.Screenshot("glossary")
	page.Click(`all("article:not([hidden]) a")[0]`)
	page.Await(`all(":target h2")[0]?.innerText.startsWith("microbiota ") && all("[role=status]")[0].innerText == "150 of 150 terms"`)

	u.exits(0, u.command(testenv.Need(t, "TERMHOOD_PYTHON"), "-c", `import openpyxl, rdflib
from translate.storage import tbx
book = openpyxl.load_workbook("g.xlsx")
terms = [row[0].value for row in book.active.rows][1:]
assert len(terms) == 150 and terms == [unit.source for unit in tbx.tbxfile.parsefile("g.tbx").units]
assert set(terms) == {str(label) for label in rdflib.Graph().parse("g.ttl").objects(None, rdflib.SKOS.prefLabel)}
book.active["B2"], book.active["C2"] = "Rejected", "too general"
book.save("g.xlsx")`))
	if out := u.exits(0, u.termhood("terms", "glossary", "sample", "--judged", "g.xlsx")); !strings.Contains(out, "\trejected\ttoo general\t1\t") {
		t.Errorf("the mark is lost:\n%.600s", out)
	}
}
