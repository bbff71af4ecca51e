package link

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/load"
	"github.com/termhood/termhood/lib/internal/word2vec"
	"github.com/termhood/termhood/lib/ontology"
)

func readMentions(source string) Mentions {
	mentions := Mentions{Texts: map[string]string{}}
	for d, err := range load.Mentions(context.Background(), textfile.Options{}, source) {
		mentions.List, mentions.Texts[d.ID] = append(mentions.List, must(d, err).Mentions...), d.Text
	}
	return mentions
}

var sample = sync.OnceValue(func() Training {
	ctx := context.Background()
	words := must(word2vec.NewCorpus(func(yield func([]string, error) bool) {
		for d, err := range load.Documents(ctx, textfile.Options{}, "sample") {
			for _, sentence := range corpus.Sentences(d.Text, "en") {
				yield(corpus.Words(sentence.Text), err)
			}
		}
	}, ""))
	vectors := must(must(word2vec.Train(ctx, words, word2vec.Options{Arch: word2vec.SkipGram, Dim: 32, Epochs: 20, Sample: 1})).Vectors())
	return Training{Ontology: must(load.Ontology(ctx, textfile.Options{}, "", "sample")), Mentions: readMentions("sample/train"), Vectors: vectors}
})

func typed(texts ...string) Mentions {
	var mentions Mentions
	for _, text := range texts {
		mentions.List = append(mentions.List, corpus.Mention{Document: "d", Text: text})
	}
	return mentions
}

func labelsOf(m *Model, p Prediction) []string {
	var labels []string
	for _, c := range p.Concepts {
		labels = append(labels, m.ontology.Concept(c.Concept).Label)
	}
	return labels
}

func meanScore(m *Model, gold Mentions) Score {
	var scores []Score
	for i, p := range must(m.Predict(context.Background(), gold, PredictOptions{})) {
		var ids []string
		for _, c := range p.Concepts {
			ids = append(ids, m.ontology.Concept(c.Concept).ID)
		}
		scores = append(scores, Evaluate(m.ontology, gold.List[i].Concepts, ids))
	}
	return Mean(scores)
}

func eachMethod(t *testing.T, test func(t *testing.T, m *Model)) {
	for _, name := range Method("").Choices() {
		t.Run(name, func(t *testing.T) { test(t, must(Train(t.Context(), sample(), Options{Method: Method(name)}))) })
	}
}

func TestEveryMethodBeatsTheBaseline(t *testing.T) {
	dev := readMentions("sample/dev")
	baseline := meanScore(must(Train(t.Context(), sample(), Options{Method: Baseline})), dev).Wang
	eachMethod(t, func(t *testing.T, m *Model) {
		if got := meanScore(m, dev).Wang; m.opts.Method != Baseline && got < baseline+0.1 {
			t.Errorf("scores %v, and the baseline %v", got, baseline)
		}
	})
}

func TestTopIsDistinctAndInOrder(t *testing.T) {
	eachMethod(t, func(t *testing.T, m *Model) {
		top := map[Method]int{Baseline: 1, Exact: 1, TFIDF: 3}[m.opts.Method]
		if top == 0 {
			top = 70
		}
		p := must(m.Predict(t.Context(), typed("raw milk"), PredictOptions{Top: top}))[0]
		if labels := slices.Compact(slices.Sorted(slices.Values(labelsOf(m, p)))); len(labels) != top || !slices.IsSortedFunc(p.Concepts, moreLikely) {
			t.Errorf("got %v, want %d concepts in order", p.Concepts, top)
		}
	})
}

func TestUnknownMentionsGetTheRootOrNothing(t *testing.T) {
	eachMethod(t, func(t *testing.T, m *Model) {
		mentions := typed("qqqq zzzz", "", "?!", "the of")
		for i, p := range must(m.Predict(t.Context(), mentions, PredictOptions{})) {
			if got := labelsOf(m, p); !slices.Equal(got, []string{"habitat"}) && (m.opts.Method != TFIDF || i < 3) {
				t.Errorf("%q gets %v", mentions.List[i].Text, got)
			}
		}
		if p := must(m.Predict(t.Context(), mentions, PredictOptions{Abstain: true}))[0]; m.opts.Method != Baseline && (!p.Unknown || p.Concepts != nil) {
			t.Errorf("abstaining gives %+v", p)
		}
	})
}

