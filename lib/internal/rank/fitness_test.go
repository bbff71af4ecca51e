package rank

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/termhood/termhood/lib/cvalue"
)

// plainFitness is the expected Fitness of a random order of ties, found by sorting.
func plainFitness(t *testing.T, s *Split, p cvalue.Parameters, goldAsTotal bool) (sum float64) {
	r := must(must(WithParameters(p)).Rank(t.Context(), s.set))
	order := slices.DeleteFunc(r.Order, func(i int32) bool { return s.parts[i] != TrainPart })
	n, gold := s.Count(TrainPart)
	if goldAsTotal {
		n = gold
	}
	ties := map[float64]tally{}
	for _, i := range order {
		ties[r.Scores[i]] = ties[r.Scores[i]].plus(tally{1, int32(len(s.matches[i]))})
	}
	for _, rank := range cvalue.FitnessRanks(n) {
		for _, i := range order[:rank] {
			sum += float64(ties[r.Scores[i]].gold) / float64(ties[r.Scores[i]].size)
		}
	}
	return sum
}

func TestTheLandscapeAgreesWithSorting(t *testing.T) {
	set, gold := domain("a", 1500)
	split := must(NewSplit(set, gold, SplitOptions{}))
	random := rand.New(rand.NewPCG(1, 2))
	for _, goldAsTotal := range []bool{false, true} {
		l := newLandscape(split, goldAsTotal)
		for i := range 60 {
			// Every other point lies on a grid, where scores tie across groups.
			draw := func(low float64) float64 {
				if i%2 == 0 {
					return max(low, float64(random.IntN(5))/2)
				}
				return low + random.Float64()*(2-low)
			}
			p := cvalue.Parameters{AlphaR: draw(0), AlphaH: draw(0), AlphaM: draw(0), BetaH: draw(0.5), BetaM: draw(0.5), CH: draw(0), CM: draw(0)}
			if got, want := l.fitness(p), plainFitness(t, split, p, goldAsTotal); math.Abs(got-want) > 1e-6 {
				t.Fatalf("%+v has fitness %v, want %v", p, got, want)
			}
		}
	}
}

func TestTheNormTableAgreesWithNorm(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var table normTable
	lists := map[int32][]int{}
	for range 300 {
		var list []int
		for range random.IntN(40) {
			list = append(list, 1+random.IntN(1<<random.IntN(30)))
		}
		lists[table.add(list)] = list
	}
	for _, beta := range []float64{0.5, 0.731, 1, 1.0001, 2} {
		norms := table.at(beta)
		for id, list := range lists {
			if want := cvalue.Norm(list, beta); math.Abs(norms[id]-want) > 1e-12*want {
				t.Fatalf("the %g-norm of %v is %v, want %v", beta, list, norms[id], want)
			}
		}
	}
}
