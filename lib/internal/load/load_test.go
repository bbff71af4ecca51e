package load

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
)

func TestEveryPatternAndEveryFileIsUsed(t *testing.T) {
	used := map[file]bool{}
	for _, name := range Names() {
		s, _ := resolve(name)
		for _, pattern := range slices.Concat(s.text, s.mentions, s.terms, s.ontology, s.notices) {
			if pattern != "" && matching(pattern) == nil {
				t.Errorf("%s: no file matches %s", name, pattern)
			}
		}
		for _, f := range s.files() {
			used[f] = true
		}
	}
	for _, f := range pinned() {
		if !used[f] {
			t.Errorf("no dataset has %s", f.path)
		}
	}
}

func TestDigestFollowsContentAndRelativeNames(t *testing.T) {
	digest := func(source string) string {
		d, err := Digest(t.Context(), source)
		if err != nil {
			t.Fatal(err)
		}
		return d
	}
	folder := func(files ...string) string { return digest(testenv.Folder(t, files...)) }
	if here, moved := folder("a.txt", "x"), folder("a.txt", "x", ".hidden", "y"); here != moved {
		t.Error("a folder's digest depends on where it is")
	}
	digests := []string{
		folder("a.txt", "x"), folder("a.txt", "y"), folder("b.txt", "x"), folder("a.txt", "x", "b.txt", ""), digest("genia"), digest("genia/raw"), digest("sample"),
		digest(testenv.Folder(t, "a.a1", "x", "a.a2", "y") + "/a.a1"), digest(testenv.Folder(t, "a.a1", "x", "a.a2", "z") + "/a.a1"),
	}
	if slices.Sort(digests); len(slices.Compact(slices.Clone(digests))) != len(digests) {
		t.Errorf("different sources share a digest: %q", digests)
	}
}

func TestMisspeltNameGetsASuggestion(t *testing.T) {
	for source, want := range map[string]string{"gennia": `did you mean "genia"?`, "bb3-2016/devel": `did you mean "bb3-2016/dev"?`, "./genia": "no such file"} {
		if _, err := Digest(t.Context(), source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

func allMentions(t *testing.T, sources ...string) (all []corpus.Mention) {
	for d, err := range Mentions(t.Context(), textfile.Options{}, sources...) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, d.Mentions...)
	}
	return all
}

func TestSampleIsConsistent(t *testing.T) {
	o, err := Ontology(t.Context(), textfile.Options{}, "", "sample")
	if err != nil || o.Warnings() != nil || len(o.Roots()) != 1 || o.Concept(o.Roots()[0]).ID != Root("sample", "Habitat") {
		t.Fatalf("error %v, or warnings, or another root", err)
	}
	for d := range sampleDocuments("") {
		if strings.ContainsAny(d.Text, "[|]") {
			t.Errorf("%s keeps a mark: %s", d.ID, d.Text)
		}
		for _, m := range d.Mentions {
			if _, ok := o.Index(m.Concepts[0]); !ok || string([]rune(d.Text)[m.Spans[0].Start:m.Spans[0].End]) != m.Text {
				t.Errorf("%+v has no such concept or place", m)
			}
		}
	}
	terms := sampleTermList("")
	for term := range strings.Lines(sampleTerms) {
		if !slices.Contains(terms, strings.TrimSpace(term)) {
			t.Errorf("the term %q is not in the text", term)
		}
	}
	if whole, parts := allMentions(t, "sample"), allMentions(t, "sample/train", "sample/dev", "sample/test"); len(whole) != len(parts) {
		t.Errorf("the parts have %d of %d mentions", len(parts), len(whole))
	}
}

func TestWrittenSampleReadsBack(t *testing.T) {
	home := testenv.Home(t)
	if err := Fetch(t.Context(), "sample"); err != nil {
		t.Fatal(err)
	}
	got := allMentions(t, filepath.Join(home, "data", "sample", "dev.tsv"))
	if diff := cmp.Diff(allMentions(t, "sample/dev"), got, cmpopts.IgnoreFields(corpus.Mention{}, "Type", "Spans")); diff != "" {
		t.Error(diff)
	}
}