func TestSavedModelPredictsTheSameOnOneProcessor(t *testing.T) {
	dev := readMentions("sample/dev")
	eachMethod(t, func(t *testing.T, m *Model) {
		want := must(m.Predict(t.Context(), dev, PredictOptions{Top: 3}))
		var first, second bytes.Buffer
		must(0, m.Write(&first, nil))
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		must(0, must(Train(t.Context(), sample(), m.opts)).Write(&second, nil))
		if !bytes.Equal(first.Bytes(), second.Bytes()) {
			t.Error("training again gives another file")
		}
		got := must(must(Read(t.Context(), first.Bytes())).Predict(t.Context(), dev, PredictOptions{Top: 3}))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	})
}

func TestAMentionDoesNotDependOnOtherDocuments(t *testing.T) {
	eachMethod(t, func(t *testing.T, m *Model) {
		alone := must(m.Predict(t.Context(), typed("goat cheese"), PredictOptions{Top: 3}))[0]
		among := must(m.Predict(t.Context(), typed("sea water", "goat cheese", "cow"), PredictOptions{Top: 3}))[1]
		if diff := cmp.Diff(alone, among); diff != "" {
			t.Error(diff)
		}
	})
}

func TestReasonsAddUpToTheScore(t *testing.T) {
	for _, opts := range []Options{{}, {Ridge: 0.5}, {SpaceOptions: SpaceOptions{Reduction: MDS, ConceptDim: 20}}, {Method: Ridge}, {Method: TFIDF}} {
		m, mention := must(Train(t.Context(), sample(), opts)), typed("fresh goat milk")
		c, sum := must(m.Predict(t.Context(), mention, PredictOptions{}))[0].Concepts[0], 0.0
		for _, reason := range must(m.Explain(t.Context(), mention, c.Concept)) {
			sum += reason.Weight
		}
		near(t, "the sum of the reasons", sum, c.Score, 1e-9)
	}
}

func diseases() Training {
	concepts := []ontology.Concept{{ID: "D:0", Label: "disease"}}
	for i, label := range []string{"myotonic dystrophy", "diabetes mellitus", "breast cancer", "ovarian cancer", "hepatitis A", "hepatitis B", "clubfoot", "type 2 anemia", "type 3 anemia", "duodenum"} {
		concepts = append(concepts, ontology.Concept{ID: "D:1" + string(rune('0'+i)), Label: label, Parents: []string{"D:0"}})
	}
	concepts[2].Synonyms = []ontology.Name{{Text: "DM"}}
	return Training{Ontology: must(ontology.New(concepts))}
}

func TestRerankFromLabelsAlone(t *testing.T) {
	m := must(Train(t.Context(), diseases(), Options{Method: Rerank}))
	for text, want := range map[string]string{
		"Cancers of the Breast": "breast cancer", "hepatitis A": "hepatitis A", "anaemia, type III": "type 3 anemia",
		"club foot": "clubfoot", "duodenal": "duodenum", "DM": "diabetes mellitus", "diabètes": "diabetes mellitus",
	} {
		if got := labelsOf(m, must(m.Predict(t.Context(), typed(text), PredictOptions{}))[0]); !slices.Equal(got, []string{want}) {
			t.Errorf("%q gets %q, want %q", text, got, want)
		}
	}
	both := labelsOf(m, must(m.Predict(t.Context(), typed("breast and ovarian cancer"), PredictOptions{}))[0])
	if slices.Sort(both); !slices.Equal(both, []string{"breast cancer", "ovarian cancer"}) {
		t.Errorf("a coordination gets %q", both)
	}
	if p := must(m.Predict(t.Context(), typed("hepatitis B", "hepatic cyst"), PredictOptions{MinScore: 0.8})); len(p[0].Concepts) != 1 || len(p[1].Concepts) != 0 {
		t.Errorf("with a least score: %+v", p)
	}
}

func TestADocumentDefinesItsAcronyms(t *testing.T) {
	mentions := typed("DM", "myotonic dystrophy")
	mentions.Texts = map[string]string{"d": "We study myotonic dystrophy (DM)."}
	for want, without := range map[string][]Part{"myotonic dystrophy": nil, "diabetes mellitus": {partAcronyms}} {
		m := must(Train(t.Context(), diseases(), Options{Method: Rerank, Without: without}))
		if got := labelsOf(m, must(m.Predict(t.Context(), mentions, PredictOptions{}))[0])[0]; got != want {
			t.Errorf("without %v, DM is %q", without, got)
		}
	}
}

