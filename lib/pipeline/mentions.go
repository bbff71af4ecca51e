package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/formats/texts"
	"github.com/termhood/termhood/lib/internal/load"
	"github.com/termhood/termhood/lib/tabular"
)

// Mentions are phrases to normalize, with any gold concepts and the texts that they stand in.
type Mentions struct {
	id        store.Recipe
	from      origin
	documents []corpus.Document
	list      []corpus.Mention  // of all the documents, in order
	texts     map[string]string // by document id
}

// LoadMentions reads the mentions of datasets, of standoff or PubTator files,
// of tables with a mention column, or of lists with one mention a line.
func LoadMentions(ctx context.Context, sources ...string) (*Mentions, error) {
	return LoadMentionsWith(ctx, ReadOptions{}, sources...)
}

// LoadMentionsWith is [LoadMentions] for one type of mention, another encoding or other headers.
func LoadMentionsWith(ctx context.Context, opts ReadOptions, sources ...string) (*Mentions, error) {
	opts, from, err := startReading(ctx, opts, sources...)
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		info, _ := load.Lookup(source)
		opts.Type, opts.Root = cmp.Or(opts.Type, info.Type), ""
	}
	var documents []corpus.Document
	for d, err := range load.Mentions(ctx, opts.FileOptions, sources...) {
		if err != nil {
			return nil, err
		}
		d.Sentences = nil
		documents = append(documents, d)
	}
	if err := keepMentionTypes(ctx, from, documents, opts.Type); err != nil {
		return nil, err
	}
	m := newMentions(recipe("LoadMentionsWith", opts, from.content), documents)
	m.from = from
	return m, nil
}

// keepMentionTypes drops the mentions that have a type other than those listed.
func keepMentionTypes(ctx context.Context, from origin, documents []corpus.Document, listed string) error {
	counts := map[string]int{}
	for _, d := range documents {
		for _, m := range d.Mentions {
			counts[m.Type]++
		}
	}
	delete(counts, "")
	present := slices.Sorted(maps.Keys(counts))
	if listed == "" && len(present) > 1 && !from.builtin() {
		progress.Warn(ctx, fmt.Sprintf("%s has mentions of the types %.200s, and all are read; ReadOptions.Type picks some", from, strings.Join(present, ", ")))
	}
	if listed == "" || listed == "all" || len(present) == 0 {
		return nil
	}
	wanted := strings.Split(listed, ",")
	isAmong := func(types []string, name string) bool {
		return slices.ContainsFunc(types, func(t string) bool { return strings.EqualFold(strings.TrimSpace(t), strings.TrimSpace(name)) })
	}
	if !slices.ContainsFunc(wanted, func(name string) bool { return isAmong(present, name) }) {
		return fault.Inputf("%s has no mention of the type %q; %s", from, listed, fault.Suggest(listed, present))
	}
	for _, name := range wanted {
		if !isAmong(present, name) {
			progress.Warn(ctx, fmt.Sprintf("%s has no mention of the type %q", from, name))
		}
	}
	for i, d := range documents {
		documents[i].Mentions = slices.DeleteFunc(d.Mentions, func(m corpus.Mention) bool { return m.Type != "" && !isAmong(wanted, m.Type) })
	}
	return nil
}

// newMentions takes documents whose ids are distinct and whose mentions name them.
func newMentions(id store.Recipe, documents []corpus.Document) *Mentions {
	m := &Mentions{id: id, documents: documents, texts: make(map[string]string, len(documents))}
	for _, d := range documents {
		m.list, m.texts[d.ID] = append(m.list, d.Mentions...), d.Text
	}
	return m
}

// NewMentions makes mentions T1, T2 and so on of one document, "typed", from phrases.
func NewMentions(phrases ...string) *Mentions {
	d := corpus.Document{ID: "typed"}
	for i, phrase := range phrases {
		d.Mentions = append(d.Mentions, corpus.Mention{Document: d.ID, ID: "T" + strconv.Itoa(i+1), Text: textfile.Clean(phrase)})
	}
	return newMentions(recipe("NewMentions", phrases), []corpus.Document{d})
}

// JoinMentions returns the mentions of all the parts, such as train and dev.
// A document whose id came before is renamed as by [texts.Join].
func JoinMentions(parts ...*Mentions) *Mentions {
	var ids []store.Recipe
	var from origin
	var all, documents []corpus.Document
	for _, part := range parts {
		ids, from.sources, all = append(ids, part.id), append(from.sources, part.from.sources...), append(all, part.documents...)
	}
	for d := range texts.Join(func(yield func(corpus.Document, error) bool) {
		for i := 0; i < len(all) && yield(all[i], nil); i++ {
		}
	}) {
		documents = append(documents, d)
	}
	joined := newMentions(recipe("JoinMentions", struct{}{}, ids...), documents)
	joined.from = from
	return joined
}

// Len returns the number of mentions.
func (m *Mentions) Len() int { return len(m.list) }

// counts leaves the concepts empty if a document has no gold, rather than count a share of them.
func (m *Mentions) counts() records.Mentions {
	var size corpusSize
	texts, concepts, links := map[string]bool{}, map[string]bool{}, 0
	for _, d := range m.documents {
		size.add(d)
		for _, mention := range d.Mentions {
			texts[mention.Text], links = true, links+len(mention.Concepts)
			for _, c := range mention.Concepts {
				concepts[c] = true
			}
		}
	}
	r := records.Mentions{Documents: size.Documents, Words: size.Words, Mentions: len(m.list), DistinctMentions: len(texts)}
	if !slices.ContainsFunc(m.documents, lacksGold) {
		r.Concepts, r.DistinctConcepts = &links, new(len(concepts))
	}
	return r
}

func lacksGold(d corpus.Document) bool {
	return len(d.Mentions) > 0 && !slices.ContainsFunc(d.Mentions, func(m corpus.Mention) bool { return len(m.Concepts) > 0 })
}

// Table has one row, as in Table 1 of the CONTES paper: documents, words,
// mentions, distinct_mentions (as they are written), concepts (the mentions' gold
// concepts) and distinct_concepts. The last two are empty where gold is hidden.
func (m *Mentions) Table() *tabular.Table {
	return tabular.FromRecords(m.counts())
}

// List has a row for each mention: document, mention_id, mention, type and
// concept. [LoadMentions] reads such a table.
func (m *Mentions) List() *tabular.Table {
	t := tabular.New("document", "mention_id", "mention", "type", "concept")
	for _, mention := range m.list {
		t.Add(tabular.Text(mention.Document), tabular.Text(mention.ID), tabular.Text(mention.Text),
			tabular.Text(mention.Type), tabular.Text(strings.Join(mention.Concepts, "|")))
	}
	return t
}

// MIMEBundle shows the mentions' numbers and credit in a notebook.
func (m *Mentions) MIMEBundle() (map[string][]byte, error) { return m.from.show("Mentions", m.Table()) }
