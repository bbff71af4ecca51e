package nested

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/termhood/termhood/internal/progress"
)

// Settings say how a model is trained.
type Settings struct {
	// Passes is the number of times that each sentence is seen.
	Passes int
	// Rate is the size of the first steps, and Damping keeps those of a rare feature small.
	Rate, Damping float32
	// Dropout is the share of the features that each step hides.
	Dropout float64
	// Priors are the weights with which some features of spans start.
	Priors map[Feature]float32
}

// Train fits a model to sentences whose mentions are marked, and in which no marked span crosses another.
// It follows the gradient of their likelihood a sentence at a time, by AdaGrad (Duchi et al. 2011),
// and returns the mean of the weights after each of the later passes.
func Train(ctx context.Context, sentences []Sentence, settings Settings) (*Model, error) {
	bar := progress.Start(ctx, "learning where mentions are", int64(settings.Passes))
	defer bar.Done()
	t := trainer{Settings: settings, weights: make([]float32, slots), squares: make([]float32, slots)}
	for f, weight := range settings.Priors {
		t.weights[f.slot()] = weight
	}

	sums, summed := make([]float32, slots), 0
	random := rand.New(rand.NewPCG(0, 0))
	for pass := range settings.Passes {
		for _, i := range random.Perm(len(sentences)) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			t.learn(&sentences[i], dropout{random.Uint32(), uint32(settings.Dropout * (1 << 32))})
		}
		if 3*(pass+1) > settings.Passes {
			for i, w := range t.weights {
				sums[i] += w
			}
			summed++
		}
		bar.Add(1)
	}

	for i, sum := range sums {
		if sum != 0 {
			sums[i] = fromSteps(toSteps(sum / float32(summed)))
		}
	}
	return &Model{sums}, nil
}

type trainer struct {
	Settings
	chart
	weights []float32
	squares []float32 // the sum of the squares of each weight's gradients
}

// negligible is the error below which a span or word changes no weight. Most
// spans are plainly no mentions, and passing them over saves most of the time.
const negligible = 0.003

// learn takes one step. A feature's gradient is how often it is true of the
// marked spans, less how often the model expects it to be.
func (t *trainer) learn(s *Sentence, d dropout) {
	t.score(s, t.weights, d)
	t.solve(s)
	t.subtractMarked(s)

	clear(t.words)
	for i, excess := range t.shares {
		span, total := &s.Spans[i], float32(excess[outermost]+excess[inner]+excess[ending])
		t.step(span.Nesting, inner, float32(excess[inner]), d)
		t.step(span.Nesting, ending, float32(excess[ending]), d)
		if t.step(span.Features, 0, total, d) {
			t.eachPosition(span, func(sum *float32) { *sum += total })
		}
	}
	for i, features := range s.Words {
		for position, excess := range t.words[i+margin] {
			t.step(features, uint32(position), excess, d)
		}
	}
}

// subtractMarked takes 1 from the share of each marked span, in the role that it has.
func (t *trainer) subtractMarked(s *Sentence) {
	for i, span := range s.Spans {
		if !span.Marked {
			continue
		}
		role, tightest := outermost, int32(MaxWords+1)
		for _, other := range s.Spans {
			if length := other.To - other.From; other.Marked && other.From <= span.From && span.To <= other.To && span.To-span.From < length && length < tightest {
				if role, tightest = inner, length; other.To == span.To {
					role = ending
				}
			}
		}
		t.shares[i][role]--
	}
}

// step moves one weight of each feature against an excess, and reports whether that was worth doing.
func (t *trainer) step(features []Feature, which uint32, excess float32, d dropout) bool {
	if -negligible < excess && excess < negligible {
		return false
	}
	square, move := float32(excess*excess), t.Rate*excess
	for _, f := range features {
		if !d.hides(f) {
			i := f.slot() + which
			t.squares[i] += square
			t.weights[i] -= move / float32(math.Sqrt(float64(t.squares[i]+t.Damping)))
		}
	}
	return true
}
