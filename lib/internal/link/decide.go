package link

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/termhood/termhood/lib/contes"
	"github.com/termhood/termhood/lib/internal/link/internal/choice"
)

// A pairing is a candidate as the second concept of a mention whose first is given.
type pairing struct {
	first, second *evidence
	probability   float64 // of the second, as the mention's concept
	wang          float64
	nested        bool    // one is the other's ancestor
	vote, anyVote float64 // the neighbours' weight on the uses with both; with any several concepts
	together      float64 // the share of the first's training mentions that have the second too
	// The share of each one's training mentions that have several concepts.
	firstRate, secondRate float64
	newWords              float64 // the share of the mention that only the second's name holds
	words                 int
	conjunction           bool
}

var conjunction = regexp.MustCompile(`(?i)\b(and|or)\b|[/&]`)

// pairings describes each other candidate, given the probabilities p, as the second beside candidate first.
func (r *rerank) pairings(list *shortlist, p []float64, first int) []pairing {
	a := &list.candidates[first]
	partners := shares(r.mentionsOf[a.concept], &list.query)
	base := pairing{
		first: a, firstRate: r.severalRate(a.concept, &list.query),
		words: len(list.wording.stems), conjunction: conjunction.MatchString(list.query.text),
	}
	var pairings []pairing
	for i := range list.candidates {
		if i == first {
			continue
		}
		b, pair := &list.candidates[i], base
		pair.second, pair.probability, pair.together, pair.secondRate = b, p[i], partners[b.concept], r.severalRate(b.concept, &list.query)
		pair.wang, pair.nested = r.wang(a.concept, b.concept), r.isAbove(a.concept, b.concept) || r.isAbove(b.concept, a.concept)
		pair.newWords = list.wording.share(b.names.words &^ a.names.words)
		for _, v := range list.votes {
			if pair.anyVote += v.weight; slices.Contains(v.concepts, a.concept) && slices.Contains(v.concepts, b.concept) {
				pair.vote += v.weight
			}
		}
		pairings = append(pairings, pair)
	}
	return pairings
}

// severalRate returns the share of a concept's training mentions that have another concept too.
func (r *rerank) severalRate(concept int, q *query) float64 {
	several, n := 0.0, 1.0
	for _, mention := range r.mentionsOf[concept] {
		if !mention.hiddenFrom(q) {
			several, n = several+one(len(mention.concepts) > 1), n+1
		}
	}
	return several / n
}

// A reading is a set of concepts that may be all that a mention means.
type reading struct {
	concepts    []int
	probability float64
}

// readings returns the candidates alone and, for the likely ones, paired with each other one.
func (r *rerank) readings(list *shortlist) []reading {
	const likely = 0.05
	var readings []reading
	p := choice.Probabilities(r.forCandidates, describe(candidateFeatures, list.candidates))
	for first, alone := range p {
		concept := list.candidates[first].concept
		if p[first] >= likely && r.opts.has(partSeveral) {
			pairings := r.pairings(list, p, first)
			for i, q := range choice.Probabilities(r.forPairings, describe(pairingFeatures, pairings)) {
				both := float64(p[first] * q)
				readings, alone = append(readings, reading{[]int{concept, pairings[i].second.concept}, both}), alone-both
			}
		}
		readings = append(readings, reading{[]int{concept}, alone})
	}
	return readings
}

func moreLikely(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) }

// decide ranks the candidates by the probability that they are among the mention's
// concepts. Any more that were asked for follow by cosine, with a probability of 0.
func (r *rerank) decide(list *shortlist) answer {
	readings, p := r.readings(list), map[int]float64{}
	for _, reading := range readings {
		for _, c := range reading.concepts {
			p[c] += reading.probability
		}
	}
	var a answer
	for _, x := range list.candidates {
		a.ranked = append(a.ranked, Candidate{x.concept, min(p[x.concept], 1)})
	}
	slices.SortStableFunc(a.ranked, moreLikely)
	a.chosen = r.choose(a.ranked, slices.DeleteFunc(readings, func(x reading) bool { return x.probability < 1e-4 }))
	for _, c := range list.byCosine {
		if _, listed := p[c.Concept]; !listed && !slices.Contains(list.siblings, c.Concept) {
			a.ranked = append(a.ranked, Candidate{Concept: c.Concept})
		}
	}
	return a
}

// choose picks the concepts to stand for. The first is the best by its probability
// plus its expected Wang score, which prefers a common ancestor to a blind guess. Another
// joins if it raises the expected score: it also applies, or the model cannot tell the two apart.
func (r *rerank) choose(ranked []Candidate, readings []reading) []Candidate {
	const considered, most, worthwhile = 12, 3, 0.01
	left := slices.Clone(ranked[:min(considered, len(ranked))])
	var chosen []Candidate
	var concepts []int
	for score := 0.0; len(left) > 0 && len(chosen) < most && (len(chosen) == 0 || r.opts.has(partSeveral)); {
		expected, worth := make([]float64, len(left)), make([]float64, len(left))
		for i, c := range left {
			expected[i] = r.expectedScore(readings, append(concepts, c.Concept))
			worth[i] = expected[i] + float64(one(len(chosen) == 0)*c.Score)
		}
		i := slices.Index(worth, slices.Max(worth))
		if len(chosen) > 0 && expected[i] <= score+worthwhile {
			break
		}
		chosen, concepts, score = append(chosen, left[i]), append(concepts, left[i].Concept), expected[i]
		left = slices.Delete(left, i, i+1)
	}
	slices.SortStableFunc(chosen, moreLikely)
	return chosen
}

func (r *rerank) expectedScore(readings []reading, predicted []int) float64 {
	sum := 0.0
	for _, reading := range readings {
		sum += float64(reading.probability * setSimilarity(reading.concepts, predicted, r.wang))
	}
	return sum
}

func (r *rerank) isAbove(a, b int) bool {
	return slices.ContainsFunc(r.similarities.sparse[b], func(x contes.Coordinate) bool { return x.Axis == a })
}

func (r *rerank) wang(a, b int) float64 {
	return contes.Wang(r.similarities.sparse[a], r.similarities.sparse[b])
}
