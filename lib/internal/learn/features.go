package learn

import (
	"math"
	"strings"
	"unicode"

	"github.com/termhood/termhood/lib/internal/extract"
)

// A row is a candidate's features. The trees of a saved model refer to them by
// position, so any change to them needs a new version of the model format.
type row []float32

func (r *row) add(values ...float64) {
	for _, v := range values {
		*r = append(*r, float32(v))
	}
}

func (r *row) counts(counts ...int32) {
	for _, n := range counts {
		*r = append(*r, float32(n))
	}
}

func (r *row) shares(total int32, counts ...int32) {
	for _, n := range counts {
		r.add(share(n, total))
	}
}

func share(n, total int32) float64 { return float64(n) / float64(max(total, 1)) }

// describe adds a candidate's counts, spelling and tags, and those of its words.
func (p *profile) describe(r *row, candidate int) {
	c, u := &p.set.Candidates[candidate], &p.usages[candidate]
	variants := p.variants[p.stems[candidate]]
	r.counts(int32(c.Length), u.matches, int32(c.Alone), variants, int32(len(c.Parents)), u.inner, u.outer)
	r.shares(u.matches, u.roles[extract.Root], u.roles[extract.Head], u.roles[extract.Modifier], u.passages, u.commonestOuter)
	r.shares(variants, u.matches)
	r.shares(u.matches, u.proper, u.gerund, u.plural, u.capitalised, u.allCapitalised, u.small, u.acronym)
	for _, classes := range [...]*[classCount]int32{&u.first, &u.last} {
		r.shares(u.matches, classes[extract.Noun], classes[extract.Adjective], classes[extract.Participle], classes[extract.Verb])
	}
	r.counts(int32(len(c.Term)), int32(strings.Count(c.Term, "-")), count(strings.ContainsFunc(c.Term, unicode.IsDigit)),
		count(strings.ContainsFunc(c.Term, func(r rune) bool { return r != '-' && (unicode.IsPunct(r) || unicode.IsSymbol(r)) })))
	tokens := p.set.Tokens(candidate)
	r.counts(p.abbreviations(tokens))
	p.describeCohesion(r, u, tokens)
	for _, w := range p.ends(tokens) {
		r.add(p.rate(w.count))
		r.counts(int32(len(w.text)), w.opens, w.closes)
		r.shares(w.count, w.passages, w.alone, w.capitals, w.opens, w.closes, variants)
		r.shares(w.count, w.classes[extract.Noun], w.classes[extract.Adjective], w.classes[extract.Verb]+w.classes[extract.Participle])
	}
	p.describeWords(r, tokens, func(w *word) float64 { return p.rate(w.count) })
	p.describeWords(r, tokens, func(w *word) float64 { return share(w.passages, w.count) })
	p.describeWords(r, tokens, func(w *word) float64 { return float64(len(w.text)) })
}

// abbreviations counts the uses of a phrase's initials as an acronym.
func (p *profile) abbreviations(tokens []extract.Token) int32 {
	var initials []byte
	for _, token := range tokens {
		if class := p.classes[token.Tag]; class != extract.Preposition && class != extract.Determiner && class != extract.Conjunction {
			for part := range strings.SplitSeq(p.word(token).text, "-") {
				initials = append(initials, part[:min(1, len(part))]...)
			}
		}
	}
	if id, ok := p.acronyms[string(initials)]; ok && len(initials) > 2 {
		return p.words[id].count
	}
	return 0
}

// rate returns a count per token of the corpus.
func (p *profile) rate(n int32) float64 { return float64(n) / float64(len(p.set.Text.Tokens)) }

func (p *profile) ends(tokens []extract.Token) [2]*word {
	return [2]*word{p.word(tokens[0]), p.word(tokens[len(tokens)-1])}
}

// describeCohesion says how well a phrase holds together.
func (p *profile) describeCohesion(r *row, u *usage, tokens []extract.Token) {
	var classes [classCount]int32
	weakest := 2.0
	for i, token := range tokens {
		classes[p.classes[token.Tag]]++
		if i > 0 {
			weakest = min(weakest, p.attraction(tokens[i-1], token))
		}
	}
	r.add(weakest)
	r.counts(classes[extract.Preposition], classes[extract.Determiner], classes[extract.Conjunction], classes[extract.Adjective],
		classes[extract.Participle]+classes[extract.Verb], classes[extract.Number])
	for _, part := range p.shortened(tokens) {
		var matches, alone int32
		if part != extract.None {
			matches, alone = p.usages[part].matches, p.usages[part].roles[extract.Root]
		}
		r.counts(matches, alone)
		r.shares(matches, u.matches)
	}
}

// shortened returns the candidates left without the last and the first token, or None.
func (p *profile) shortened(tokens []extract.Token) [2]int32 {
	return [2]int32{p.index.Candidate(tokens[:len(tokens)-1]), p.index.Candidate(tokens[1:])}
}

// describeWords adds the least, the greatest and the mean value of a phrase's
// words, function words aside.
func (p *profile) describeWords(r *row, tokens []extract.Token, value func(*word) float64) {
	low, high, sum, n := math.Inf(1), math.Inf(-1), 0.0, 0.0
	for i, token := range tokens {
		if class := p.classes[token.Tag]; i == 0 || class != extract.Preposition && class != extract.Determiner && class != extract.Conjunction {
			v := value(p.word(token))
			low, high, sum, n = min(low, v), max(high, v), sum+v, n+1
		}
	}
	r.add(low, high, sum/n)
}
