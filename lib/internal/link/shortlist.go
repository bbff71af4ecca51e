package link

import (
	"context"
	"slices"

	"github.com/termhood/termhood/lib/internal/words"
)

// A shortlist is the few dozen concepts that a query may mean, with the evidence for each.
type shortlist struct {
	query      query
	wording    wording
	candidates []evidence
	// votes are the neighbours' weights on the uses that have several concepts.
	votes []setVote
	// byCosine goes on for as many concepts as were asked for.
	byCosine []Candidate
	// siblings are ruled out, as "type 2 diabetes" is for the mention "type 3 diabetes".
	siblings []int
}

type setVote struct {
	concepts []int
	weight   float64
}

// The surroundings of a query are what its document says.
type surroundings struct {
	text   map[string]bool // the stems of the text
	others []guess
}

// A guess is the regression's answer to a query.
type guess struct {
	Candidate
	stems []string
}

// proposed is how many candidates come from the regression, and how many entries nearby add theirs.
const proposed = 16

// shortlists returns a shortlist for each query, or nil where nothing is known of it.
func (r *rerank) shortlists(ctx context.Context, queries []query, top int) ([]*shortlist, error) {
	s, release := r.borrowSearcher()
	defer release()
	var lists []*shortlist
	for len(queries) > 0 {
		n := sameDocument(queries)
		more, err := r.shortlistDocument(ctx, s, queries[:n], top)
		if err != nil {
			return nil, err
		}
		lists, queries = append(lists, more...), queries[n:]
	}
	return lists, nil
}

// shortlistDocument guesses at all of a document's queries first, so that each can lean on the others.
func (r *rerank) shortlistDocument(ctx context.Context, s *searcher, queries []query, top int) ([]*shortlist, error) {
	var known []int
	var estimates []*estimate
	var guesses []guess
	for i := range queries {
		e, err := r.estimate(ctx, s, &queries[i], max(proposed, top))
		if err != nil {
			return nil, err
		}
		if e != nil {
			known, estimates = append(known, i), append(estimates, e)
			guesses = append(guesses, guess{e.nearest[0], s.phrase.Stems()})
		}
	}
	lists := make([]*shortlist, len(queries))
	for k := len(known) - 1; k >= 0 && ctx.Err() == nil; k-- {
		q := &queries[known[k]]
		if s.query != q {
			s.aim(q)
			r.place(s, estimates[k].neighbours)
		}
		var around surroundings
		if q.document != nil && r.opts.has(partContext) {
			around = surroundings{q.document.stems(), slices.Concat(guesses[:k], guesses[k+1:])}
		}
		lists[known[k]] = r.shortlist(s, estimates[k], around)
	}
	return lists, ctx.Err()
}

// shortlist gathers the candidates of the searcher's query and the evidence for each.
func (r *rerank) shortlist(s *searcher, e *estimate, around surroundings) *shortlist {
	list := &shortlist{query: *s.query, wording: r.wording(s.phrase), byCosine: e.nearest}
	votes, held := map[int]float64{}, map[int]wordSet{}
	s.eachVote(e.neighbours, func(u use, weight float64) {
		for _, c := range u.concepts {
			votes[c] += weight
		}
		if len(u.concepts) > 1 {
			list.votes = append(list.votes, setVote{u.concepts, weight})
		}
	})
	same, sameHead := shares(r.mentionsByKey[words.Bag(s.phrase.Stems())], s.query), shares(r.mentionsByHead[list.wording.head], s.query)
	first := list.byCosine[0]
	r.findTopic(s, around.others)
	for place, c := range r.gather(s, list.byCosine[:min(proposed, len(list.byCosine))], e.neighbours, around.others) {
		x := evidence{
			concept: c, cosine: r.cosine(s.point, c), bestCosine: first.Score, place: min(place, proposed),
			vote: votes[c], likeFirst: r.wang(c, first.Concept), sameShare: same[c], headShare: sameHead[c],
			ancestors: len(r.similarities.sparse[c]), children: len(r.ontology.Children(c)), lineage: r.lineage(c, list.wording, held),
		}
		r.matchExamples(&x, s, list.wording, around.text)
		if x.names.contradicts && !x.names.same && !x.mentions.same {
			list.siblings = append(list.siblings, c)
			continue
		}
		x.topic = r.cosine(s.topic, c)
		x.listen(around.others, list.wording.head)
		x.forget(r.opts, s.weights)
		list.candidates = append(list.candidates, x)
	}
	if len(list.candidates) == 0 {
		return nil
	}
	return list
}

// findTopic sets the searcher's topic to the direction of the sum of some guesses.
func (r *rerank) findTopic(s *searcher, guesses []guess) {
	s.topic.Clear()
	for _, g := range guesses {
		r.addUnit(s.topic, g.Concept, g.Score)
	}
	scaleToUnit(s.topic)
}

// listen notes the other mentions that seem to have this candidate.
func (x *evidence) listen(others []guess, head string) {
	for _, other := range others {
		if other.Concept == x.concept {
			if x.echo = max(x.echo, other.Score); slices.Contains(other.stems, head) {
				x.echoAlike = max(x.echoAlike, other.Score)
			}
		}
	}
}

// forget clears the evidence of the parts that the options leave out.
func (x *evidence) forget(opts Options, kernel likeness) {
	for _, m := range []*match{&x.names, &x.mentions} {
		if !opts.has(partHeads) {
			m.headChars, m.core, x.headShare, x.echoAlike = 0, 0, 0, 0
		}
		if kernel.chars == 0 {
			m.chars, m.headChars = 0, 0
		}
	}
	if !opts.has(partAncestors) {
		x.lineage, x.likeFirst = 0, 0
	}
}

// gather lists the candidates: the best by cosine, then the concepts of the nearest
// entries, of the entries that are runs of the query's words, and of the document's other mentions.
func (r *rerank) gather(s *searcher, byCosine []Candidate, neighbours []neighbour, others []guess) []int {
	const longestRun, mostAlike = 4, 32
	var concepts []int
	listed := map[int]bool{}
	add := func(c int) {
		if !listed[c] {
			concepts, listed[c] = append(concepts, c), true
		}
	}
	addEntry := func(e int) {
		if !s.sees(e) {
			return
		}
		before := len(concepts)
		for _, u := range r.entries[e].uses {
			for i := 0; i < len(u.concepts) && len(concepts)-before < mostAlike && !u.hiddenFrom(s.query); i++ {
				add(u.concepts[i])
			}
		}
	}
	for _, c := range byCosine {
		add(c.Concept)
	}
	for _, near := range neighbours[:min(proposed, len(neighbours))] {
		addEntry(near.entry)
	}
	roots := words.Roots(s.phrase.Stems()[:min(len(s.phrase.Words), maxWords)])
	for from := range roots {
		for to := from + 1; to <= min(from+longestRun, len(roots)); to++ {
			for _, e := range r.byRoots[words.Bag(roots[from:to])] {
				addEntry(e)
			}
		}
	}
	for _, other := range others {
		add(other.Concept)
	}
	return concepts
}
