package learn

import (
	"slices"

	"github.com/termhood/termhood/lib/internal/extract"
)

// A usage counts over all the places where a candidate's words stand together.
type usage struct {
	matches, passages, lastPassage int32
	roles                          [extract.Loose + 1]int32
	inner, outer, commonestOuter   int32 // the candidates within it and around it

	first, last                 [classCount]int32
	proper, gerund, plural      int32 // by the last token's tag
	capitalised, allCapitalised int32
	small, acronym              int32

	sides                           [2]side
	bracketed, abbreviated, heading int32
	surroundings                    [3]float32 // summed over its matches
	// samples are its first matches: the logistic regression reads their neighbours.
	samples []sample
}

// A side counts what stands just before, or just after, a candidate.
type side struct {
	classes                    [classCount]int32
	edge                       int32 // of the sentence
	distinct, commonest, comma int32
}

type neighbour struct{ candidate, side, word int32 }

// A sample gives the tokens before and after a match, or None.
type sample [2]int32

const samples = 6

func (p *profile) countUsages(from, to int) {
	tokens := p.set.Text.Tokens
	heading := !slices.ContainsFunc(tokens[from:to], func(t extract.Token) bool { return p.classes[t.Tag] == extract.Verb })
	surroundings := p.surroundings(tokens[from:to])
	is := func(at int32, sign string) bool {
		return int(at) >= from && int(at) < to && p.word(tokens[at]).text == sign
	}
	for match := range p.index.Matches(from, to) {
		u := &p.usages[match.Candidate]
		if at := match.From / passage; u.matches == 0 || at != u.lastPassage {
			u.lastPassage, u.passages = at, u.passages+1
		}
		u.matches++
		for i, v := range surroundings {
			u.surroundings[i] += v
		}
		u.heading += count(heading)
		u.bracketed += count(is(match.From-1, "(") && is(match.To, ")"))
		u.abbreviated += count(is(match.To, "(") && is(match.To+2, ")") && p.forms[tokens[match.To+1].Form].innerCapital)
		p.countInside(u, tokens[match.From:match.To], int(match.From) == from)
		around := sample{match.From - 1, match.To}
		for i, at := range around {
			s := &u.sides[i]
			if int(at) < from || int(at) >= to {
				around[i], s.edge = extract.None, s.edge+1
				continue
			}
			n := neighbour{match.Candidate, int32(i), p.forms[tokens[at].Form].word}
			seen := p.contexts[n] + 1
			p.contexts[n] = seen
			s.classes[p.classes[tokens[at].Tag]]++
			s.distinct, s.commonest, s.comma = s.distinct+count(seen == 1), max(s.commonest, seen), s.comma+count(is(at, ","))
		}
		if len(u.samples) < samples {
			u.samples = append(u.samples, around)
		}
	}
}

// surroundings returns a sentence's shares of capitalised words, of numbers and
// signs, and of words that the corpus keeps using and general language does not.
// They tell its subject matter from bibliographies, tables and small talk.
func (p *profile) surroundings(sentence []extract.Token) (shares [3]float32) {
	var counts [len(shares)]int32
	for _, token := range sentence {
		w, class := p.word(token), p.classes[token.Tag]
		counts[0] += count(p.forms[token.Form].capital)
		counts[1] += count(class == extract.Number || class == extract.Punctuation)
		counts[2] += count((class == extract.Noun || class == extract.Adjective) && w.passages > 2 && w.count > 5*w.elsewhere)
	}
	for i, n := range counts {
		shares[i] = float32(share(n, int32(len(sentence))))
	}
	return shares
}

func (p *profile) countInside(u *usage, tokens []extract.Token, opensSentence bool) {
	first, last := tokens[0], tokens[len(tokens)-1]
	u.first[p.classes[first.Tag]]++
	u.last[p.classes[last.Tag]]++
	tag := p.set.Text.Tags[last.Tag]
	u.proper += count(tag == "NNP" || tag == "NNPS" || tag == "PROPN")
	u.plural += count(tag == "NNS" || tag == "NNPS")
	u.gerund += count(tag == "VBG")
	a, z := p.forms[first.Form], p.forms[last.Form]
	u.capitalised += count(a.capital && !opensSentence)
	u.allCapitalised += count(a.capital && z.capital && (!opensSentence || len(tokens) > 1))
	u.small += count(!a.capital && !z.capital)
	u.acronym += count(z.innerCapital)
}

func (p *profile) describeContext(r *row, candidate int) {
	u := &p.usages[candidate]
	r.shares(u.matches, u.bracketed, u.abbreviated, u.heading)
	for _, sum := range u.surroundings {
		r.add(float64(sum) / float64(u.matches))
	}
	for _, s := range u.sides {
		r.counts(s.distinct)
		r.shares(u.matches, s.distinct, s.commonest, s.edge, s.comma)
		r.shares(u.matches, s.classes[:]...)
	}
	// How firmly its first occurrence is tied to the words outside it.
	tokens := p.set.Tokens(candidate)
	first := p.set.Candidates[candidate].First
	all := p.set.Text.Tokens
	r.add(p.attraction(all[max(first.From-1, 0)], tokens[0]), p.attraction(tokens[len(tokens)-1], all[min(int(first.To), len(all)-1)]))
}

// attraction is the Dice coefficient of two words in that order.
func (p *profile) attraction(a, b extract.Token) float64 {
	return share(2*p.pairs[[2]int32{p.forms[a.Form].word, p.forms[b.Form].word}], p.word(a).count+p.word(b).count)
}
