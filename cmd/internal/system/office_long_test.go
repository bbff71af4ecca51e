//go:build long

package system

import (
	"html"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/internal/testenv/browser"
)

// convert has LibreOffice save a file in another format.
func (u *user) convert(name, format string) {
	u.Helper()
	u.exits(0, u.command("soffice", "-env:UserInstallation=file://"+u.TempDir(), "--headless", "--convert-to", format, "--outdir", "saved", name))
}

// twoColumns is a document whose pages have two justified columns, a running head and a number.
const twoColumns = `<?xml version="1.0" encoding="UTF-8"?><office:document office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text"
xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0">
<office:styles><style:default-style style:family="paragraph"><style:paragraph-properties fo:text-align="justify" fo:margin-bottom="3mm"/></style:default-style></office:styles>
<office:automatic-styles><style:page-layout style:name="two"><style:page-layout-properties fo:margin="2cm"><style:columns fo:column-count="2" fo:column-gap="8mm"/>
</style:page-layout-properties></style:page-layout></office:automatic-styles><office:master-styles><style:master-page style:name="Standard" style:page-layout-name="two">
<style:header><text:p>Journal of Microbial Habitats</text:p></style:header><style:footer><text:p><text:page-number/></text:p></style:footer>
</style:master-page></office:master-styles><office:body><office:text>BODY</office:text></office:body></office:document>`

func TestLongATextSavedByLibreOfficeGivesItsTerms(t *testing.T) {
	u := newUser(t)
	u.exits(0, u.termhood("data", "fetch", "sample"))
	var plain, body string
	for _, text := range slices.Sorted(maps.Values(u.outputs("home/data/sample/texts"))) {
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); line != "" {
				plain, body = plain+line+"\n\n", body+"<text:p>"+html.EscapeString(line)+"</text:p>"
			}
		}
	}
	u.write("text.txt", plain)
	u.write("text.fodt", strings.Replace(twoColumns, "BODY", body, 1))
	first := func(name string) []string {
		return strings.Split(u.exits(0, u.command("sh", "-c", `"$0" terms rank "$1" --top 100 2>/dev/null | cut -f 2 | tail -n +2`, u.binary, name)), "\n")[:100]
	}
	want := first("text.txt")
	for _, format := range []string{"docx", "html", "pdf"} {
		u.convert("text.fodt", format)
		shared := slices.DeleteFunc(first("saved/text."+format), func(term string) bool { return !slices.Contains(want, term) })
		if t.Logf("%s: %d of 100", format, len(shared)); len(shared) < 95 {
			t.Error("that is too few")
		}
	}
}

func TestLongSheetsPassBetweenPrograms(t *testing.T) {
	u := newUser(t)
	u.write("m.csv", "site,mention,count\nA7,raw milk,3\nB1,forest soil,12\n")
	normalize := func(args ...string) string {
		return u.exits(0, u.termhood(append([]string{"normalize", "--ontology", "sample"}, args...)...))
	}
	want := normalize("m.csv")
	u.convert("m.csv", "xlsx")
	u.exits(0, u.command(testenv.Need(t, "TERMHOOD_PYTHON"), "-c", `import openpyxl
book = openpyxl.Workbook()
for row in [["Samples of 2020"], [], ["site", "mention", "count"], ["A7", "raw milk", "=1+2"], ["B1", "forest soil", 12]]: book.active.append(row)
book.active.merge_cells("A1:C1")
book.save("m.xlsx")`))
	for _, sheet := range []string{"saved/m.xlsx", "m.xlsx"} {
		if got := normalize(sheet); got != want {
			t.Errorf("%s gives:\n%s\nwant:\n%s", sheet, got, want)
		}
	}

	u.write("odd.txt", "=1+1 soil\n")
	normalize("odd.txt", "-o", "odd.xlsx")
	u.exits(0, u.termhood("terms", "glossary", "sample", "-o", "g.xlsx"))
	u.convert("odd.xlsx", "csv")
	u.convert("g.xlsx", "csv")
	if saved := u.outputs("saved"); !strings.Contains(saved["odd.csv"], "=1+1 soil") || !strings.Contains(saved["g.csv"], "\ngut microbiota,") {
		t.Errorf("LibreOffice reads:\n%s\n%.500s", saved["odd.csv"], saved["g.csv"])
	}
}

func TestLongTheExamplePaperFollowsItsSpec(t *testing.T) {
	u := newUser(t)
	u.env = append(u.env, "PATH="+filepath.Dir(u.binary)+string(os.PathListSeparator)+os.Getenv("PATH"))
	u.exits(0, u.termhood("new", "."))
	build := func(setting string) []string {
		u.exits(0, u.command("make", "SET="+setting))
		text, files := u.exits(0, u.command("pdftotext", "paper.pdf", "-")), u.outputs("out/paper")
		abstract, _, _ := strings.Cut(text, "Introduction")
		if strings.Count(text, "\f") != 2 || strings.Contains(text, "??") {
			t.Errorf("the paper is not two whole pages:\n%s", text)
		}
		return []string{abstract, files["tables/scores.tex"], files["figures/gain.pdf"], files["figures/curves.pdf"]}
	}
	before, after := build(""), build("--set train=0.4")
	for i := range before {
		if before[i] == after[i] {
			t.Errorf("this did not follow the setting:\n%.500s", before[i])
		}
	}
}

func TestLongThePapersReportsPrintWhole(t *testing.T) {
	u, page := newUser(t), browser.Open(t)
	u.env = []string{"TERMHOOD_HOME=" + testenv.SharedHome(t)}
	for _, name := range []string{"contes", "cvalue", "beyond"} {
		u.exits(0, u.termhood("run", name))
		u.checkPrinted(page, "out/"+name+"/report.html")
	}
}
