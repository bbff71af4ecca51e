package link

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/termhood/termhood/lib/internal/link/internal/ngram"
	"github.com/termhood/termhood/lib/internal/numeric/linalg"
	"github.com/termhood/termhood/lib/internal/words"
	"github.com/termhood/termhood/lib/ontology"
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
	// entriesWith lists, for each row of words, the shortest entries that hold the word.
	entriesWith [][]int32

	searchers sync.Pool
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
	symbol   bool    // it is only ever written as a symbol, such as CORD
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
	mem.searchers.New = func() any { return mem.newSearcher() }
	var phrases []words.Phrase
	index := map[string]int{}
	for _, x := range examples {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p := words.English.Parse(x.Text)
		spelling, symbol := strings.Join(p.Stems(), " "), m.dictionary().IsSymbol(x.Text)
		if spelling == "" {
			continue
		}
		if symbol {
			spelling = x.Text // The symbol CORD is another entry than the word "cord".
		}
		e, ok := index[spelling]
		if !ok {
			e, index[spelling], phrases = len(phrases), len(phrases), append(phrases, p)
			mem.addEntry(x.Text, p)
			mem.sketches[e].symbol = symbol
		}
		mem.addUse(e, use{x.Concepts, x.Group, x.scope == ontology.Label})
	}
	if m.vectors != nil {
		mem.indexWords(phrases)
	}
	return mem, mem.indexGrams(ctx)
}

func (mem *memory) addEntry(text string, p words.Phrase) {
	e := entry{text: text, stems: p.Stems(), head: p.Words[p.Head].Stem}
	for stem := range strings.FieldsSeq(words.Bag(e.stems)) {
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
func (mem *memory) wordIndex(w words.Word) (int, bool) {
	if i, ok := mem.vectors.Index(w.Stem); ok && strings.HasPrefix(w.Form, w.Stem) {
		return i, true
	}
	return mem.vectors.Index(w.Form)
}

// centredVector returns a word's vector as the rows of words have it.
func (mem *memory) centredVector(index int) []float64 {
	v := wordVector(mem.vectors, index)
	linalg.Axpy(-1, mem.centre, v)
	return unit(v)
}

// indexWords gathers the vectors of the entries' words. Centring them removes
// the direction that all words share, which would make any two terms look alike.
func (mem *memory) indexWords(phrases []words.Phrase) {
	vectors, rows := &linalg.Matrix{Cols: mem.vectors.Dim()}, map[int]int32{}
	for e, p := range phrases {
		sketch := &mem.sketches[e]
		sketch.from = int32(len(mem.wordRows))
		for k, w := range p.Words {
			i, ok := mem.wordIndex(w)
			if !ok {
				continue
			}
			if _, ok := rows[i]; !ok {
				rows[i], vectors.Rows, vectors.Data = int32(vectors.Rows), vectors.Rows+1, append(vectors.Data, wordVector(mem.vectors, i)...)
			}
			if mem.wordRows = append(mem.wordRows, rows[i]); k == p.Head {
				sketch.headWord = rows[i]
			}
		}
		sketch.to = int32(len(mem.wordRows))
	}
	if vectors.Rows == 0 {
		mem.warnings = append(mem.warnings, "no word of any label or training mention has a vector, so the word vectors are not used")
		return
	}
	mem.words, mem.centre = vectors, vectors.Centre()
	for w := range vectors.Rows {
		unit(vectors.Row(w))
	}
	sum := make([]float64, vectors.Cols)
	for e := range mem.sketches {
		mem.sketches[e].length = linalg.Norm(mem.sumWords(e, sum))
	}
	mem.listEntriesByWord()
}

func (mem *memory) listEntriesByWord() {
	const most = 16
	byLength := count(len(mem.entries))
	slices.SortStableFunc(byLength, func(a, b int) int { return len(mem.entries[a].stems) - len(mem.entries[b].stems) })
	mem.entriesWith = make([][]int32, mem.words.Rows)
	for _, e := range byLength {
		for _, w := range mem.wordRows[mem.sketches[e].from:mem.sketches[e].to] {
			if len(mem.entriesWith[w]) < most {
				mem.entriesWith[w] = append(mem.entriesWith[w], int32(e))
			}
		}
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
