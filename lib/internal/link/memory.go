package link

import (
	"context"
	"slices"
	"strings"

	"github.com/termhood/termhood/lib/internal/link/internal/ngram"
	"github.com/termhood/termhood/lib/internal/link/internal/phrase"
	"github.com/termhood/termhood/lib/internal/numeric/linalg"
)

// A memory holds the examples of the methods ridge and rerank, ready to be compared with a mention.
type memory struct {
	*Model
	entries   []entry
	sketches  []sketch       // of each entry
	grams     *ngram.Index   // of the entries' stems
	headGrams *ngram.Index   // of their distinct heads
	stemCount map[string]int // how many entries hold each stem

	// words holds the centred unit vector of each word of an entry, or is nil without word vectors.
	words    *linalg.Matrix
	centre   []float64
	wordRows []int32
}

// An entry is a distinct phrase among the examples.
type entry struct {
	text  string
	stems []string
	head  string
	uses  []use
}

// A sketch is what every query reads of every entry, kept apart so that it stays in the cache.
type sketch struct {
	only     int32   // the group of all its uses if they have one, and else 0
	headGram int32   // its head's number in headGrams
	headWord int32   // its head's row in words, or -1
	from, to int32   // where wordRows holds its words' rows in words
	length   float64 // of the sum of those words' vectors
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
		mem.addUse(e, use{x.Concepts, x.Group, x.Group == 0 && x.Text == m.ontology.Concept(x.Concepts[0]).Label})
	}
	if m.vectors != nil {
		mem.indexWords(phrases)
	}
	return mem, mem.indexGrams(ctx)
}

func (mem *memory) addEntry(text string, p phrase.Phrase) {
	e := entry{text: text, stems: p.Stems(), head: p.Words[p.Head].Stem}
	for stem := range strings.FieldsSeq(phrase.Key(e.stems)) {
		mem.stemCount[stem]++
	}
	mem.entries, mem.sketches = append(mem.entries, e), append(mem.sketches, sketch{headWord: -1})
}

// addUse adds a use, unless it repeats the last: a document has one vote however often it says a thing.
func (mem *memory) addUse(e int, u use) {
	uses := mem.entries[e].uses
	switch n := len(uses); {
	case n == 0:
		mem.sketches[e].only = int32(u.group)
	case uses[n-1].group != u.group:
		mem.sketches[e].only = 0
	case slices.Equal(uses[n-1].concepts, u.concepts):
		return
	}
	mem.entries[e].uses = append(uses, u)
}

func (mem *memory) indexGrams(ctx context.Context) (err error) {
	var heads [][]string
	texts := make([][]string, len(mem.entries))
	for _, members := range groupBy(len(texts), func(e int) string { return mem.entries[e].head }) {
		for _, e := range members {
			texts[e], mem.sketches[e].headGram = mem.entries[e].stems, int32(len(heads))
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
	words, rows := &linalg.Matrix{Cols: mem.vectors.Dim()}, map[int]int32{}
	for e, p := range phrases {
		sketch := &mem.sketches[e]
		sketch.from = int32(len(mem.wordRows))
		for k, w := range p.Words {
			i, ok := mem.wordIndex(w)
			if !ok {
				continue
			}
			if _, ok := rows[i]; !ok {
				rows[i], words.Rows, words.Data = int32(words.Rows), words.Rows+1, append(words.Data, mem.wordVector(i)...)
			}
			if mem.wordRows = append(mem.wordRows, rows[i]); k == p.Head {
				sketch.headWord = rows[i]
			}
		}
		sketch.to = int32(len(mem.wordRows))
	}
	if words.Rows == 0 {
		mem.warnings = append(mem.warnings, "no word of any label or training mention has a vector, so the word vectors are not used")
		return
	}
	mem.words, mem.centre = words, centreRows(words)
	for w := range words.Rows {
		unit(words.Row(w))
	}
	sum := make([]float64, words.Cols)
	for e := range mem.sketches {
		mem.sketches[e].length = linalg.Norm(mem.sumWords(e, sum))
	}
}

// sumWords sets sum to the sum of an entry's word vectors.
func (mem *memory) sumWords(e int, sum []float64) []float64 {
	clear(sum)
	for _, w := range mem.wordRows[mem.sketches[e].from:mem.sketches[e].to] {
		linalg.Axpy(1, mem.words.Row(int(w)), sum)
	}
	return sum
}
