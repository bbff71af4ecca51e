package normalize

import (
	"context"
	"slices"
	"strings"

	"github.com/termhood/termhood/lib/internal/linalg"
	"github.com/termhood/termhood/lib/normalize/internal/ngram"
	"github.com/termhood/termhood/lib/normalize/internal/phrase"
)

// A memory holds the examples of the methods ridge and rerank, ready to be compared with a mention.
type memory struct {
	*Model
	entries   []entry
	grams     *ngram.Index   // of the entries' stems
	headGrams *ngram.Index   // of their distinct heads
	stemCount map[string]int // how many entries hold each stem

	// words holds the centred unit vector of each word of an entry, or is nil without word vectors.
	words  *linalg.Matrix
	centre []float64
}

// An entry is a distinct phrase among the examples.
type entry struct {
	text  string
	stems []string
	head  string
	uses  []use
	only  int // the group of all its uses if they have one, and else 0

	headGram int     // its head's number in headGrams
	words    []int   // its words' rows in words
	headWord int     // its head's row there, or -1
	length   float64 // of the sum of its words' vectors
}

// A use is one group's, or the ontology's, opinion of what an entry means.
type use struct {
	concepts  []int
	group     int
	preferred bool // the entry is the concept's label, not a synonym
}

// hiddenFrom reports whether a query in training must not see this use: it is its own document's.
func (u use) hiddenFrom(q *query) bool { return u.group != 0 && u.group == q.group }

func newMemory(ctx context.Context, m *Model) (*memory, error) {
	mem := &memory{Model: m, stemCount: map[string]int{}}
	examples := m.examples
	if m.opts.has(partLabels) || len(examples) == 0 {
		examples = append(m.names(), examples...)
	}
	var phrases []phrase.Phrase
	index := map[string]int{}
	for _, x := range examples {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p := phrase.Parse(x.Text)
		spelling := strings.Join(p.Stems(), " ")
		if spelling == "" {
			continue
		}
		e, ok := index[spelling]
		if !ok {
			e, index[spelling], phrases = len(phrases), len(phrases), append(phrases, p)
			mem.addEntry(x.Text, p)
		}
		mem.entries[e].add(use{x.Concepts, x.Group, x.Group == 0 && x.Text == m.ontology.Concept(x.Concepts[0]).Label})
	}
	if m.vectors != nil {
		mem.indexWords(phrases)
	}
	return mem, mem.indexGrams(ctx)
}

func (mem *memory) addEntry(text string, p phrase.Phrase) {
	e := entry{text: text, stems: p.Stems(), head: p.Words[p.Head].Stem, headWord: -1}
	for stem := range strings.FieldsSeq(phrase.Key(e.stems)) {
		mem.stemCount[stem]++
	}
	mem.entries = append(mem.entries, e)
}

// add adds a use, unless it repeats the last: a document has one vote however often it says a thing.
func (e *entry) add(u use) {
	switch n := len(e.uses); {
	case n == 0:
		e.only = u.group
	case e.uses[n-1].group != u.group:
		e.only = 0
	case slices.Equal(e.uses[n-1].concepts, u.concepts):
		return
	}
	e.uses = append(e.uses, u)
}

func (mem *memory) indexGrams(ctx context.Context) (err error) {
	var heads [][]string
	texts := make([][]string, len(mem.entries))
	for _, members := range groupBy(len(texts), func(e int) string { return mem.entries[e].head }) {
		for _, e := range members {
			texts[e], mem.entries[e].headGram = mem.entries[e].stems, len(heads)
		}
		heads = append(heads, []string{mem.entries[members[0]].head})
	}
	if mem.grams, err = ngram.New(ctx, texts); err != nil {
		return err
	}
	mem.headGrams, err = ngram.New(ctx, heads)
	return err
}

// wordIndex finds a word among the vectors, in the singular if they have that.
func (mem *memory) wordIndex(w phrase.Word) (int, bool) {
	if i, ok := mem.vectors.Index(w.Stem); ok && strings.HasPrefix(w.Form, w.Stem) {
		return i, true
	}
	return mem.vectors.Index(w.Form)
}

func (mem *memory) wordVector(index int) []float64 {
	v := make([]float64, mem.vectors.Dim())
	for i, x := range mem.vectors.Row(index) {
		v[i] = float64(x)
	}
	return v
}

// centredVector returns a word's vector as the rows of words have it.
func (mem *memory) centredVector(index int) []float64 {
	v := mem.wordVector(index)
	linalg.Axpy(-1, mem.centre, v)
	return unit(v)
}

// indexWords gathers the vectors of the entries' words. Centring them removes
// the direction that all words share, which would make any two terms look alike.
func (mem *memory) indexWords(phrases []phrase.Phrase) {
	mem.words = &linalg.Matrix{Cols: mem.vectors.Dim()}
	rows := map[int]int{}
	for e, p := range phrases {
		for k, w := range p.Words {
			i, ok := mem.wordIndex(w)
			if !ok {
				continue
			}
			if _, ok := rows[i]; !ok {
				rows[i] = mem.words.Rows
				mem.words.Rows, mem.words.Data = mem.words.Rows+1, append(mem.words.Data, mem.wordVector(i)...)
			}
			if mem.entries[e].words = append(mem.entries[e].words, rows[i]); k == p.Head {
				mem.entries[e].headWord = rows[i]
			}
		}
	}
	mem.centre = centreRows(mem.words)
	for w := range mem.words.Rows {
		unit(mem.words.Row(w))
	}
	sum := make([]float64, mem.words.Cols)
	for e := range mem.entries {
		mem.entries[e].length = linalg.Norm(mem.sumWords(&mem.entries[e], sum))
	}
}

// sumWords sets sum to the sum of an entry's word vectors.
func (mem *memory) sumWords(e *entry, sum []float64) []float64 {
	clear(sum)
	for _, w := range e.words {
		linalg.Axpy(1, mem.words.Row(w), sum)
	}
	return sum
}
