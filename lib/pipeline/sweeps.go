package pipeline

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/internal/word2vec"
	"github.com/termhood/termhood/lib/tabular"
)

// scoreOnDev trains on a task's training mentions and scores its development mentions.
func scoreOnDev(ctx context.Context, task *Task, vectors *Vectors, opts NormalizerOptions) (*Scores, error) {
	n, err := TrainNormalizer(ctx, task.Ontology, task.Train, vectors, opts)
	if err != nil {
		return nil, err
	}
	predictions, err := Normalize(ctx, n, task.Dev, NormalizeOptions{})
	if err != nil {
		return nil, err
	}
	return ScorePredictions(ctx, predictions, task.Dev, ScoreOptions{})
}

// sweepRows computes n rows of a table side by side, the last ones first, as they take longest.
func sweepRows[Row any](ctx context.Context, label string, n int, row func(ctx context.Context, i int) (Row, error)) ([]Row, error) {
	bar := progress.Start(ctx, label, int64(n))
	defer bar.Done()
	rows := make([]Row, n)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range slices.Backward(rows) {
		group.Go(fault.Guard(func() (err error) {
			rows[i], err = row(ctx, i)
			bar.Add(1)
			return err
		}))
	}
	return rows, group.Wait()
}

// SweepOptions are the points of a dimension sweep. The zero value is the paper's Figure 7.
type SweepOptions struct {
	// The architectures of word2vec.
	Archs []word2vec.Arch `key:"archs" default:"cbow,skipgram" choices:"cbow,skipgram"`
	// The dimensions of the word vectors.
	Dims []int `key:"dims" default:"50,100,150,200,250,300,400,500" min:"1" max:"4096"`
	// Vectors holds word2vec's other settings.
	Vectors VectorOptions
	// Normalizer holds the method and its settings.
	Normalizer NormalizerOptions
}

// A DimensionSweep is the score at each size of the word vectors: the paper's Figure 7.
type DimensionSweep struct{ rows []records.Dimension }

// SweepDimensions trains word vectors on text for each architecture and
// dimension, and with each scores CONTES on the task's development mentions.
func SweepDimensions(ctx context.Context, task *Task, text *Corpus, opts SweepOptions) (*DimensionSweep, error) {
	if err := needs(task, text); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	rows, err := sweepRows(ctx, "dimension sweep", len(opts.Archs)*len(opts.Dims), func(ctx context.Context, i int) (row records.Dimension, _ error) {
		point := opts.Vectors
		point.Arch, point.Dim = opts.Archs[i/len(opts.Dims)], opts.Dims[i%len(opts.Dims)]
		vectors, err := TrainVectors(ctx, text, point)
		if err != nil {
			return row, err
		}
		s, err := scoreOnDev(ctx, task, vectors, opts.Normalizer)
		if err != nil {
			return row, err
		}
		low, high := s.wangInterval()
		return records.Dimension{Arch: string(point.Arch), Dim: point.Dim, Wang: s.Wang(), Low: low, High: high, Strict: s.Strict(), Accuracy: s.Accuracy()}, nil
	})
	if err != nil {
		return nil, err
	}
	return &DimensionSweep{rows}, nil
}

// Table has a row for each point: arch, dim, wang with low and high (its 95%
// bootstrap interval over documents), strict and accuracy.
func (s *DimensionSweep) Table() *tabular.Table { return tabular.FromRecords(s.rows...) }

// MIMEBundle shows the sweep's numbers in a notebook.
func (s *DimensionSweep) MIMEBundle() (map[string][]byte, error) { return s.Table().MIMEBundle() }

// ReductionOptions are the points of a reduction curve. The zero value is the
// paper's Figure 8, for which it used word vectors of 100 dimensions.
type ReductionOptions struct {
	// The ways to reduce the concept space.
	Methods []link.Reduction `key:"methods" default:"pca,mds" choices:"pca,mds"`
	// The dimensions to reduce it to. Those that an ontology does not have are left out.
	Dims []int `key:"dims" default:"10,20,50,100,200,350,500,750,1000,1500,2000" min:"1" max:"8000"`
}

// A ReductionCurve is the score at each size of the concept space: the paper's Figure 8.
type ReductionCurve struct {
	rows                []records.Reduction
	baseline, unreduced float64
}

// SweepReduction scores CONTES on the task's development mentions with the concept
// space reduced to each dimension. One decomposition serves all of a method's points.
func SweepReduction(ctx context.Context, task *Task, vectors *Vectors, opts ReductionOptions) (*ReductionCurve, error) {
	if err := needs(task, vectors); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	baseline, err := scoreOnDev(ctx, task, nil, NormalizerOptions{Method: link.Baseline})
	if err != nil {
		return nil, err
	}
	unreduced, err := scoreOnDev(ctx, task, vectors, NormalizerOptions{})
	if err != nil {
		return nil, err
	}
	dims := slices.DeleteFunc(slices.Clone(opts.Dims), func(dim int) bool { return dim > task.Ontology.graph.Len() })
	rows, err := sweepRows(ctx, "reduction curve", len(opts.Methods)*len(dims), func(ctx context.Context, i int) (row records.Reduction, _ error) {
		point := SpaceOptions{Reduction: opts.Methods[i/len(dims)], ConceptDim: dims[i%len(dims)]}
		space, err := EmbedConcepts(ctx, task.Ontology, point)
		if err != nil {
			return row, err
		}
		s, err := scoreOnDev(ctx, task, vectors, NormalizerOptions{SpaceOptions: point})
		if err != nil {
			return row, err
		}
		low, high := s.wangInterval()
		return records.Reduction{Reduction: string(point.Reduction), Dim: point.ConceptDim, Wang: s.Wang(), Low: low, High: high, Tied: space.tied}, nil
	})
	if err != nil {
		return nil, err
	}
	return &ReductionCurve{rows, baseline.Wang(), unreduced.Wang()}, nil
}

// Baseline returns the score of giving every mention the root.
func (c *ReductionCurve) Baseline() float64 { return c.baseline }

// Unreduced returns the score with an axis for every concept.
func (c *ReductionCurve) Unreduced() float64 { return c.unreduced }

// Table has a row for each point: reduction, dim, wang with low and high (its 95%
// bootstrap interval over documents), and tied, which is 1 where dim cuts through equal eigenvalues.
func (c *ReductionCurve) Table() *tabular.Table { return tabular.FromRecords(c.rows...) }

// MIMEBundle shows the curve's numbers in a notebook.
func (c *ReductionCurve) MIMEBundle() (map[string][]byte, error) { return c.Table().MIMEBundle() }
