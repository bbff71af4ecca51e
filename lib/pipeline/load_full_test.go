//go:build full

package pipeline

import (
	"fmt"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

func TestFullTasksHaveTheirPublishedSizes(t *testing.T) {
	testenv.Need(t, "TERMHOOD_DATA_MIRROR")
	testenv.SharedHome(t)
	for name, want := range map[string]string{
		"bb3-2016":     "2320 [[71 747] [36 454] [54 720] [161 1921]]",
		"bb4-2019":     "3602 [[132 1118] [66 610] [97 924] [295 2652]]",
		"ncbi-disease": "11865 [[593 5145] [100 787] [693 5932]]",
	} {
		task, err := LoadTask(t.Context(), name)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(task.Ontology.graph.Len(), " ", task.Table().Select("documents", "mentions").Rows); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
		// The rest of Table 1 of the CONTES paper.
		got := fmt.Sprint(task.Table().Select("distinct_mentions", "concepts", "distinct_concepts").Rows)
		if name == "bb3-2016" && got != "[[476 825 210] [267 535 122] [478  ] [1125  ]]" {
			t.Error(got)
		}
	}
}

func TestFullCorporaAndTerms(t *testing.T) {
	testenv.Need(t, "TERMHOOD_DATA_MIRROR")
	testenv.SharedHome(t)
	for name, want := range map[string]struct{ documents, terms int }{
		"pubmed-bacteria": {25222, 0}, "ud-ewt": {316, 0}, "genia": {1999, 35118}, "genia/raw": {1999, 35118},
		"acl-rd-tec-2": {299, 3068}, "acter/htfl": {190, 2556}, "acter/corp-fr": {12, 1207},
	} {
		text, err := LoadCorpus(t.Context(), name)
		if err != nil {
			t.Fatal(err)
		}
		if text.size.Documents != want.documents {
			t.Errorf("%s has %d documents, want %d", name, text.size.Documents, want.documents)
		}
		if terms, err := LoadTerms(t.Context(), name); (err != nil) != (want.terms == 0) || err == nil && len(terms.list) != want.terms {
			t.Errorf("%s: error %v, or not %d terms", name, err, want.terms)
		}
	}
}
