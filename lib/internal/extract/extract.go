package extract

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
)

// Options choose the candidates. The zero value gives those of the talk.
type Options struct {
	// NoPrepositions ends a chunk at every preposition, so that no candidate
	// holds "of" or "to" (in French, "de" or "à").
	NoPrepositions bool `json:"no_prepositions"`
	// Variants groups the spellings and plurals of a term into one candidate.
	Variants bool `json:"variants"`
	// Spans adds the runs of up to 7 words that lie in no tree, verbs among
	// them. They raise coverage, and suit only the learned ranker.
	Spans bool `json:"spans"`
	// Wide adds patterns to the talk's: English participles, as in "rated power",
	// and more French prepositions, as in "lutte contre la corruption".
	Wide bool `json:"wide,omitempty"`
}

// Extract returns the candidates of a text: every node of the tree of every
// chunk, keyed by its words in lower case.
func Extract(ctx context.Context, text *Text, opts Options) (*Set, error) {
	lang, err := languageNamed(text.Language)
	if err != nil {
		return nil, err
	}
	bar := progress.Start(ctx, "Extracting candidates", 0)
	defer bar.Done()

	chunker := newChunker(text, lang, opts)
	b := &builder{Set: &Set{Text: text, Options: opts}, book: newPhrasebook(text.Forms, lower), words: chunker.words}
	// The lists start at the sizes that prose usually needs, since growing would copy them many times.
	n := len(text.Tokens)
	b.Candidates, b.Occurrences, b.links = make([]Candidate, 0, n/6), make([]Occurrence, 0, n*2/3), make([]link, 0, n/2)
	if err := b.addTrees(ctx, chunker); err != nil {
		return nil, err
	}
	if opts.Wide && !opts.NoPrepositions && lang.linking != nil {
		b.addPairs(chunker)
	}
	if opts.Spans {
		if err := b.addSpans(ctx, chunker); err != nil {
			return nil, err
		}
	}

	b.orderOccurrences()
	if opts.Variants {
		b.groupVariants()
	}
	b.count()
	return b.Set, ctx.Err()
}

// A builder gathers a Set.
type builder struct {
	*Set
	book     *phrasebook
	words    []string // by form, in lower case
	byPhrase []int32  // one more than each phrase's candidate
	links    []link
}

// A link says that child is the head or the modifier of parent.
type link struct {
	child, parent int32
	role          Role
}

// addTrees adds the nodes of each chunk's tree. Another goroutine parses the chunks meanwhile.
func (b *builder) addTrees(ctx context.Context, chunker *chunker) error {
	parsed := make(chan []node, 4)
	var parsing errgroup.Group
	parsing.Go(fault.Guard(func() error {
		defer close(parsed)
		return newParser(chunker).parseAll(ctx, parsed)
	}))
	for nodes := range parsed {
		b.addNodes(nodes)
	}
	return parsing.Wait()
}

// addPairs adds each pair of noun phrases around a preposition. One that joins
// two whole chunks stands alone, as they do.
func (b *builder) addPairs(chunker *chunker) {
	for p := range chunker.pairs(b.Occurrences) {
		role := Loose
		if p.head.Role == Root && p.modifier.Role == Root {
			role = Root
		}
		whole := b.add(int(p.head.From), int(p.modifier.To), role)
		b.links = append(b.links, link{p.head.Candidate, whole, Head}, link{p.modifier.Candidate, whole, Modifier})
	}
}

// addSpans adds the runs of words of [Options.Spans].
func (b *builder) addSpans(ctx context.Context, chunker *chunker) error {
	for from, to := range newSpanner(chunker).spans() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !b.Options.NoPrepositions || !b.holdsPreposition(from, to) {
			b.add(from, to, Loose)
		}
	}
	return nil
}

// addNodes adds the nodes of whole trees.
func (b *builder) addNodes(nodes []node) {
	ids := make([]int32, len(nodes))
	for i, n := range nodes {
		ids[i] = b.add(n.from, n.to, n.role)
		if n.parent != None {
			b.links = append(b.links, link{ids[i], ids[n.parent], n.role})
		}
	}
}

