package engine

import (
	"slices"
	"strings"
	"testing"
)

func TestIsComplete(t *testing.T) {
	for want, cells := range map[Completeness][]string{
		Complete:   {"", "x := 1", "func f() {}\nf()", "%who", "!echo '(", "import \"fmt\"", "// note", "%time x++"},
		Incomplete: {"func f() {", "x := 1 +", "for i := range 3 {\n\tf(i)\n", "s := `a", "/* a", "f(1,\n2", "import (", "type T struct {\n", "x := []int{\n1,", "if x", "a."},
		Invalid:    {"x := )", "}", "1 1", "s := \"a\nb", "func f() { 1 1", "import = 7q", "x := (1 2\n"},
	} {
		for _, code := range cells {
			if got, _ := IsComplete(code); got != want {
				t.Errorf("IsComplete(%q) = %s, want %s", code, got, want)
			}
		}
	}
	if _, indent := IsComplete("func f() {\n\tif true {"); indent != "\t\t" {
		t.Errorf("indent = %q, want two tabs", indent)
	}
}

func TestCompleteAndInspect(t *testing.T) {
	config := testConfig(t)
	writeFiles(t, config.Dir, map[string]string{"data/corpus.txt": ""})
	u := newUser(t, config)
	u.run("// Term is a phrase.\ntype Term struct{ Text string; count int; strings.Builder }\nfunc (t *Term) Score() int { return 0 }\nvar étude Term")

	// A bar marks the cursor. The first match is given, and after "not" one that must be absent.
	for code, want := range map[string]string{
		"étu|":                               "étude",
		"étude.c|":                           "count not copyCheck",
		"étude.Wr|":                          "Write",
		"x := 1\nfmt.Println(étude.Sc|)":     "Score",
		"strings.ToUpp|":                     "ToUpper",
		"strings.toupp|":                     "ToUpper",
		"strings.|":                          "Builder not explode",
		"strc|":                              "strconv",
		"local := time.Now()\nif local.Bef|": "Before",
		"later := 1\nfunc f(param int) {\n\tfor range lat|": "later",
		"func f(param int) { switch par|":                   "param",
		"Term{Te|":                                          "Text",
		"strings.NewReader(\"\").Le|":                       "Len",
		"%who\nfun|":                                        "func",
		"%ex|":                                              "%export",
		"import \"net/ur|":                                  "net/url",
		"os.Open(\"data/co|\")":                             "corpus.txt",
		"%cd da|":                                           "data/",
		"absent.|":                                          "",
	} {
		before, after, _ := strings.Cut(code, "|")
		first, absent, _ := strings.Cut(want, " not ")
		got := u.Complete(t.Context(), before+after, len(before))
		texts := []string{}
		for _, m := range got.Matches {
			texts = append(texts, m.Text)
		}
		typed := strings.ToLower(before[got.Start:got.End])
		if append(texts, "")[0] != first || slices.Contains(texts, absent) || !strings.HasPrefix(strings.ToLower(first), typed) {
			t.Errorf("%q completes %q with %q, want %s", code, typed, texts, want)
		}
	}

	for code, want := range map[string]string{
		"strings.Fie|lds(s)":        "Fields splits the string",
		"strings.Repeat(\"a\", |":   "func strings.Repeat(s string, count int) string",
		"étude.Len()|":              "number of accumulated bytes",
		"étude|":                    "var étude Term",
		"Te|rm":                     "Term is a phrase.\nfunc (t *Term) Score() int",
		"sort|":                     "Package sort provides",
		"len|":                      "The len built-in function",
		"time.Duration|":            "func (Duration).Hours() float64",
		"ctx|":                      "interrupted",
		"// F is new.\nfunc F|(){}": "F is new.",
		"%forget|":                  "%forget NAME",
		"absent|":                   "",
	} {
		before, after, _ := strings.Cut(code, "|")
		got := string(u.Inspect(t.Context(), before+after, len(before))["text/plain"])
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q is documented as:\n%s\nwant %q", code, got, want)
		}
	}
}
