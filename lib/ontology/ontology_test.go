package ontology

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/testenv"
)

func parse(t *testing.T, text string) *Ontology {
	t.Helper()
	o, err := Parse(t.Context(), "x", text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return o
}

func TestOBOValues(t *testing.T) {
	const start = "! note\ndate: 13:31:2020 09:00\n[Term]\nid: X:1\n\n[Typedef]\nid: part_of\nis_a: nothing\n\n[Term]\nid: X:2 ! comment\n"
	for _, c := range []struct {
		lines, warning string
		want           Concept
	}{
		{lines: "def: \"never closed\nxref: ]["},
		{lines: `synonym: "bog" EXACT [Ref:Lee and Wu 1999]` + "\n" + `synonym: "GI" EXACT SHORTFORM []`, want: Concept{Synonyms: []Name{{"bog", Exact}, {"GI", Exact}}}},
		{lines: `synonym: "a \"wet\" place!" RELATED []`, want: Concept{Synonyms: []Name{{`a "wet" place!`, Related}}}},
		{lines: `exact_synonym: "old" []`, want: Concept{Synonyms: []Name{{"old", Exact}}}},
		{lines: `is_a: X:1 {source="a!b"} ! soil`, want: Concept{Parents: []string{"X:1"}}},
		{lines: "is_a:X:1\r\nis_a: X:1\r", want: Concept{Parents: []string{"X:1"}}},
		{lines: `name: N-{acyl}-serine`, want: Concept{Label: "N-{acyl}-serine"}},
		{lines: `name: N-\{acyl}-serine`, want: Concept{Label: "N-{acyl}-serine"}},
		{lines: `name: X!Tandem {a} score {source="b"} ! c`, want: Concept{Label: "X!Tandem {a} score"}},
		{lines: "name: cre\u0300me", want: Concept{Label: "crème"}},
		{lines: "is_a:", warning: "x:12: X:2 has an empty is_a"},
		{lines: "\nis_a: X:9", warning: "x:13: the parent X:9 of X:2 is not a concept"},
		{lines: "synonym: bog", warning: "x:12: a synonym must stand between"},
		{lines: "name: a\n[Term]\nid: X:2\nname: b", warning: `x:13: X:2 is already "a"`, want: Concept{Label: "a", Synonyms: []Name{{"b", Exact}}}},
	} {
		o := parse(t, start+c.lines)
		c.want.ID = "X:2"
		warnings := strings.Join(o.Warnings(), "\n")
		if diff := cmp.Diff(c.want, o.Concept(1)); o.Len() != 2 || diff != "" || !strings.HasPrefix(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%q: %d concepts, warnings %q, %s", c.lines, o.Len(), warnings, diff)
		}
	}
}

func TestIndex(t *testing.T) {
	o := parse(t, "[Term]\nid: X:1\nalt_id: X:7\nalt_id: Y:1\n[Term]\nid: X:2\nis_obsolete: true\n[Term]\nid: X:3\nis_obsolete: true\nreplaced_by: Y:1\n[Term]\nid: Y:1\n")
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

func TestAncestorsTakeTheShortestWay(t *testing.T) {
	o, err := New([]Concept{{ID: "d", Parents: []string{"c", "a"}}, {ID: "c", Parents: []string{"b"}}, {ID: "b", Parents: []string{"a"}}, {ID: "a"}, {ID: "e"}})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]Ancestor{{0, 1}, {1, 2}, {2, 1}, {3, 0}}, o.Ancestors(3)); diff != "" {
		t.Error(diff)
	}
	if !slices.Equal(o.Descendants(1), []int{1, 2, 3}) || !slices.Equal(o.Children(0), []int{1, 3}) || !slices.Equal(o.Roots(), []int{0, 4}) {
		t.Errorf("descendants %v, children %v, roots %v", o.Descendants(1), o.Children(0), o.Roots())
	}
}