// add records an occurrence and returns its candidate.
func (b *builder) add(from, to int, role Role) int32 {
	tokens := b.Text.Tokens[from:to]
	phrase := b.book.add(tokens)
	for len(b.byPhrase) < b.book.size() {
		b.byPhrase = append(b.byPhrase, 0)
	}
	o := Occurrence{b.byPhrase[phrase] - 1, int32(from), int32(to), role}
	if o.Candidate == None {
		o.Candidate = int32(len(b.Candidates))
		b.byPhrase[phrase] = o.Candidate + 1
		b.Candidates = append(b.Candidates, Candidate{Term: b.spell(tokens), Length: to - from, Head: None, Modifier: None, First: o})
	}
	b.Occurrences = append(b.Occurrences, o)
	return o.Candidate
}

// spell writes tokens in lower case, with a space wherever the text has some.
func (b *builder) spell(tokens []Token) string {
	var term strings.Builder
	for i, token := range tokens {
		if i > 0 && token.Start != tokens[i-1].End {
			term.WriteByte(' ')
		}
		term.WriteString(b.words[token.Form])
	}
	return term.String()
}

func (b *builder) holdsPreposition(from, to int) bool {
	return slices.ContainsFunc(b.Text.Tokens[from:to], func(t Token) bool { return ClassOf(b.Text.Tags[t.Tag]) == Preposition })
}

// orderOccurrences sorts them, and drops each span that a tree already holds.
func (b *builder) orderOccurrences() {
	slices.SortFunc(b.Occurrences, func(x, y Occurrence) int {
		return cmp.Or(cmp.Compare(x.From, y.From), cmp.Compare(y.To, x.To), cmp.Compare(x.Role, y.Role))
	})
	b.Occurrences = slices.CompactFunc(b.Occurrences, func(x, y Occurrence) bool { return x.From == y.From && x.To == y.To })
}

// groupVariants merges the candidates that share a stem, under the most frequent.
func (b *builder) groupVariants() {
	frequency := make([]int, len(b.Candidates))
	for _, o := range b.Occurrences {
		frequency[o.Candidate]++
	}
	var stems dictionary
	var groups []Candidate
	group := make([]int32, len(b.Candidates))
	for i, c := range b.Candidates {
		g := stems.id(b.Stem(c.Term))
		group[i], c.First.Candidate = g, g
		switch {
		case int(g) == len(groups):
			groups = append(groups, c)
		case frequency[i] > groups[g].Frequency:
			c.Variants = append(groups[g].Variants, groups[g].Term)
			groups[g] = c
		default:
			groups[g].Variants = append(groups[g].Variants, c.Term)
		}
		groups[g].Frequency = max(groups[g].Frequency, frequency[i])
	}
	for i := range groups {
		groups[i].Frequency = 0
	}
	for i, o := range b.Occurrences {
		b.Occurrences[i].Candidate = group[o.Candidate]
	}
	for i, l := range b.links {
		b.links[i] = link{group[l.child], group[l.parent], l.role}
	}
	b.Candidates = groups
}

// count fills in each candidate's statistics and relatives.
func (b *builder) count() {
	lastDocument := slices.Repeat([]int32{None}, len(b.Candidates))
	for _, o := range b.Occurrences {
		c := &b.Candidates[o.Candidate]
		c.Frequency++
		if o.Role == Root {
			c.Alone++
		}
		if d := b.Text.Tokens[o.From].Document; d != lastDocument[o.Candidate] {
			lastDocument[o.Candidate] = d
			c.Documents++
		}
	}
	for _, l := range b.links {
		child, parent := &b.Candidates[l.child], &b.Candidates[l.parent]
		child.Role, child.Parents = max(child.Role, l.role), append(child.Parents, l.parent)
		// Parts are shorter than their whole, so that no tree has a cycle,
		// even where "T-cell" stands for "T cell".
		if child.Length >= parent.Length {
			continue
		}
		if l.role == Head && parent.Head == None {
			parent.Head = l.child
		} else if l.role == Modifier && parent.Modifier == None {
			parent.Modifier = l.child
		}
	}
	for i := range b.Candidates {
		c := &b.Candidates[i]
		slices.Sort(c.Parents)
		c.Parents = slices.Clone(slices.Compact(c.Parents))
	}
}
