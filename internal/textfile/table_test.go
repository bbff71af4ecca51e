package textfile

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/testenv"
)

func rows(ctx context.Context, name string, content io.Reader, o Options) ([][]string, error) {
	t, err := Decode(ctx, name, content, o.Encoding)
	if err != nil {
		return nil, err
	}
	table, err := t.Table(ctx, o.Mention(), o.Concept())
	if err != nil {
		return nil, err
	}
	var all [][]string
	for row, err := range table.Rows() {
		if err != nil {
			return nil, err
		}
		all = append(all, row.Cells)
	}
	return all, nil
}

const clean = "mention,concept\ncrème,X:1\n\"soil, wet\",X:2\n\"a \"\"wet\"\" place\",\n"

func TestTablesAsPeopleSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	want := [][]string{{"crème", "X:1"}, {"soil, wet", "X:2"}, {`a "wet" place`, ""}}
	for name, content := range map[string]string{
		"clean":       clean,
		"mark":        "\uFEFF" + clean,
		"UTF-16":      utf16,
		"CRLF":        strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":          strings.ReplaceAll(clean, "\n", "\r"),
		"decomposed":  strings.ReplaceAll(clean, "è", "e\u0300"),
		"header case": strings.Replace(clean, "mention,concept", ` MENTION ,"Concept ID"`, 1),
		"empty rows":  "\n,\n" + strings.Replace(clean, "X:1\n", "X:1\n\n,\n", 1) + ",\n",
		"title":       "Mentions,\nMade in May, by hand\n\n" + clean,
		"joined":      "mention,concept\n\uFEFF" + clean,
		"semicolons":  "sep=;\nmention;concept\ncrème;X:1\nsoil, wet;X:2\na \"wet\" place;\n",
		"tabs":        "n\tconcept\tmention\n1\tX:1\tcrème\n2\tX:2\tsoil,\u00a0wet \n3\t\ta \"wet\" place",
		"comments":    "# by hand\n# mention\tconcept\n#\ncrème\tX:1\nsoil, wet\tX:2\na \"wet\" place\t\n",
		"Markdown":    "| mention | concept |\n|---|---|\n| crème | X:1 |\n| soil, wet | X:2 |\n| a \"wet\" place | |\n",
		"JSON Lines":  `{"mention":"crème","concept":["X:1"]}` + "\n\n" + `{"Mention":"soil, wet","concept":"X:2"}` + "\n" + `{"mention":"a \"wet\" place"}`,
		"JSON":        `[{"mention":"crème","concept":"X:1"},{"mention":"soil, wet","concept":"X:2"},{"mention":"a \"wet\" place","concept":null}]`,
	} {
		ctx, warnings := testenv.Warnings(t)
		got, err := rows(ctx, "t.csv", strings.NewReader(content), Options{})
		if diff := cmp.Diff(want, got); err != nil || diff != "" || warnings() != "" {
			t.Errorf("%s: error %v, warnings %q, %s", name, err, warnings(), diff)
		}
	}
}

func TestCells(t *testing.T) {
	for _, c := range []struct {
		name, content string
		opts          Options
		want          [][]string
		warning       string
	}{
		{"t.tsv", "mention\tconcept\n\"open\tX:1\nshut\"\tX:2\n", Options{}, [][]string{{`"open`, "X:1"}, {`shut"`, "X:2"}}, ""},
		{"t.tsv", "mention\tconcept\n\"two\nlines\"\tX:1\n", Options{}, [][]string{{"two lines", "X:1"}}, ""},
		{"t.csv", "mention,concept\n\"wet\" soil,X:1\n", Options{}, [][]string{{`"wet" soil`, "X:1"}}, ""},
		{"t.csv", "mention\nsoil, wet\n", Options{}, [][]string{{"soil, wet", ""}}, ""},
		{"t.csv", "mention,concept\n'=SUM(A1),X:1\n#1 pit,X:2\n# end\n", Options{}, [][]string{{"=SUM(A1)", "X:1"}, {"#1 pit", "X:2"}}, ""},
		{"t.csv", "Phrase,Code\nsoil,X:1\n", Options{MentionColumn: "phrase", ConceptColumn: "code"}, [][]string{{"soil", "X:1"}}, ""},
		{"t.csv", "mention,code\nsoil,X:1\n", Options{ConceptColumn: "cod"}, [][]string{{"soil", ""}}, `t.csv:1: ReadOptions.ConceptColumn: no column "cod"`},
		{"t.csv", "mention,concept\nsoil,X:1\nTotal: 1\n", Options{}, [][]string{{"soil", "X:1"}, {"Total: 1", ""}}, "t.csv:3: the row has only 1 of 2"},
		{"t.csv", "mention\ncr\xe8me\n", Options{Encoding: "windows-1252"}, [][]string{{"crème", ""}}, ""},
		{"t.csv", "\uFEFFmention\ncrème\n", Options{Encoding: "latin-1"}, [][]string{{"crème", ""}}, ""},
	} {
		ctx, warnings := testenv.Warnings(t)
		got, err := rows(ctx, c.name, strings.NewReader(c.content), c.opts)
		if diff := cmp.Diff(c.want, got); err != nil || diff != "" || !strings.HasPrefix(warnings(), c.warning) || c.warning == "" && warnings() != "" {
			t.Errorf("%q: error %v, warnings %q, %s", c.content, err, warnings(), diff)
		}
	}
}

func TestBadTablesNameTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                                     `no column "mention": the file is empty`,
		"A title\nphrase,code\nsoil,X:1\n":     `t.csv:2: no column "mention" among "phrase", "code"; add a header row, or name the column with ReadOptions.MentionColumn`,
		"mention,Mention\na,b\n":               "t.csv:1: two columns",
		"mention,concept\nsoil, wet,X:1\n":     "t.csv:2: the row has 3 cells and the header 2",
		"mention,concept\nsoil;X:1\n":          "t.csv:2: the row is not separated by",
		"mention,concept\n\"a,X:1\nb,X:2\n":    "t.csv:2: a double quote opens",
		"mention,concept\n\"a,X:1\n\"b\",X:2":  "t.csv:2: a double quote opens",
		"mention\nsoil\ncr\xe8me\n":            "t.csv:3: these bytes are not UTF-8; name the file's encoding with ReadOptions.Encoding",
		"\uFEFFmention\ncr\xe8me\n":            "t.csv:2: these bytes are not UTF-8",
		"\xff\xfem\x00\n\x00\x00\xd8a\x00":     "t.csv:2: these bytes are not UTF-16",
		"m\x00e\x00":                           "t.csv:1: this is not text",
		"{\"mention\":\"a\"}\n\n{\"x\":1}\n":   `t.csv:3: the record has no key "mention"`,
		"{\"mention\":\"a\"}\n{\"mention\":}":  "t.csv:2: this is not valid JSON",
		"[{\"mention\":\"a\"},\n":              "the JSON is cut short",
		"{\"mention\":{\"text\":\"a\"}}":       `t.csv:1: "mention" must be a string`,
		"{\"mention\":\"a\"}\n[\"mention\"]\n": "t.csv:2: each JSON record must be an object",
	} {
		if _, err := rows(t.Context(), "t.csv", strings.NewReader(content), Options{}); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
	if _, err := rows(t.Context(), "t.csv", strings.NewReader(clean), Options{Encoding: "windows1252x"}); err == nil || !strings.Contains(err.Error(), "windows-1252") {
		t.Errorf("a misspelt encoding gave %v", err)
	}
}

// An endless reader repeats a byte.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestEndlessInputMeetsALimit(t *testing.T) {
	for start, then := range map[string]endless{"mention\n": 'a', `{"mention":"`: 'a', "mention,concept": '\n'} {
		_, err := rows(t.Context(), "t.csv", io.MultiReader(strings.NewReader(start), then), Options{})
		if !fault.IsInput(err) || !strings.Contains(err.Error(), "the limit of") {
			t.Errorf("%q: got %v", start, err)
		}
	}
}

func TestSplitIDs(t *testing.T) {
	for cell, want := range map[string][]string{"": nil, "NA": nil, "X:1| X:2;3, 4": {"X:1", "X:2", "3", "4"}, "X:1 X:2": {"X:1", "X:2"}, "wet soil": {"wet soil"}} {
		if diff := cmp.Diff(want, SplitIDs(cell)); diff != "" {
			t.Errorf("%q: %s", cell, diff)
		}
	}
}

func FuzzTable(f *testing.F) {
	for _, seed := range []string{clean, "# mention\tconcept\n\"a\nb\"\tc", "Title\nmention;x\n1;2", `[{"mention":["a",1]}]`, "{\"mention\":null}\n{}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		all, err := rows(t.Context(), "t.csv", strings.NewReader(content), Options{})
		if err != nil && !fault.IsInput(err) {
			t.Fatalf("%v is not an input error", err)
		}
		for _, row := range all {
			if len(row) != 2 || strings.ContainsAny(row[0]+row[1], "\t\r\n") {
				t.Fatalf("row %q", row)
			}
		}
	})
}
