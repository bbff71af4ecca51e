//go:build full

package extract

import (
	"testing"

	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/load"
)

func TestFullTaggerOnHeldOutAbstracts(t *testing.T) {
	testenv.Need(t, "TERMHOOD_DATA_MIRROR")
	testenv.SharedHome(t)
	var documents []corpus.Document
	for d, err := range load.Documents(t.Context(), textfile.Options{Encoding: "utf-8"}, "genia") {
		if err != nil {
			t.Fatal(err)
		}
		documents = append(documents, d)
	}
	train, test := documents[:1800], documents[1800:]
	tagger, err := TrainTagger(t.Context(), stream(train...), "en", 4, 0)
	if err != nil {
		t.Fatal(err)
	}
	var tokens, general, trained float64
	for _, d := range test {
		for _, sentence := range d.Sentences {
			words := composed(sentence)
			tags, err := english.generalTags(words)
			if err != nil {
				t.Fatal(err)
			}
			for i, tag := range tagger.retag(words, tags) {
				if tokens++; tag == sentence[i].Tag {
					trained++
				}
				if tags[i] == sentence[i].Tag {
					general++
				}
			}
		}
	}
	t.Logf("right tags: general %.3f, trained %.3f", general/tokens, trained/tokens)
	if trained/tokens < 0.975 {
		t.Error("want the trained tagger right on 97.5% or more")
	}
}
