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
	entries    []entry
	byKey      map[string][]int // entries by phrase.Key
	byHead     map[string][]int // entries that are training mentions, by their head
	mentionsOf [][]use          // the training mentions of each concept
	byConcept  [][]int          // entries that name each concept
	grams      *ngram.Index     // of the entries' stems
	headGrams  *ngram.Index     // of the distinct heads
	stemCount  map[string]int   // how many entries hold each stem

	// words holds the centred vector of each word of an entry, or is nil without word vectors.
	words  *linalg.Matrix
	centre []float64
}

// An entry is a distinct phrase among the examples.
type entry struct {
	text  string
	stems []string
	idf   []float64 // of each stem
	head  string
	uses  []use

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
	mem := &memory{Model: m, byKey: map[string][]int{}, byHead: map[string][]int{}, mentionsOf: make([][]use, m.ontology.Len()), byConcept: make([][]int, m.ontology.Len()), stemCount: map[string]int{}}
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
	for c, entries := range mem.byConcept {
		slices.Sort(entries)
		mem.byConcept[c] = slices.Compact(entries)
	}
	for e := range mem.entries {
		for _, stem := range mem.entries[e].stems {
			mem.entries[e].idf = append(mem.entries[e].idf, mem.idf(stem))
		}
	}
	if m.vectors != nil {
		mem.indexWords(phrases)
	}
	return mem, mem.indexGrams(ctx)
}

func (mem *memory) addEntry(text string, p phrase.Phrase) {
	key := p.Key()
	mem.byKey[key] = append(mem.byKey[key], len(mem.entries))
	mem.entries = append(mem.entries, entry{text: text, stems: p.Stems(), head: p.Words[p.Head].Stem, headWord: -1})
	for stem := range strings.FieldsSeq(key) {
		mem.stemCount[stem]++
	}
}

// addUse adds a use, unless it repeats the last: a document has one vote however often it says a thing.
func (mem *memory) addUse(e int, u use) {
	uses := mem.entries[e].uses
	if n := len(uses); n > 0 && uses[n-1].group == u.group && slices.Equal(uses[n-1].concepts, u.concepts) {
		return
	}
	if head := mem.entries[e].head; u.group != 0 && (len(uses) == 0 || uses[len(uses)-1].group == 0) {
		mem.byHead[head] = append(mem.byHead[head], e)
	}
	mem.entries[e].uses = append(uses, u)
	for _, c := range u.concepts {
		if mem.byConcept[c] = append(mem.byConcept[c], e); u.group != 0 {
			mem.mentionsOf[c] = append(mem.mentionsOf[c], u)
		}
	}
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
	if 0 > 0 {
		if i, ok := mem.vectors.Index(w.Form); ok {
			return i, true
		}
	}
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
	if mem.centre != nil {
		linalg.Axpy(-1, mem.centre, v)
		if 1 > 0 {
			unit(v)
		}
	}
	return v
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
		if 1 > 0 {
			unit(mem.words.Row(w))
		}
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

func (mem *memory) idf(stem string) float64 { return ngram.IDF(mem.stemCount[stem], len(mem.entries)) }
