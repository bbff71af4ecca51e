package pipeline

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/testenv"
)

func TestLoadMentionsByType(t *testing.T) {
	dir := testenv.Folder(t, "a.ann", "T1\tHabitat 0 4\tsoil\nT2\tBacteria 5 6\tx\nN1\tReference T1 X:1\n", "b.csv", "mention\nmud\n")
	for kind, want := range map[string]int{"": 3, "all": 3, "habitat": 2, "Habitat, Bacteria": 3} {
		ctx, warnings := testenv.Warnings(t)
		m, err := LoadMentionsWith(ctx, ReadOptions{Type: kind}, dir)
		if err != nil || m.Len() != want || (warnings() != "") != (kind == "") {
			t.Errorf("type %q: %v, error %v, warnings %q", kind, m, err, warnings())
		}
	}
	if _, err := LoadMentionsWith(t.Context(), ReadOptions{Type: "Habitats"}, dir); !fault.IsInput(err) || !strings.Contains(err.Error(), `did you mean "Habitat"`) {
		t.Errorf("got %v", err)
	}
}

func TestJoinedMentionsKeepDistinctDocuments(t *testing.T) {
	joined := JoinMentions(NewMentions("soil"), NewMentions("mud"))
	if got := fmt.Sprint(joined.List().Select("document", "mention").Rows); got != "[[typed soil] [typed~2 mud]]" {
		t.Error(got)
	}
}

func TestCorpusNoticesThatItsFileChanged(t *testing.T) {
	testenv.Home(t)
	dir := testenv.Folder(t, "a.txt", "Soil and mud. Soil, soil, clay - mud.")
	text, err := LoadCorpus(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	words, err := CountVocabulary(t.Context(), text)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(text.Table().Rows, words.Table().Select("words").Rows); got != "[[1 7]] [[1] [1] [1] [3]]" {
		t.Error(got)
	}
	if err := os.WriteFile(dir+"/a.txt", []byte("Sand"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, err = range text.Documents(t.Context()) {
	}
	if !fault.IsInput(err) {
		t.Errorf("got %v", err)
	}
}

func TestOntologyRoots(t *testing.T) {
	for root, want := range map[string]string{"": "HAB:000", "HAB:003": "HAB:003"} {
		o, err := LoadOntologyWith(t.Context(), ReadOptions{Root: root}, "sample")
		if err != nil || o.graph.Concept(o.root).ID != want {
			t.Errorf("root %q: %v, %v", root, o, err)
		}
	}
	if _, err := ParseOntology(t.Context(), "id,label\n1,soil\n", "soil"); !fault.IsInput(err) {
		t.Errorf("an unknown root gave %v", err)
	}
}