func TestTablesGiveWhatOBOGives(t *testing.T) {
	want := parse(t, "[Term]\nid: X:1\nname: a\n[Term]\nid: X:2\nname: b\nis_a: X:1\n[Term]\nid: X:3\nname: c, d\nis_a: X:1\nis_a: X:2\nsynonym: \"t(9;22)\" EXACT []\nsynonym: \"e\" EXACT []\n")
	for _, text := range []string{
		"id,label,parents,synonyms\nX:1,a,,\nX:2,b,X:1,\nX:3,\"c, d\",X:1|X:2,t(9;22)|e\n",
		"My ontology\nID;Name;Parent;Synonyms\nX:3;c, d;X:2, X:1;\"t(9;22); e\"\nX:2;b;a;\nX:1;a;NA;\n",
		"# Fields:\n# DiseaseName\tDiseaseID\tAltDiseaseIDs\tParentIDs\tParentTreeNumbers\tSynonyms\n#\na\tX:1\t\t\t\t\nb\tX:2\t\tX:1\tC\t\nc, d\tX:3\t\tX:1|X:2\tC\tt(9;22)|e\n",
		"id\tlabel\tparent\tsynonym\nX:1\ta\tX:1\t\nX:2\tb\tX:1\t\nX:3\tc, d\tX:1\tt(9;22)\nX:3\tc, d\tX:2\te\n",
		`{"id":"X:1","label":"a"} {"id":"X:2","label":"b","parents":"X:1"} {"id":"X:3","label":"c, d","parents":["X:1","X:2"],"synonyms":["t(9;22)","e"]}`,
	} {
		got := parse(t, text)
		if diff := cmp.Diff(want.concepts, got.concepts); diff != "" || got.Warnings() != nil {
			t.Errorf("%q: warnings %q, %s", text, got.Warnings(), diff)
		}
	}
}

func TestTablesWarnOfColumnsThatMayBeMissed(t *testing.T) {
	for text, want := range map[string]string{
		"id,label,above\n1,a,\n2,b,1\n":                       "--parents-column",
		"id,label,parents,also\n1,a,,x\n2,b,1,y\n":            "--synonyms-column",
		"id;label;parents;synonyms\n1;a;;\n2;b;1;mud, dirt\n": "x:3: synonyms are not cut at commas",
	} {
		if got := strings.Join(parse(t, text).Warnings(), "\n"); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestBadOntologies(t *testing.T) {
	chain := "id,label,parents\n0,a,\n"
	for i := range maxDepth + 1 {
		chain += fmt.Sprintf("%d,a,%d\n", i+1, i)
	}
	for _, c := range []struct{ name, text, want string }{
		{"x.obo", "[Term]\nid: A\nis_a: B\n[Term]\nid: B\nis_a: C\n[Term]\nid: C\nis_a: B\n", "x.obo:4: is_a forms a cycle: B -> C -> B"},
		{"x.obo", "[Term]\nname: a\n", "x.obo:1: a concept has no id"},
		{"x.obo", "[Term]\nid: A\n\nid: B\n", "x.obo:4: A has a second id"},
		{"x.obo", "format-version: 1.2\n", "no concepts"},
		{"x.obo", `<?xml version="1.0"?><rdf:RDF/>`, "robot convert"},
		{"x.txt", "@prefix owl: <x> .", "robot convert"},
		{"x.json", `{ "graphs": [] }`, "robot convert"},
		{"x.csv", "key,label\n1,a\n", "--id-column"},
		{"x.csv", chain, "deeper than the limit of 1000"},
	} {
		_, err := Read(t.Context(), testenv.Folder(t, c.name, c.text)+"/"+c.name, Options{})
		if !fault.IsInput(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("[Term]\nid: A\nname: a\\ {b=\"!\"} ! c\nsynonym: \"\\\"\" []\nalt_id: C\n[Term]\nid: B\nis_a: C {x}\nis_obsolete: false\nreplaced_by: A\n")
	f.Add("id,label,parents,synonyms,obsolete\n1,a,,x;(y;z),\n2,b,1|a,,no\n")
	f.Fuzz(func(t *testing.T, text string) {
		o, err := Parse(t.Context(), "x", text)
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
			if !slices.ContainsFunc(o.Ancestors(i), func(a Ancestor) bool { return len(o.Parents(a.Index)) == 0 }) {
				t.Fatalf("%q has no root", o.Concept(i).ID)
			}
		}
	})
}
