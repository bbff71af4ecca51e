package extract

import (
	"context"
	"slices"
)

// A node is a phrase in a chunk's tree. Trees are kept in preorder.
type node struct {
	from, to int
	parent   int // index in the same list of nodes, or None
	role     Role
}

// A parser gives each chunk its tree of heads and modifiers.
type parser struct {
	*chunker
	// islands are the sequences seen as a whole chunk, plurals aside: the
	// corpus's own evidence that words belong together.
	islands  *phrasebook
	isIsland []bool // by phrase
}

func newParser(c *chunker) *parser {
	p := &parser{chunker: c, islands: newPhrasebook(c.text.Forms, c.text.Singular)}
	var whole []int32
	for from, to := range c.chunks() {
		if to-from > 1 {
			whole = append(whole, p.islands.add(c.text.Tokens[from:to]))
		}
	}
	p.isIsland = make([]bool, p.islands.size())
	for _, phrase := range whole {
		p.isIsland[phrase] = true
	}
	return p
}

// parseAll sends the tree of every chunk that has one, in order and many trees at a time.
func (p *parser) parseAll(ctx context.Context, parsed chan<- []node) error {
	const batch = 4096 // nodes
	var nodes []node
	for from, to := range p.chunks() {
		if longer, ok := p.parse(nodes, node{from: from, to: to, parent: None}); ok {
			nodes = longer
		}
		if len(nodes) >= batch {
			if err := ctx.Err(); err != nil {
				return err
			}
			parsed <- nodes
			nodes = make([]node, 0, batch+2*maxChunk)
		}
	}
	parsed <- nodes
	return nil
}

// parse appends the tree of phrase n to nodes. It reports false if a
// preposition in the phrase lacks a noun phrase on either side.
func (p *parser) parse(nodes []node, n node) ([]node, bool) {
	self := len(nodes)
	nodes = append(nodes, n)
	if n.to-n.from == 1 {
		return nodes, true
	}
	left, right, ok := p.split(n.from, n.to)
	if !ok {
		return nodes, false
	}
	left.parent, right.parent = self, self
	if nodes, ok = p.parse(nodes, left); !ok {
		return nodes, false
	}
	return p.parse(nodes, right)
}

// split parts a phrase of several tokens into its head and its modifier.
func (p *parser) split(from, to int) (left, right node, ok bool) {
	if i := slices.Index(p.classes[from:to], Preposition); i >= 0 {
		at := from + i
		after := at + 1
		if after < to && p.classes[after] == Determiner {
			after++
		}
		return node{from: from, to: at, role: Head}, node{from: after, to: to, role: Modifier}, p.closes(from, at) && p.closes(after, to)
	}
	if p.lang.headFirst && p.classes[from] == Noun {
		at := p.bestCut(from, to, true)
		return node{from: from, to: at, role: Head}, node{from: at, to: to, role: Modifier}, true
	}
	at := from + 1
	if !p.lang.headFirst {
		at = p.bestCut(from, to, false)
	}
	return node{from: from, to: at, role: Modifier}, node{from: at, to: to, role: Head}, true
}

// bestCut returns the cut that leaves the most words in islands. On a tie it
// keeps the head as long as it can be.
func (p *parser) bestCut(from, to int, headFirst bool) int {
	best, most := from+1, 0
	for at := from + 1; at < to; at++ {
		words := p.inIsland(from, at) + p.inIsland(at, to)
		if words > most || headFirst && words == most {
			best, most = at, words
		}
	}
	return best
}

// inIsland returns the number of tokens if they make an island, and else 0.
func (p *parser) inIsland(from, to int) int {
	if to-from > 1 && p.closes(from, to) && p.isIsland[p.islands.find(p.text.Tokens[from:to])] {
		return to - from
	}
	return 0
}
