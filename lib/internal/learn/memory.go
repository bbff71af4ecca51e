package learn

import (
	"context"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/hashing"
)

// A memory counts, for each trait, the examples that had it and the terms among them.
type memory map[key][2]int32

// A trait is something that candidates can share.
type trait hashing.Hash

const (
	isPhrase trait = iota // spelling and plurals aside
	beginsWith
	endsWith
	hasWord
	hasPair
	hasTags
)

func (t trait) of(h hashing.Hash) key { return key(h.With(hashing.Hash(t))) }

// traits returns those of a candidate.
func (p *profile) traits(candidate int) []key {
	tokens := p.set.Tokens(candidate)
	traits := []key{isPhrase.of(p.stems[candidate]), hasTags.of(p.pattern(tokens))}
	if len(tokens) == 1 {
		return traits
	}
	for i, token := range tokens {
		traits = append(traits, hasWord.of(p.word(token).hash))
		if i > 0 {
			traits = append(traits, hasPair.of(p.phrase(tokens[i-1:i+1])), beginsWith.of(p.phrase(tokens[:i])), endsWith.of(p.phrase(tokens[i:])))
		}
	}
	return traits
}

// phrase hashes the words of tokens.
func (p *profile) phrase(tokens []extract.Token) (h hashing.Hash) {
	for _, token := range tokens {
		h = h.With(p.word(token).hash)
	}
	return h
}

// pattern hashes the classes of tokens.
func (p *profile) pattern(tokens []extract.Token) (h hashing.Hash) {
	for _, token := range tokens {
		h = h.With(hashing.Hash(p.classes[token.Tag]))
	}
	return h
}

// remember returns the memory of all the examples, and that of each sliver.
func remember(ctx context.Context, examples []example) (all memory, bySliver map[int]memory, err error) {
	all, bySliver = memory{}, map[int]memory{}
	for _, e := range examples {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if bySliver[e.sliver] == nil {
			bySliver[e.sliver] = memory{}
		}
		for _, trait := range e.profile.traits(e.Candidate) {
			all.add(trait, e.Gold)
			bySliver[e.sliver].add(trait, e.Gold)
		}
	}
	return all, bySliver, nil
}

func (m memory) add(trait key, gold bool) {
	counts := m[trait]
	m[trait] = [2]int32{counts[0] + 1, counts[1] + count(gold)}
}

func (m memory) valid() bool {
	for _, counts := range m {
		if counts[1] < 0 || counts[1] > counts[0] {
			return false
		}
	}
	return true
}

// A recollection is a memory with some of its examples forgotten.
type recollection struct{ all, hidden memory }

func (m recollection) counts(trait key) (examples, terms int32) {
	all := m.all[trait]
	if all[0] == 0 {
		return 0, 0
	}
	hidden := m.hidden[trait]
	return all[0] - hidden[0], all[1] - hidden[1]
}

// leaning is the share of terms among some examples, drawn towards a third when they are few.
func leaning(examples, terms int32) float64 { return share(3*terms+1, 3*examples+3) }

func (m recollection) leaning(trait key) float64 { return leaning(m.counts(trait)) }

// describe adds what is known of a candidate's relatives.
func (m recollection) describe(r *row, p *profile, candidate int) {
	c, tokens := &p.set.Candidates[candidate], p.set.Tokens(candidate)
	n := len(tokens)
	for _, trait := range [...]key{
		beginsWith.of(p.phrase(tokens)), endsWith.of(p.phrase(tokens)),
		beginsWith.of(p.phrase(tokens[:1])), endsWith.of(p.phrase(tokens[n-1:])),
		beginsWith.of(p.phrase(tokens[:n-1])), endsWith.of(p.phrase(tokens[1:])),
	} {
		examples, terms := m.counts(trait)
		r.add(leaning(examples, terms), float64(examples))
	}
	r.add(m.leaning(hasTags.of(p.pattern(tokens))), m.leaning(endsWith.of(p.phrase(tokens[max(0, n-2):]))), m.leaning(beginsWith.of(p.phrase(tokens[:min(n, 2)]))))
	shortened := p.shortened(tokens)
	for _, relative := range [...]int32{int32(candidate), c.Head, c.Modifier, shortened[0], shortened[1], p.index.Candidate(tokens[:1]), p.index.Candidate(tokens[n-1:])} {
		if relative == extract.None {
			r.add(-1)
		} else {
			r.add(m.leaning(isPhrase.of(p.stems[relative])))
		}
	}
	var examples, terms int32
	for _, parent := range c.Parents {
		e, t := m.counts(isPhrase.of(p.stems[parent]))
		examples, terms = examples+e, terms+t
	}
	r.add(leaning(examples, terms))
	p.describeWords(r, tokens, func(w *word) float64 { return m.leaning(hasWord.of(w.hash)) })
	weakest := 1.0
	for i := 1; i < n; i++ {
		weakest = min(weakest, m.leaning(hasPair.of(p.phrase(tokens[i-1:i+1]))))
	}
	// A pair that straddles its edge, and often lies inside terms, marks a fragment.
	all, from, to := p.set.Text.Tokens, int(c.First.From), int(c.First.To)
	r.add(weakest, m.leaning(hasPair.of(p.phrase(all[max(from-1, 0):from+1]))), m.leaning(hasPair.of(p.phrase(all[to-1:min(to+1, len(all))]))))
}
