package pipeline

import (
	"bytes"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

func annotateWith(t *testing.T, ontology string, text *Corpus, train *Mentions) *Annotations {
	t.Helper()
	testenv.Home(t)
	o, err := ParseOntology(t.Context(), "id,label,parents,synonyms\n0,thing,,\n"+ontology, "")
	if err != nil {
		t.Fatal(err)
	}
	n, err := TrainNormalizer(t.Context(), o, train, nil, NormalizerOptions{Method: "tfidf"})
	if err != nil {
		t.Fatal(err)
	}
	a, err := Annotate(t.Context(), text, n, AnnotateOptions{MinScore: new(0.3)})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestAnnotateMarksTheRightPlaces(t *testing.T) {
	for _, c := range []struct{ ontology, text, want string }{
		{"1,leaf,0,\n2,alga,0,\n3,T cell,0,", "We saw leaves, algae and T-cells.", "We saw [leaves → leaf], [algae → alga] and [T-cells → T cell]."},
		{"1,Crohn's disease,0,\n2,crème,0,", "It is Crohn disease.\r\nIt is cre\u0300me.", "It is [Crohn disease → Crohn's disease].\r\nIt is [cre\u0300me → crème]."},
		{"1,leukaemia,0,ALL|in", "In all, ALL is rare.", "In all, [ALL → leukaemia] is rare."},
		{"1,milk,0,\n2,goat milk,1,\n3,goat,0,", "We like goat milk.", "We like [[goat → goat] milk → goat milk]."},
		{"1,soil,0,", "It is in the forest soil.", "It is in the [forest [soil → soil] → soil]."},
		{"1,soil,0,", "It is in the soil of the farm.", "It is in the [soil → soil] of the farm."},
		{"1,sea water,0,", "It is by the sea. Water is near.", "It is by the sea. Water is near."},
		{"1,mud,0,bog\n2,bog,0,", "It is a bog.", "It is a [bog → bog]."},
		{"1,hot spring,0,", "A hot spring (HS) is not a hot spring (USA), and HS is short.", "A [hot spring → hot spring] ([HS → hot spring]) is not a [hot spring → hot spring] (USA), and [HS → hot spring] is short."},
	} {
		bundle, err := annotateWith(t, c.ontology, NewCorpus(c.text), nil).MIMEBundle()
		if _, got, _ := strings.Cut(string(bundle["text/plain"]), "text-1\n"); err != nil || got != c.want {
			t.Errorf("got  %q, %v\nwant %q", got, err, c.want)
		}
	}
}

func TestAnnotateKnowsTheTrainingMentions(t *testing.T) {
	train, err := LoadMentions(t.Context(), testenv.Folder(t, "train.csv", "mention,concept\ngastric,1\n"))
	if err != nil {
		t.Fatal(err)
	}
	rows := annotateWith(t, "1,stomach,0,", NewCorpus("The pain is gastric."), train).Table().Select("mention", "label").Rows
	if len(rows) != 1 || rows[0][0].String() != "gastric" || rows[0][1].String() != "stomach" {
		t.Errorf("got %v", rows)
	}
}

func TestAnnotateCountsOffsetsThroughALongFile(t *testing.T) {
	const gap = 5 << 20
	text, err := LoadCorpus(t.Context(), testenv.Folder(t, "a.txt", "Soil;é."+strings.Repeat(strings.Repeat(" ", 1023)+"\n", gap>>10)+"Soil."))
	if err != nil {
		t.Fatal(err)
	}
	var got bytes.Buffer
	if err := annotateWith(t, "1,soil,0,", text, nil).WriteBrat(t.Context(), &got); err != nil {
		t.Fatal(err)
	}
	if want := "T1\tTerm 0 4\tSoil\nN1\tReference T1 concept:1\tsoil\nT2\tTerm 5242887 5242891\tSoil\nN2\tReference T2 concept:1\tsoil\n"; got.String() != want {
		t.Errorf("got %q", &got)
	}
}
