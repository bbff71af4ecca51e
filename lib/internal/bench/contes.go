package main

import (
	"context"
	"io"
	"slices"

	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/contes"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/internal/load"
	"github.com/termhood/termhood/lib/internal/word2vec"
	"github.com/termhood/termhood/lib/ontology"
	"github.com/termhood/termhood/lib/tabular"
)

// A task is the habitats of an edition of Bacteria Biotope.
type task struct {
	ontology   *ontology.Ontology
	root       string
	train, dev []corpus.Mention
}

func loadTask(ctx context.Context, name string) (*task, error) {
	const kind = "Habitat"
	o, err := load.Ontology(ctx, textfile.Options{}, "", name)
	if err != nil {
		return nil, err
	}
	t := &task{ontology: o, root: load.Root(name, kind)}
	for part, list := range map[string]*[]corpus.Mention{"/train": &t.train, "/dev": &t.dev} {
		for d, err := range load.Mentions(ctx, textfile.Options{}, name+part) {
			if err != nil {
				return nil, err
			}
			*list = append(*list, slices.DeleteFunc(d.Mentions, func(m corpus.Mention) bool { return m.Type != kind })...)
		}
	}
	return t, nil
}

// predict fits CONTES on train, and returns its concept for each mention of dev.
func (t *task) predict(ctx context.Context, vectors *word2vec.Vectors) ([]int, error) {
	training := link.Training{Ontology: t.ontology, Root: t.root, Mentions: link.Mentions{List: t.train}, Vectors: vectors}
	model, err := link.Train(ctx, training, link.Options{})
	if err != nil {
		return nil, err
	}
	predictions, err := model.Predict(ctx, link.Mentions{List: t.dev}, link.PredictOptions{})
	var concepts []int
	for _, p := range predictions {
		concepts = append(concepts, p.Concepts[0].Concept)
	}
	return concepts, err
}

func (t *task) wang(predicted []int) tabular.Cell {
	var scores []link.Score
	for i, m := range t.dev {
		scores = append(scores, link.Evaluate(t.ontology, m.Concepts, []string{t.ontology.Concept(predicted[i]).ID}))
	}
	return rounded(link.Mean(scores).Wang, 3)
}

func (t *task) ancestors() [][]int {
	all := make([][]int, t.ontology.Len())
	for concept := range all {
		for _, c := range contes.ConceptVector(t.ontology, concept, 1) {
			all[concept] = append(all[concept], c.Axis)
		}
	}
	return all
}

// scoreVectors records the score of CONTES with each side's vectors.
func (b *bench) scoreVectors(ctx context.Context, work string, ours, theirs *word2vec.Vectors) error {
	for _, name := range []string{"bb3-2016", "bb4-2019"} {
		t, err := loadTask(ctx, name)
		if err != nil {
			return err
		}
		cells := []tabular.Cell{tabular.Text(work), tabular.Text("Wang, " + name + " dev")}
		for _, vectors := range []*word2vec.Vectors{ours, theirs} {
			predicted, err := t.predict(ctx, vectors)
			if err != nil {
				return err
			}
			cells = append(cells, t.wang(predicted))
		}
		b.quality.Add(cells...)
	}
	return nil
}

// eigen times the whole of Decompose against NumPy's eigh alone.
func (b *bench) eigen(ctx context.Context) error {
	t, err := loadTask(ctx, "bb3-2016")
	if err != nil {
		return err
	}
	const work = "eigendecomposition behind Figure 8"
	var ours *link.Decomposition
	var theirs float64
	err = b.compare(work, "NumPy", target{0.4, 1}, timed(func() (err error) {
		ours, err = link.Decompose(ctx, t.ontology, 1, link.PCA)
		return err
	}), python(ctx, "eigen", struct{ Ancestors [][]int }{t.ancestors()}, &theirs))
	if err == nil {
		b.quality.Add(tabular.Text(work), tabular.Text("largest eigenvalue"), rounded(ours.Values[0], 3), rounded(theirs, 3))
	}
	return err
}

func (b *bench) contes(ctx context.Context) error {
	t, err := loadTask(ctx, "bb3-2016")
	if err != nil {
		return err
	}
	path := b.path("vectors.bin")
	vectors, err := b.quickVectors(ctx, path)
	if err != nil {
		return err
	}
	const work = "fitting and decoding CONTES"
	var ours, theirs []int
	err = b.compare(work, "scikit-learn", target{1, 3}, timed(func() (err error) {
		ours, err = t.predict(ctx, vectors)
		return err
	}), python(ctx, "contes", t.forPython(path), &theirs))
	if err == nil {
		b.quality.Add(tabular.Text(work), tabular.Text("Wang, bb3-2016 dev"), t.wang(ours), t.wang(theirs))
	}
	return err
}

// quickVectors trains CBOW with the bench's epochs, and saves it at path too.
func (b *bench) quickVectors(ctx context.Context, path string) (*word2vec.Vectors, error) {
	train, _, err := b.splitText(ctx, 1)
	if err != nil {
		return nil, err
	}
	words, err := asCorpus(train)
	if err != nil {
		return nil, err
	}
	model, err := word2vec.Train(ctx, words, word2vec.Options{Epochs: b.epochs, Seed: b.seed})
	if err != nil {
		return nil, err
	}
	vectors, err := model.Vectors()
	if err != nil {
		return nil, err
	}
	return vectors, outfile.Write(path, func(w io.Writer) error { return vectors.WriteBinary(ctx, w) })
}

// contesArgs has a row of Train, and its concept in Gold, for each gold concept of a mention.
type contesArgs struct {
	Vectors       string
	Ancestors     [][]int
	Root          int
	Allowed, Gold []int
	Train, Dev    [][]string
}

func (t *task) forPython(vectors string) contesArgs {
	root, _ := t.ontology.Index(t.root)
	args := contesArgs{Vectors: vectors, Ancestors: t.ancestors(), Root: root, Allowed: t.ontology.Descendants(root)}
	for _, m := range t.train {
		for _, id := range m.Concepts {
			if concept, ok := t.ontology.Index(id); ok && slices.Contains(args.Allowed, concept) {
				args.Train, args.Gold = append(args.Train, corpus.Words(m.Text)), append(args.Gold, concept)
			}
		}
	}
	for _, m := range t.dev {
		args.Dev = append(args.Dev, corpus.Words(m.Text))
	}
	return args
}
