package tabular

import (
	"bytes"
	"encoding/csv"
	"encoding/gob"
	"encoding/json"
	"io"
	"math"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
)

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var b strings.Builder
	if err := write(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func column(texts ...string) *Table {
	t := New("term")
	for _, s := range texts {
		t.Add(Text(s))
	}
	return t
}

func TestTextStaysText(t *testing.T) {
	table := column("=SUM(A1)", "<script>", "50% & a_b", `a\|b`, "[x]\t*y*\n$z$", `"wet" place`)
	for name, c := range map[string]struct {
		write func(io.Writer) error
		want  []string
	}{
		"csv":      {table.WriteCSV, []string{"\n'=SUM(A1)\n", "\n<script>\n", "\n\"[x]\t*y*\n$z$\"\n", `"""wet"" place"`}},
		"tsv":      {table.WriteTSV, []string{"\n=SUM(A1)\n", "\n[x] *y* $z$\n", `"""wet"" place"`}},
		"json":     {table.WriteJSON, []string{`{"term": "<script>"}`, `"a\\|b"`, `"[x]\t*y*\n$z$"`}},
		"html":     {table.WriteHTML, []string{">&lt;script&gt;<", ">50% &amp; a_b<"}},
		"markdown": {table.WriteMarkdown, []string{"&lt;script&gt;", `50% &amp; a\_b`, `a\\\|b`, `\[x\] \*y\* \$z\$`}},
		"latex": {table.WriteLaTeX, []string{`\textless{}script\textgreater{}`, `50\% \& a\_b`,
			`a\textbackslash{}\textbar{}b`, "\n{[}x{]} {*}y{*} \\$z\\$"}},
	} {
		got := written(t, c.write)
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q:\n%s", name, want, got)
			}
		}
	}
}

func TestTitleNoteAndHeaderStayText(t *testing.T) {
	const hostile = "=<b>\n\\input{x}"
	table := &Table{Title: hostile, Note: hostile, Columns: []string{hostile}}
	for _, c := range []struct {
		write     func(io.Writer) error
		forbidden string
	}{{table.WriteHTML, "<b>"}, {table.WriteMarkdown, "<b>"}, {table.WriteLaTeX, "\n\\input"}, {table.WriteCSV, `"=`}} {
		if got := written(t, c.write); strings.Contains(got, c.forbidden) {
			t.Errorf("%q is in:\n%s", c.forbidden, got)
		}
	}
}

func TestCSVGuardsOnlyFormulas(t *testing.T) {
	table := column("+cmd", "-2+3", "@a", " \t=1", "-0.5", "-", "IL-2", "-inf")
	table.Add(Number(-0.25))
	rows, err := csv.NewReader(strings.NewReader(written(t, table.WriteCSV))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	want := [][]string{{"term"}, {"'+cmd"}, {"'-2+3"}, {"'@a"}, {"' \t=1"}, {"-0.5"}, {"-"}, {"IL-2"}, {"'-inf"}, {"-0.25"}}
	if diff := cmp.Diff(want, rows); diff != "" {
		t.Error(diff)
	}
}

func TestEscapeLaTeX(t *testing.T) {
	for in, want := range map[string]string{
		"Mα³c":        `M\ensuremath{\alpha}\textsuperscript{3}c`,
		"Ferre\u0301": `Ferr\'{e}`,
		"naïve çœ":    `na\"{\i}ve \c{c}\oe{}`,
		"CO₂ µm":      `CO\textsubscript{2} \ensuremath{\mu}m`,
		"a--b":        "a-{}-b",
		"a≠b":         `a\ensuremath{\neq}b`,
		"ﬁ𝛼":          `fi\ensuremath{\alpha}`,
		"中й":          "{[}U+4E2D{]}{[}U+0439{]}",
		"한":           "{[}U+D55C{]}",
	} {
		if got := EscapeLaTeX(in); got != want {
			t.Errorf("EscapeLaTeX(%q) = %s, want %s", in, got, want)
		}
	}
}

func TestEveryCharacterEscapesToASCII(t *testing.T) {
	for r := range rune(0x20000) {
		if got := EscapeLaTeX(string(r)); strings.ContainsFunc(got, func(r rune) bool { return r < ' ' || r >= unicode.MaxASCII }) {
			t.Fatalf("%U becomes %q", r, got)
		}
	}
}

func TestColumnsAreRoundedAlike(t *testing.T) {
	table := New("dim", "rate", "wang", "spread")
	table.Add(Number(50), Number(0.5), Number(0.30481234), Text("0.5 ± 0.1"))
	table.Add(Number(1000), Number(0.025), Number(1e-7))
	table.Rows = append(table.Rows, []Cell{Int(7)})
	want := " dim   rate    wang     spread\n  50  0.500  0.3048  0.5 ± 0.1\n1000  0.025   1e-07\n   7"
	if got := table.String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestJSONIsValid(t *testing.T) {
	table := New("a", "b")
	if got := written(t, table.WriteJSON); got != "[]\n" {
		t.Errorf("an empty table is %q", got)
	}
	table.Add(Number(math.NaN()), Number(0.1))
	table.Add(Int(3))
	var got []map[string]any
	if err := json.Unmarshal([]byte(written(t, table.WriteJSON)), &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]map[string]any{{"a": nil, "b": 0.1}, {"a": 3.0, "b": nil}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestTallTablesAreShortened(t *testing.T) {
	table := column(make([]string, 1200)...)
	bundle, err := table.MIMEBundle()
	if err != nil {
		t.Fatal(err)
	}
	page := string(bundle["text/html"])
	if !strings.Contains(page, "The first 20 of 1,200 rows.") || strings.Count(page, "<tr>") != 22 || table.Note != "" {
		t.Errorf("shown as:\n%s", page)
	}
}

func TestCellsSurviveEveryEncoding(t *testing.T) {
	want := []Cell{{}, Text(""), Text("12"), Text("n:1"), Int(-12), Int(math.MaxInt), Number(12), Number(1e21), Number(0.1),
		Number(math.Copysign(0, -1)), Number(5e-324), Number(math.NaN()), Number(math.Inf(-1))}
	var viaJSON, viaGob []Cell
	data, err := json.Marshal(want)
	if err == nil {
		err = json.Unmarshal(data, &viaJSON)
	}
	var b bytes.Buffer
	if err == nil {
		err = gob.NewEncoder(&b).Encode(want)
	}
	if err == nil {
		err = gob.NewDecoder(&b).Decode(&viaGob)
	}
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range want {
		if viaJSON[i] != c || viaGob[i] != c {
			t.Errorf("%#v came back as %#v from JSON and %#v from gob", c, viaJSON[i], viaGob[i])
		}
	}
}

func FuzzCell(f *testing.F) {
	for _, seed := range []string{"", "t:a:b", "n:NaN", "n:-1e-7", "i:42", "x:1", "t:Mα³ć ---"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		var c, again Cell
		if c.UnmarshalText([]byte(s)) != nil {
			return
		}
		text, _ := c.MarshalText()
		if err := again.UnmarshalText(text); err != nil || again != c {
			t.Errorf("%#v came back as %#v, %v", c, again, err)
		}
		source := strings.NewReplacer(`\{`, "", `\}`, "").Replace(EscapeLaTeX(c.String()))
		if strings.Count(source, "{") != strings.Count(source, "}") {
			t.Errorf("unbalanced braces in %s", source)
		}
	})
}
