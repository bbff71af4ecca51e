package pipeline

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"weak"

	"gonum.org/v1/gonum/mat"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/internal/word2vec"
	"github.com/termhood/termhood/lib/tabular"
)

// VectorOptions are word2vec's settings. The zero value is the CONTES paper's:
// CBOW in 200 dimensions, with the whole sentence as context.
type VectorOptions = word2vec.Options

// The architectures of word2vec.
const (
	CBOW     = word2vec.CBOW
	SkipGram = word2vec.SkipGram
)

// Vectors gives words their vectors: the vector space of terms (VST) of CONTES.
type Vectors struct {
	id         store.Recipe
	from       origin
	title      string
	words, dim int
	load       func(context.Context) (*word2vec.Vectors, error)
}

// TrainVectors trains word2vec on a corpus's sentences. Words are runs of
// letters and digits in lower case, without English stop words.
func TrainVectors(ctx context.Context, text *Corpus, opts VectorOptions) (*Vectors, error) {
	if err := needs(text); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	id := recipe("TrainVectors", opts, text.id)
	// A sweep holds dozens of these at once, so the numbers wait in the store.
	load := whileUsed(func(ctx context.Context) (*word2vec.Vectors, error) {
		return stored(ctx, id, func() (*word2vec.Vectors, error) {
			words, err := tokenise(ctx, text)
			if err != nil {
				return nil, err
			}
			model, err := word2vec.Train(ctx, words, opts)
			if err != nil {
				return nil, err
			}
			return model.Vectors()
		})
	})
	v, err := load(ctx)
	if err != nil {
		return nil, err
	}
	return &Vectors{id, text.from, fmt.Sprintf("Word vectors (%s, window %d)", opts.Arch, opts.Window), v.Len(), v.Dim(), load}, nil
}

// whileUsed returns a function that calls load only if the garbage collector
// has taken its last result.
func whileUsed[T any](load func(context.Context) (*T, error)) func(context.Context) (*T, error) {
	var mu sync.Mutex
	var last weak.Pointer[T]
	return func(ctx context.Context) (value *T, err error) {
		mu.Lock()
		value = last.Value()
		mu.Unlock()
		if value != nil {
			return value, nil
		}
		if value, err = load(ctx); err == nil {
			mu.Lock()
			last = weak.Make(value)
			mu.Unlock()
		}
		return value, err
	}
}

// LoadVectors reads a file in word2vec's text or binary format or in GloVe's,
// which may be packed by gzip or be the one file of an archive.
func LoadVectors(ctx context.Context, path string) (*Vectors, error) {
	return LoadVectorsWith(ctx, ReadOptions{}, path)
}

// LoadVectorsWith is [LoadVectors] for a text file in another encoding.
func LoadVectorsWith(ctx context.Context, opts ReadOptions, path string) (*Vectors, error) {
	opts, from, err := startReading(ctx, opts, path)
	if err != nil {
		return nil, err
	}
	if from.builtin() {
		return nil, fault.Inputf("%s is a dataset, not a file of vectors; train vectors on it first", path)
	}
	v, err := readVectors(ctx, path, opts.Encoding)
	if err != nil {
		return nil, err
	}
	load := func(context.Context) (*word2vec.Vectors, error) { return v, nil }
	return &Vectors{recipe("LoadVectorsWith", opts.Encoding, from.content), from, "Word vectors", v.Len(), v.Dim(), load}, nil
}

func readVectors(ctx context.Context, path, encoding string) (*word2vec.Vectors, error) {
	set, err := textfile.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer set.Close()
	files := slices.DeleteFunc(set.Files, textfile.File.IsNotice)
	if len(files) != 1 {
		return nil, fault.Inputf("%s: holds %d files where one is wanted; name the file itself", path, len(files))
	}
	r, err := files[0].Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }() // it was only read
	return word2vec.Read(ctx, files[0].Name, r, encoding)
}

// Save writes the vectors in word2vec's binary format if path ends in ".bin",
// and else in its text format. A further ".gz" packs either with gzip.
func (v *Vectors) Save(ctx context.Context, path string) error {
	vectors, err := v.load(ctx)
	if err != nil {
		return err
	}
	name, packed := strings.CutSuffix(strings.ToLower(path), ".gz")
	write := vectors.WriteText
	if strings.HasSuffix(name, ".bin") {
		write = vectors.WriteBinary
	}
	return save(ctx, v.id, path, func(w io.Writer) error {
		if !packed {
			return write(ctx, w)
		}
		z := gzip.NewWriter(w)
		return errors.Join(write(ctx, z), z.Close())
	})
}

// Table has one row: the numbers of words and of dimensions.
func (v *Vectors) Table() *tabular.Table {
	return tabular.FromRecords(records.Vectors{Words: v.words, Dimensions: v.dim})
}

// MIMEBundle shows the vectors' size and source in a notebook.
func (v *Vectors) MIMEBundle() (map[string][]byte, error) { return v.from.show(v.title, v.Table()) }

// Vector returns a copy of a word's vector. Trained words are in lower case.
func (v *Vectors) Vector(ctx context.Context, word string) ([]float32, error) {
	vectors, i, err := v.find(ctx, word)
	if err != nil {
		return nil, err
	}
	return slices.Clone(vectors.Row(i)), nil
}

// Words lists the words that have a vector. Trained words run from the most frequent to the least.
func (v *Vectors) Words(ctx context.Context) ([]string, error) {
	vectors, err := v.load(ctx)
	if err != nil {
		return nil, err
	}
	words := make([]string, vectors.Len())
	for i := range words {
		words[i] = vectors.Word(i)
	}
	return words, nil
}

// Matrix returns the vectors of some words as the rows of a gonum matrix.
// With no word, it has a row for each of [Vectors.Words].
func (v *Vectors) Matrix(ctx context.Context, words ...string) (*mat.Dense, error) {
	var err error
	if len(words) == 0 {
		if words, err = v.Words(ctx); err != nil {
			return nil, err
		}
	}
	matrix := mat.NewDense(len(words), v.dim, nil)
	for row, word := range words {
		vectors, i, err := v.find(ctx, word)
		if err != nil {
			return nil, err
		}
		for column, x := range vectors.Row(i) {
			matrix.Set(row, column, float64(x))
		}
	}
	return matrix, nil
}

// Nearest lists the n words whose vectors are nearest to a word's, under the
// columns word and cosine.
func (v *Vectors) Nearest(ctx context.Context, word string, n int) (*tabular.Table, error) {
	vectors, i, err := v.find(ctx, word)
	if err != nil {
		return nil, err
	}
	t := tabular.New("word", "cosine")
	t.Title = fmt.Sprintf("Words nearest to %q", vectors.Word(i))
	for _, near := range vectors.Nearest(i, n) {
		t.Add(tabular.Text(near.Word), tabular.Number(near.Cosine))
	}
	return t, nil
}

func (v *Vectors) find(ctx context.Context, word string) (*word2vec.Vectors, int, error) {
	vectors, err := v.load(ctx)
	if err != nil {
		return nil, 0, err
	}
	for _, form := range []string{word, strings.ToLower(textfile.Clean(word))} {
		if i, ok := vectors.Index(form); ok {
			return vectors, i, nil
		}
	}
	return nil, 0, fault.Inputf("%q has no vector: it is not a word of the corpus, or it is a stop word", word)
}
