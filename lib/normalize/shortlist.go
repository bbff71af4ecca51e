package normalize

import (
	"context"
	"regexp"
	"slices"

	"github.com/termhood/termhood/lib/normalize/internal/phrase"
)

// A shortlist is the few dozen concepts that a query may mean, with the evidence for each.
type shortlist struct {
	query      query
	wording    wording
	candidates []evidence
	// votes are the neighbours' weights on the uses that have several concepts.
	votes []setVote
}

type setVote struct {
	concepts []int
	weight   float64
}

// A guess is the regression's answer to a query, as context for the others of its document.
type guess struct {
	Candidate
	stems []string
}

// shortlists returns a shortlist for each query, or nil where nothing is known of it.
func (r *rerank) shortlists(ctx context.Context, queries []query, size int) ([]*shortlist, error) {
	lists, s := make([]*shortlist, len(queries)), r.searcher()
	for from, to := 0, 0; from < len(queries); from = to {
		to = from + sameDocument(queries[from:])
		estimates, guesses := make([]*estimate, to-from), make([]guess, to-from)
		for i := range estimates {
			var err error
			if estimates[i], err = r.estimate(ctx, s, &queries[from+i]); err != nil {
				return nil, err
			} else if estimates[i] != nil {
				guesses[i] = guess{best(estimates[i].cosines, r.allowed, 1)[0], s.phrase.Stems()}
			}
		}
		text := r.stemsOf(queries[from].document)
		for i, e := range slices.Backward(estimates) {
			if e == nil || ctx.Err() != nil {
				continue
			}
			if q := &queries[from+i]; s.query != q {
				s.compare(q)
			}
			var others []guess
			if text != nil {
				others = slices.Concat(guesses[:i], guesses[i+1:])
			}
			lists[from+i] = r.shortlist(s, e, others, text, size)
		}
	}
	return lists, ctx.Err()
}

// stemsOf returns the stems of a document's text, or nil if there is no context to read.
func (r *rerank) stemsOf(d *document) map[string]bool {
	if d == nil || !r.opts.has(partContext) {
		return nil
	}
	return d.stems()
}

func (r *rerank) shortlist(s *searcher, e *estimate, others []guess, text map[string]bool, size int) *shortlist {
	list := &shortlist{query: *s.query, wording: s.wording()}
	votes := map[int]float64{}
	s.eachVote(e.neighbours, func(_ int, u use, weight float64) {
		for _, c := range u.concepts {
			votes[c] += weight
		}
		if len(u.concepts) > 1 {
			list.votes = append(list.votes, setVote{u.concepts, weight})
		}
	})
	same, sameHead := s.shares(s.byKey[s.phrase.Key()]), s.shares(s.byHead[list.wording.head])
	byCosine := best(e.cosines, r.allowed, size)
	for place, c := range r.gather(s, list.wording, byCosine, others) {
		x := evidence{
			concept: c, cosine: e.cosines[c], bestCosine: byCosine[0].Score, place: min(place, len(byCosine)),
			vote: votes[c], mass: e.point[c], likeFirst: r.wang(c, byCosine[0].Concept), sameShare: same[c], headShare: sameHead[c],
			ancestors: len(r.space.sparse[c]), children: len(r.ontology.Children(c)),
		}
		s.weigh(&x, list.wording, text)
		for _, other := range others {
			if other.stems != nil && other.Concept == c {
				if x.echo = max(x.echo, other.Score); slices.Contains(other.stems, list.wording.head) {
					x.echoAlike = max(x.echoAlike, other.Score)
				}
			}
		}
		if !r.opts.has(partHeads) {
			x.forgetHeads()
		}
		list.candidates = append(list.candidates, x)
	}
	return list
}

func (x *evidence) forgetHeads() {
	x.headShare, x.echoAlike = 0, 0
	for _, m := range []*match{&x.names, &x.mentions} {
		m.headChars, m.headMeaning, m.core = 0, 0, 0
	}
}

// gather lists the candidates: the best by cosine, then the concepts of the nearest
// entries, of the entries that are runs of the query's words, and of the document's like mentions.
func (r *rerank) gather(s *searcher, w wording, byCosine []Candidate, others []guess) []int {
	var concepts []int
	listed := map[int]bool{}
	add := func(c int) {
		if !listed[c] {
			concepts, listed[c] = append(concepts, c), true
		}
	}
	for _, c := range byCosine {
		add(c.Concept)
	}
	var entries []neighbour
	for _, near := range best(s.kernel, s.all, 16) {
		if near.Score > 0 {
			entries = append(entries, neighbour{entry: near.Concept})
		}
	}
	const longestRun = 4
	words := s.phrase.Words[:min(len(s.phrase.Words), maxWords)]
	for from := range words {
		for to := from + 1; to <= min(from+longestRun, len(words)); to++ {
			for _, e := range s.byKey[phrase.Phrase{Words: words[from:to]}.Key()] {
				entries = append(entries, neighbour{entry: e})
			}
		}
	}
	s.eachVote(entries, func(_ int, u use, _ float64) {
		for _, c := range u.concepts {
			add(c)
		}
	})
	for _, other := range others {
		if other.stems != nil && (0 > 0 || slices.Contains(other.stems, w.head)) {
			add(other.Concept)
		}
	}
	return concepts
}

var conjunction = regexp.MustCompile(`(?i)\b(and|or)\b|[/&]`)

// pairings describes each other candidate as the second concept beside candidate first.
func (r *rerank) pairings(list *shortlist, p []float64, first int) []pairing {
	a := &list.candidates[first]
	partners, rate := r.companions(a.concept, &list.query)
	base := pairing{first: a, pFirst: p[first], firstRate: rate, words: len(list.wording.stems), conjunction: conjunction.MatchString(list.query.text)}
	var pairings []pairing
	for i := range list.candidates {
		if i == first {
			continue
		}
		b, pair := &list.candidates[i], base
		pair.second, pair.pSecond, pair.together = b, p[i], partners[b.concept]
		pair.wang, pair.nested = r.wang(a.concept, b.concept), r.isAbove(a.concept, b.concept) || r.isAbove(b.concept, a.concept)
		pair.newWords = list.wording.share(b.names.words &^ a.names.words)
		_, pair.secondRate = r.companions(b.concept, &list.query)
		for _, v := range list.votes {
			if pair.anyVote += v.weight; slices.Contains(v.concepts, a.concept) && slices.Contains(v.concepts, b.concept) {
				pair.vote += v.weight
			}
		}
		pairings = append(pairings, pair)
	}
	return pairings
}

// companions returns the share of a concept's training mentions that have each
// other concept too, and the share that have any.
func (r *rerank) companions(concept int, q *query) (map[int]float64, float64) {
	shares, several, n := map[int]float64{}, 0.0, 1.0
	for _, u := range r.mentionsOf[concept] {
		if u.hiddenFrom(q) {
			continue
		}
		if n++; len(u.concepts) > 1 {
			several++
			for _, c := range u.concepts {
				shares[c]++
			}
		}
	}
	for c := range shares {
		shares[c] /= n
	}
	return shares, several / n
}

func (r *rerank) isAbove(a, b int) bool {
	return slices.ContainsFunc(r.similarities.sparse[b], func(x Coordinate) bool { return x.Axis == a })
}

func (r *rerank) wang(a, b int) float64 {
	return wang(r.similarities.sparse[a], r.similarities.sparse[b])
}
