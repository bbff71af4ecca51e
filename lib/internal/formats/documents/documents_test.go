package documents

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
)

func sameWords(t *testing.T, got string, err error, want string) {
	t.Helper()
	if got = strings.Join(strings.Fields(got), " "); err != nil || got != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

const (
	webPage = `<!doctype html><meta charset="windows-1252"><script>var menu</script><nav>Home</nav>
<main><h1>Caf` + "\xe9" + `</h1><p>Raw <b>mi</b>lk &amp; whey.</p></main><footer>Contact</footer>`
	wordBody = `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>
<w:p><w:r><w:t>Raw mi</w:t></w:r><w:del><w:r><w:delText>x</w:delText></w:r></w:del><w:r><w:t>lk</w:t></w:r></w:p>
<w:p><w:r><w:instrText>PAGE</w:instrText></w:r><w:r><w:t>spoils.</w:t></w:r></w:p></w:body></w:document>`
	article = `<article><front><article-meta><title-group><article-title>Milk</article-title></title-group>
<contrib-group><contrib><name><surname>Author</surname></name></contrib></contrib-group><abstract><p>It spoils.</p></abstract></article-meta></front>
<body><sec><title>Why</title><p>It holds <italic>Listeria</italic>.</p></sec></body><back><ref-list><ref>Cited</ref></ref-list></back></article>`
)

func readWord(t *testing.T, body string) (string, error) {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	w, _ := archive.Create("word/document.xml")
	_, _ = w.Write([]byte(body))
	_ = archive.Close()
	return DOCX(t.Context(), "a.docx", file.Bytes())
}

func readArticle(t *testing.T, content string) (all string, err error) {
	text, err := textfile.Decode(t.Context(), "a.nxml", strings.NewReader(content), "")
	if err == nil {
		err = JATS(text, func(text string) error { all += text; return nil })
	}
	return all, err
}

func TestOnlyTheAuthorsTextIsRead(t *testing.T) {
	text, err := HTML("a.html", []byte(webPage))
	sameWords(t, text, err, "Café Raw milk & whey.")
	text, err = readWord(t, wordBody)
	sameWords(t, text, err, "Raw milk spoils.")
	text, err = readArticle(t, article)
	sameWords(t, text, err, "Milk It spoils. Why It holds Listeria.")
}

// pdfOf returns a PDF with a page for each stream of drawing commands.
func pdfOf(pages ...string) []byte {
	objects, kids := []string{"<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"}, ""
	for _, content := range pages {
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>", len(objects)+2),
			fmt.Sprintf("<</Length %d>>stream\n%s\nendstream", len(content), content))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", kids, len(pages))
	file, index := "%PDF-1.4\n", ""
	for i, object := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(nil, "%sxref\n0 %d\n0000000000 65535 f \n%strailer<</Size %[2]d/Root 1 0 R>>\nstartxref\n%[4]d\n%%%%EOF\n", file, len(objects)+1, index, len(file))
}

func TestAPDFIsReadByColumnsWithoutItsHeadsAndNumbers(t *testing.T) {
	line := func(x, y int, text string) string {
		return fmt.Sprintf("BT /F 10 Tf %d %d Td (%s) Tj ET\n", x, y, text)
	}
	var pages, want []string
	for i, food := range []string{"milk", "whey", "cream"} {
		pages = append(pages, line(50, 770, "Journal of Dairy Studies")+
			line(50, 700, "Raw "+food+" holds many kinds of bac-")+line(50, 688, "teria, and so "+food+" spoils within")+
			line(320, 700, "days unless the "+food+" is heated")+line(320, 688, "or the "+food+" is kept cold.")+line(300, 30, fmt.Sprint(i+1)))
		want = append(want, strings.ReplaceAll("Raw X holds many kinds of bacteria, and so X spoils within days unless the X is heated or the X is kept cold.", "X", food))
	}
	text, err := PDF(t.Context(), "a.pdf", pdfOf(pages...))
	sameWords(t, text, err, strings.Join(want, " "))

	if _, err := PDF(t.Context(), "a.pdf", pdfOf("0 0 99 99 re f")); !fault.IsInput(err) || !strings.Contains(err.Error(), "scan") {
		t.Errorf("a page with no text gives %v", err)
	}
}

func FuzzMarkup(f *testing.F) {
	for _, seed := range []string{webPage, wordBody, article} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		_, errHTML := HTML("a.html", []byte(content))
		_, errWord := readWord(t, content)
		_, errArticle := readArticle(t, content)
		for _, err := range []error{errHTML, errWord, errArticle} {
			if err != nil && !fault.IsInput(err) {
				t.Fatalf("%v is not an input error", err)
			}
		}
	})
}
