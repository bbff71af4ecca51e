package ontologies

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/lib/ontology"
)

// read reads paths as one ontology, and returns it with its warnings.
func read(t *testing.T, d Draft, paths ...string) (*ontology.Ontology, string, error) {
	ctx, warnings := testenv.Warnings(t)
	for _, path := range paths {
		if err := d.Read(ctx, path); err != nil {
			return nil, "", err
		}
	}
	o, err := d.Build(ctx)
	return o, warnings(), err
}

// tryParse reads a text, and returns its ontology with its warnings.
func tryParse(t *testing.T, d Draft, text string) (*ontology.Ontology, string, error) {
	ctx, warnings := testenv.Warnings(t)
	if err := d.Parse(ctx, "x", text); err != nil {
		return nil, "", err
	}
	o, err := d.Build(ctx)
	return o, warnings(), err
}

func parse(t *testing.T, text string) (*ontology.Ontology, string) {
	t.Helper()
	o, warnings, err := tryParse(t, Draft{}, text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return o, warnings
}

// concepts returns the live concepts and then the obsolete ones.
func concepts(o *ontology.Ontology) (all []ontology.Concept) {
	for i := range o.Len() {
		all = append(all, o.Concept(i))
	}
	return append(all, o.Obsolete()...)
}

// describe writes a concept's names, each synonym with its scope unless that is exact.
func describe(c ontology.Concept) string {
	names := []string{c.Label}
	for _, s := range c.Synonyms {
		names = append(names, strings.TrimSuffix(s.Text+"~"+s.Scope.String(), "~exact"))
	}
	return strings.Join(names, "|")
}

func TestOBOValues(t *testing.T) {
	const start = "! note\ndate: 13:31:2020 09:00\n[Term]\nid: X:1\n\n[Typedef]\nid: part_of\nis_a: nothing\n\n[Term]\nid: X:2 ! comment\n"
	for _, c := range []struct {
		lines, warning string
		want           ontology.Concept
	}{
		{lines: "def: \"never closed\nxref: ]["},
		{lines: `synonym: "bog" EXACT [Ref:Lee and Wu 1999]` + "\n" + `synonym: "GI" EXACT SHORTFORM []`, want: ontology.Concept{Synonyms: []ontology.Name{{Text: "bog", Scope: ontology.Exact}, {Text: "GI", Scope: ontology.Exact}}}},
		{lines: `synonym: "a \"wet\" place!" RELATED []`, want: ontology.Concept{Synonyms: []ontology.Name{{Text: `a "wet" place!`, Scope: ontology.Related}}}},
		{lines: `exact_synonym: "old" []`, want: ontology.Concept{Synonyms: []ontology.Name{{Text: "old", Scope: ontology.Exact}}}},
		{lines: `is_a: X:1 {source="a!b"} ! soil`, want: ontology.Concept{Parents: []string{"X:1"}}},
		{lines: "is_a:X:1\r\nis_a: X:1\r", want: ontology.Concept{Parents: []string{"X:1"}}},
		{lines: `name: N-{acyl}-serine`, want: ontology.Concept{Label: "N-{acyl}-serine"}},
		{lines: `name: N-\{acyl}-serine`, want: ontology.Concept{Label: "N-{acyl}-serine"}},
		{lines: `name: X!Tandem {a} score {source="b"} ! c`, want: ontology.Concept{Label: "X!Tandem {a} score"}},
		{lines: "name: cre\u0300me", want: ontology.Concept{Label: "crème"}},
		{lines: `is_a: X:1 {gci_relation="part_of", gci_filler="X:9"}`},
		{lines: `is_a: X:1 {source="a", gci_filler="X:9", gci_relation="part_of"} ! soil`},
		{lines: `is_a: X:1 ! {gci_relation="part_of"}`, want: ontology.Concept{Parents: []string{"X:1"}}},
		{lines: "name: raw \\\ngoat \\\r\n  milk", want: ontology.Concept{Label: "raw goat milk"}},
		{lines: "name: a\\\\\nalt_id: Y", want: ontology.Concept{Label: `a\`, AltIDs: []string{"Y"}}},
		{lines: "comment: C:\\\nname: a", want: ontology.Concept{Label: "a"}},
		{lines: `def: "Wet \"land\"." [Ref:1]`, want: ontology.Concept{Definition: `Wet "land".`}},
		{lines: `synonym: "a" []` + "\n" + `synonym: "b" BROAD[]`, want: ontology.Concept{Synonyms: []ontology.Name{{Text: "a", Scope: ontology.Related}, {Text: "b", Scope: ontology.Broad}}}},
		{lines: "is_a:", warning: "x:12: X:2 has an empty is_a"},
		{lines: "\nis_a: X:9", warning: "x:13: the parent X:9 of X:2 is not a concept"},
		{lines: "synonym: bog", warning: "x:12: a synonym must stand between"},
		{lines: "name: a\n[Term]\nid: X:2\nname: b", warning: `x:13: X:2 is already "a"`, want: ontology.Concept{Label: "a", Synonyms: []ontology.Name{{Text: "b", Scope: ontology.Exact}}}},
	} {
		o, warnings := parse(t, start+c.lines)
		c.want.ID = "X:2"
		if diff := cmp.Diff(c.want, o.Concept(1)); o.Len() != 2 || diff != "" || !strings.HasPrefix(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%q: %d concepts, warnings %q, %s", c.lines, o.Len(), warnings, diff)
		}
	}
}

func TestIndex(t *testing.T) {
	o, _ := parse(t, "[Term]\nid: X:1\nalt_id: X:7\nalt_id: Y:1\n[Term]\nid: X:2\nis_obsolete: true\n[Term]\nid: X:3\nis_obsolete: true\nreplaced_by: Y:1\n[Term]\nid: Y:1\n")
	if o.Len() != 2 || len(o.Obsolete()) != 2 || len(o.Roots()) != 2 {
		t.Fatalf("%d concepts, %d obsolete, roots %v", o.Len(), len(o.Obsolete()), o.Roots())
	}
	for id, want := range map[string]string{
		"X:7": "X:1", "Y:1": "Y:1", "X:3": "Y:1", "x:1": "X:1", "7": "X:1", "Base:X:1": "X:1", "http://purl.obolibrary.org/obo/X_1": "X:1",
		"X:2": "", "1": "", "Z:7": "", "": "",
	} {
		got := ""
		if i, ok := o.Index(id); ok {
			got = o.Concept(i).ID
		}
		if got != want {
			t.Errorf("Index(%q) is %q, want %q", id, got, want)
		}
	}
}

func TestTablesGiveWhatOBOGives(t *testing.T) {
	want, _ := parse(t, "[Term]\nid: X:1\nname: a\n[Term]\nid: X:2\nname: b\nis_a: X:1\n[Term]\nid: X:3\nname: c, d\nis_a: X:1\nis_a: X:2\nsynonym: \"t(9;22)\" EXACT []\nsynonym: \"e\" EXACT []\n")
	for _, text := range []string{
		"id,label,parents,synonyms\nX:1,a,,\nX:2,b,X:1,\nX:3,\"c, d\",X:1|X:2,t(9;22)|e\n",
		"My ontology\nID;Name;Parent;Synonyms\nX:3;c, d;X:2, X:1;\"t(9;22); e\"\nX:2;b;a;\nX:1;a;NA;\n",
		"# Fields:\n# DiseaseName\tDiseaseID\tAltDiseaseIDs\tParentIDs\tParentTreeNumbers\tSynonyms\n#\na\tX:1\t\t\t\t\nb\tX:2\t\tX:1\tC\t\nc, d\tX:3\t\tX:1|X:2\tC\tt(9;22)|e\n",
		"id\tlabel\tparent\tsynonym\nX:1\ta\tX:1\t\nX:2\tb\tX:1\t\nX:3\tc, d\tX:1\tt(9;22)\nX:3\tc, d\tX:2\te\n",
		`{"id":"X:1","label":"a"} {"id":"X:2","label":"b","parents":"X:1"} {"id":"X:3","label":"c, d","parents":["X:1","X:2"],"synonyms":["t(9;22)","e"]}`,
	} {
		got, warnings := parse(t, text)
		if diff := cmp.Diff(concepts(want), concepts(got)); diff != "" || warnings != "" {
			t.Errorf("%q: warnings %q, %s", text, warnings, diff)
		}
	}
}

func TestTablesWarnOfColumnsThatMayBeMissed(t *testing.T) {
	for text, want := range map[string]string{
		"id,label,above\n1,a,\n2,b,1\n":                       "ReadOptions.ParentsColumn",
		"id,label,parents,also\n1,a,,x\n2,b,1,y\n":            "ReadOptions.SynonymsColumn",
		"id;label;parents;synonyms\n1;a;;\n2;b;1;mud, dirt\n": "x:3: synonyms are not cut at commas",
	} {
		if _, got := parse(t, text); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestReplacementsAreFollowedInAnyOrder(t *testing.T) {
	const obsolete = "[Term]\nid: X:%d\nname: obsolete mud\nis_obsolete: true\nreplaced_by: X:%d\n"
	o, warnings := parse(t, "[Term]\nid: X:5\n"+fmt.Sprintf(strings.Repeat(obsolete, 7), 1, 9, 9, 2, 2, 5, 3, 1, 6, 7, 7, 8, 8, 7))
	for n, want := range map[int]bool{1: true, 2: true, 3: true, 9: true, 6: false, 7: false, 8: false} {
		if _, ok := o.Index(fmt.Sprint("X:", n)); ok != want {
			t.Errorf("X:%d is found: %t", n, ok)
		}
	}
	if want := "x:28: replaced_by forms a cycle, so these ids have no replacement: X:7 -> X:8 -> X:7"; strings.TrimSpace(warnings) != want || o.Obsolete()[0].Label != "mud" {
		t.Errorf("warnings %q, label %q", warnings, o.Obsolete()[0].Label)
	}
}

func TestSeveralFilesAreOneOntology(t *testing.T) {
	dir := testenv.Folder(t,
		"a.obo", "format-version: 1.2\nimport: b.obo\nimport: http://example.org/c.owl\n[Term]\nid: A:1\nname: mud\nis_a: B:1\n",
		"b.obo", "[Term]\nid: B:1\nname: soil\n", "c.csv", "id,label,parents\n1,peat,soil\n", "notes.txt", "Ask Ann.\n")
	o, warnings, err := read(t, Draft{}, dir)
	if err != nil || o.Len() != 3 || len(o.Roots()) != 1 {
		t.Fatalf("%v, %v", o, err)
	}
	if !strings.Contains(warnings, "a.obo:3: the import http://example.org/c.owl is not loaded") || strings.Contains(warnings, "import b.obo") || !strings.Contains(warnings, "notes.txt") {
		t.Errorf("warnings: %s", warnings)
	}
	if _, _, err := read(t, Draft{}, dir, testenv.Folder(t, "d.csv", "id,label\n1,milk\n")); err == nil || !strings.Contains(err.Error(), `the id 1 is "milk" here and "peat"`) {
		t.Errorf("two tables that number their own concepts: %v", err)
	}
}

func TestCellsOfSynonyms(t *testing.T) {
	for _, c := range []struct{ other, cell, want, warning string }{
		{"", "a\nb\r\nc", "x|a|b|c", ""},
		{"p|q", "a; t(9;22)", "x|a|t(9;22)", ""},
		{"p; r|q", "a; b", "x|a; b", ""},
		{"p|q", "a, b", "x|a, b", "not cut at commas"},
		{"p|q", "a / b", "x|a / b", "not cut at slashes"},
		{"p, r|q", "a, b", "x|a, b", ""},
		{"", "2,4-D", "x|2,4-D", ""},
		{"", "['a', 'b, c']", "x|a|b, c", ""},
		{"", `c(""a"", ""b"")`, "x|a|b", ""},
		{"NA", " NA", "x", ""},
		{"None", "nan", "x", ""},
		{"", "NA|Na", "x|NA|Na", ""},
	} {
		o, warnings := parse(t, fmt.Sprintf("id,label,parents,synonyms\n1,x,,\"%s\"\n2,y,1,\"%s\"\n", c.cell, c.other))
		if got := describe(o.Concept(0)); got != c.want || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%q: got %q and %q", c.cell, got, warnings)
		}
	}
	if o, _ := parse(t, "id,label,Synonym 1,Synonym 2,Broad synonyms\n1,x,a,b,c|d\n"); describe(o.Concept(0)) != "x|a|b|c~broad|d~broad" {
		t.Errorf("several columns gave %q", describe(o.Concept(0)))
	}
}

func TestObsoleteCells(t *testing.T) {
	for cell, want := range map[string]int{"VRAI": 1, "Wahr": 1, "x": 1, "1.0": 1, "deprecated": 1, "FAUX": 0, "NA": 0, "": 0, "since 2020": 0} {
		o, warnings := parse(t, "id;label;parents;obsolete\n0;a;;\n1;b;0;"+cell+"\n")
		if len(o.Obsolete()) != want || strings.Contains(warnings, "obsolete") != (cell == "since 2020") {
			t.Errorf("%q: %d obsolete, warnings %q", cell, len(o.Obsolete()), warnings)
		}
	}
}

func TestBadOntologies(t *testing.T) {
	chain := "id,label,parents\n0,a,\n"
	for i := range 1001 {
		chain += fmt.Sprintf("%d,a,%d\n", i+1, i)
	}
	for _, c := range []struct{ name, text, want string }{
		{"x.obo", "[Term]\nid: A\nis_a: B\n[Term]\nid: B\nis_a: C\n[Term]\nid: C\nis_a: B\n", "x.obo:4: is_a forms a cycle: B -> C -> B"},
		{"x.obo", "[Term]\nname: a\n", "x.obo:1: a concept has no id"},
		{"x.obo", "[Term]\nid: A\n\nid: B\n", "x.obo:4: A has a second id"},
		{"x.obo", "format-version: 1.2\n", "no concepts"},
		{"x.obo", `<?xml version="1.0"?><rdf:RDF/>`, "no named OWL class"},
		{"x.txt", "@prefix owl: <x> .", "no named OWL class"},
		{"x.json", `{ "graphs": [] }`, "no named OWL class"},
		{"x.csv", "key,label\n1,a\n", "ReadOptions.IDColumn"},
		{"x.csv", chain, "deeper than the limit of 1000"},
	} {
		_, _, err := read(t, Draft{}, testenv.Folder(t, c.name, c.text)+"/"+c.name)
		if !fault.IsInput(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("[Term]\nid: A\nname: a\\ {b=\"!\"} ! c\nsynonym: \"\\\"\" []\nalt_id: C\n[Term]\nid: B\nis_a: C {x}\nis_obsolete: false\nreplaced_by: A\n")
	f.Add("id,label,parents,synonyms,obsolete\n1,a,,x;(y;z),\n2,b,1|a,,no\n")
	f.Fuzz(func(t *testing.T, text string) {
		o, _, err := tryParse(t, Draft{}, text)
		if err != nil {
			if !fault.IsInput(err) {
				t.Fatalf("%v is not an input error", err)
			}
			return
		}
		for i := range o.Len() {
			if at, ok := o.Index(o.Concept(i).ID); !ok || at != i {
				t.Fatalf("%q is not found", o.Concept(i).ID)
			}
			if !slices.ContainsFunc(o.Ancestors(i), func(a ontology.Ancestor) bool { return len(o.Parents(a.Index)) == 0 }) {
				t.Fatalf("%q has no root", o.Concept(i).ID)
			}
		}
	})
}