func TestTrainingHidesAMentionsOwnDocument(t *testing.T) {
	training := diseases()
	for _, document := range []string{"a", "b", "c", "d", "e"} {
		training.Mentions.List = append(training.Mentions.List, corpus.Mention{Document: document, Text: "cancer " + document, Concepts: []string{"D:16"}})
	}
	m := must(newModel(training, Options{Method: Rerank}))
	queries := must(m.collectExamples(t.Context(), training.Mentions))
	r := must(fitRerank(t.Context(), m, training, nil)).(*rerank)
	for _, x := range must(r.shortlists(t.Context(), queries, 1))[0].candidates {
		if x.mentions.same || x.sameShare > 0 || x.concept == queries[0].gold[0] && x.uses != 4 {
			t.Errorf("the evidence has seen the answer: %+v", x)
		}
	}
}

func TestOnlyConceptsUnderTheRootArePredicted(t *testing.T) {
	training := sample()
	training.Root = "HAB:003"
	for _, name := range Method("").Choices() {
		m := must(Train(t.Context(), training, Options{Method: Method(name)}))
		for _, p := range must(m.Predict(t.Context(), typed("sea water", "cow milk"), PredictOptions{Top: 100})) {
			if len(m.Warnings()) != 1 || slices.ContainsFunc(p.Concepts, func(c Candidate) bool { return !m.allows(c.Concept) }) {
				t.Errorf("%s gives %q, and warns %q", name, labelsOf(m, p), m.Warnings())
			}
		}
	}
}

func TestBadTrainingIsAnInputError(t *testing.T) {
	for want, change := range map[string]func(*Training, *Options){
		"needs word vectors":    func(t *Training, _ *Options) { t.Vectors = nil },
		"root HAB:999":          func(t *Training, _ *Options) { t.Root = "HAB:999" },
		"has a concept":         func(t *Training, _ *Options) { t.Mentions = typed("milk") },
		"an id in the ontology": func(t *Training, _ *Options) { t.Ontology = diseases().Ontology },
		"has a vector":          func(t *Training, _ *Options) { t.Vectors = must(word2vec.New([]string{"zzz"}, 1, []float32{1})) },
		"longer than":           func(t *Training, _ *Options) { t.Mentions = typed(strings.Repeat("a", maxMention+1)) },
		`did you mean "tfidf`:   func(_ *Training, o *Options) { o.Method = "tf-idf" },
	} {
		training, opts := sample(), Options{}
		change(&training, &opts)
		if _, err := Train(t.Context(), training, opts); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an input error with %q", err, want)
		}
	}
}

func TestCancelledWorkStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	eachMethod(t, func(t *testing.T, m *Model) {
		_, trainErr := Train(ctx, sample(), m.opts)
		_, predictErr := m.Predict(ctx, typed("milk"), PredictOptions{})
		if !errors.Is(trainErr, context.Canceled) || !errors.Is(predictErr, context.Canceled) {
			t.Errorf("got %v and %v", trainErr, predictErr)
		}
	})
}

func smallModelFile(method Method) []byte {
	training := diseases()
	training.Vectors = must(word2vec.New([]string{"breast", "cancer"}, 2, []float32{1, 0, 0, 1}))
	training.Mentions.List = []corpus.Mention{{Text: "mammary cancer", Concepts: []string{"D:12"}}}
	var file bytes.Buffer
	must(0, must(Train(context.Background(), training, Options{Method: method})).Write(&file, nil))
	return file.Bytes()
}

func TestBadModelFilesAreRefusedByName(t *testing.T) {
	file := smallModelFile(Rerank)
	for want, data := range map[string][]byte{
		"not a model": []byte("2 2\n"),
		"newer":       bytes.Replace(file, []byte("normalizer "), []byte("normalizer 9"), 1),
		"cut short":   file[:len(file)-9],
		"checksum":    bytes.Replace(file, []byte("clubfoot"), []byte("clubfeet"), 1),
	} {
		if _, err := Read(t.Context(), data); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an input error with %q", err, want)
		}
	}
}

// FuzzRead mends the checksum, so that the fuzzer gets past it.
func FuzzRead(f *testing.F) {
	for _, name := range Method("").Choices() {
		file := smallModelFile(Method(name))
		f.Add(file[:len(file)-crc32.Size], "breast cancer (BC)")
	}
	f.Fuzz(func(t *testing.T, data []byte, text string) {
		m, err := Read(t.Context(), binary.LittleEndian.AppendUint32(slices.Clip(data), crc32.ChecksumIEEE(data)))
		if err == nil {
			mentions := typed(text, "BC")
			mentions.Texts = map[string]string{"d": text}
			_, err = m.Predict(t.Context(), mentions, PredictOptions{})
		}
		if err != nil && !fault.IsInput(err) {
			t.Fatal(err)
		}
	})
}
