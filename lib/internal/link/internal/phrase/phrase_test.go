package phrase

import (
	"slices"
	"strings"
	"testing"
)

func TestHead(t *testing.T) {
	for text, want := range map[string]string{
		"fish farm":                          "farm",
		"glial cells of the adult brain":     "cell",
		"children aged 2 years":              "child",
		"human corneal (HCE) cells":          "cell",
		"stool samples":                      "stool",
		"Neoplasms, Breast":                  "neoplasm",
		"hepatitis B":                        "hepatitis",
		"diabetes type 2":                    "diabete",
		"intensive care unit (ICU, 12 beds)": "unit",
		"in vitro cultures":                  "culture",
		"42":                                 "42",
		"patients who received antibiotics":  "patient",
		"Pâte\u0301 of liver":                "pate",
	} {
		if p := Parse(text); p.Words[p.Head].Stem != want {
			t.Errorf("the head of %q is %q, want %q", text, p.Words[p.Head].Stem, want)
		}
	}
}

func TestVariantsShareAKey(t *testing.T) {
	key := func(text string) string { return Key(Roots(Parse(text).Stems())) }
	for a, b := range map[string]string{
		"Tumours of the Breast": "breast tumor", "type II anaemia": "Anemia, Type 2", "Crohn's disease": "crohn diseases",
		"pharyngeal": "pharynx", "duodenal": "duodenum", "larvae": "larva", "berries": "berry", "mice": "mouse",
	} {
		if key(a) != key(b) {
			t.Errorf("%q is %q, but %q is %q", a, key(a), b, key(b))
		}
	}
	if key("hepatitis A") == key("hepatitis") || key("glass") == key("gla") {
		t.Error("different names share a key")
	}
}

func TestAcronyms(t *testing.T) {
	const text = `In the intensive care unit (ICU; n = 3), familial adenomatous polyposis (FAP) and attenuated FAP (AFAP)
		were rarer than myotonic dystrophy (DM) or ataxia-telangiectasia (A-T), with dendritic cells (DCs) high (Table) in the PDS gene (PDS).`
	acronyms := FindAcronyms(text, []string{"myotonic dystrophy", "DM", "central nervous system", "CNS"})
	for mention, want := range map[string]string{
		"ICU patients": "intensive care unit patients", "AFAP": "attenuated familial adenomatous polyposis",
		"DM": "myotonic dystrophy", "A-T": "ataxia-telangiectasia", "DC": "dendritic cells", "non-FAP": "non-familial adenomatous polyposis",
		"CNS": "central nervous system", "intensive care unit (ICU)": "intensive care unit ()", "Table": "Table", "PDS": "PDS",
	} {
		if got := acronyms.Expand(mention); got != want {
			t.Errorf("%q expands to %q, want %q", mention, got, want)
		}
	}
}

func FuzzPhrase(f *testing.F) {
	f.Add("a blood culture (BC) of é", "BC")
	f.Add("((\xff) İ (İS)", "İS")
	f.Fuzz(func(t *testing.T, text, mention string) {
		if joined := strings.Join(slices.Collect(tokens(text)), ""); joined != text {
			t.Fatalf("the tokens of %q make %q", text, joined)
		}
		p := Parse(FindAcronyms(text, []string{mention}).Expand(mention))
		if len(p.Words) > 0 && p.Head >= len(p.Words) || slices.Contains(Roots(p.Stems()), "") {
			t.Fatalf("%+v", p)
		}
	})
}
