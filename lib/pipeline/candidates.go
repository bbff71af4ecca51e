package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/tabular"
)

// ExtractOptions choose the candidate terms. The zero value gives the talk's.
type ExtractOptions struct {
	// Language is the language of the text; by default the dataset's own, or else the one whose common words it uses.
	Language string `key:"lang" choices:"en,fr"`
	// NoPrepositions leaves out the candidates that hold "of" or "to" (in French, "de" or "à").
	NoPrepositions bool `key:"no_prepositions"`
	// Variants groups the spellings and plurals of a term into one candidate.
	Variants bool `key:"variants"`
	// Spans adds the runs of up to 7 words that no parse tree holds, for the learned ranker.
	Spans bool `key:"spans"`
	// Wide adds patterns to the talk's: English participles ("rated power") and more French prepositions ("mise en selle").
	Wide bool `key:"wide"`
}

func (o ExtractOptions) candidates() extract.Options {
	return extract.Options{NoPrepositions: o.NoPrepositions, Variants: o.Variants, Spans: o.Spans, Wide: o.Wide}
}

func (o ExtractOptions) describe() string {
	return fmt.Sprintf("(lang %s, no_prepositions %t, variants %t, spans %t, wide %t)", o.Language, o.NoPrepositions, o.Variants, o.Spans, o.Wide)
}

// Candidates are the candidate terms of a corpus, with their trees and counts.
type Candidates struct {
	id  store.Recipe
	set *extract.Set
	// byTerm spares a search of them all for a term that is written exactly.
	byTerm func() map[string]int
}

// ExtractCandidates tags a corpus, unless it carries tags, and finds its candidate terms.
func ExtractCandidates(ctx context.Context, text *Corpus, opts ExtractOptions) (*Candidates, error) {
	return ExtractCandidatesWith(ctx, text, nil, opts)
}

// ExtractCandidatesWith is ExtractCandidates with all tags given by a trained
// tagger, if that is not nil.
func ExtractCandidatesWith(ctx context.Context, text *Corpus, tagger *Tagger, opts ExtractOptions) (*Candidates, error) {
	if err := needs(text); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	inputs := []store.Recipe{text.id}
	var trained *extract.Tagger
	if tagger != nil {
		inputs, trained = append(inputs, tagger.id), tagger.model
		if opts.Language = cmp.Or(opts.Language, trained.Language); opts.Language != trained.Language {
			return nil, fault.Inputf("the tagger was trained for language %s, not %s", trained.Language, opts.Language)
		}
	}
	guessed := opts.Language == "" && text.language == ""
	opts.Language = cmp.Or(opts.Language, text.language, "en")
	id := recipe("ExtractCandidatesWith", opts, inputs...)
	set, err := stored(ctx, id, func() (*extract.Set, error) {
		tagged, err := extract.Read(ctx, text.documents(ctx), opts.Language, trained)
		if err != nil {
			return nil, err
		}
		return extract.Extract(ctx, tagged, opts.candidates())
	})
	if err != nil {
		return nil, err
	}
	if other := set.Text.Resembles(); other != opts.Language && guessed {
		opts.Language = other
		return ExtractCandidatesWith(ctx, text, tagger, opts)
	} else if other != opts.Language {
		progress.Warn(ctx, fmt.Sprintf("the text was read with lang %s, but its common words are those of lang %s", opts.Language, other))
	}
	if len(set.Candidates) == 0 {
		progress.Warn(ctx, "found no candidate terms: the text has no nouns, or its tags are neither Penn Treebank nor Universal ones")
	}
	return &Candidates{id, set, sync.OnceValue(func() map[string]int {
		byTerm := make(map[string]int, len(set.Candidates))
		for i, c := range slices.Backward(set.Candidates) {
			byTerm[c.Term] = i
		}
		return byTerm
	})}, nil
}

// Len returns the number of candidates.
func (c *Candidates) Len() int { return len(c.set.Candidates) }

// Table lists the candidates in order of first occurrence, under the columns
// term, frequency, alone, documents, length, role and parents.
func (c *Candidates) Table() *tabular.Table { return c.head(c.Len()) }

func (c *Candidates) head(n int) *tabular.Table {
	var rows []records.Candidate
	for i := range min(n, c.Len()) {
		rows = append(rows, c.record(i))
	}
	return tabular.FromRecords(rows...)
}

func (c *Candidates) record(i int) records.Candidate {
	one := &c.set.Candidates[i]
	return records.Candidate{
		Term: one.Term, Frequency: one.Frequency, Alone: one.Alone, Documents: one.Documents,
		Length: one.Length, Role: one.Role.String(), Parents: len(one.Parents),
	}
}

// shownTerms is how many terms of a long list a notebook shows.
const shownTerms = 10

// MIMEBundle shows the first candidates in a notebook.
func (c *Candidates) MIMEBundle() (map[string][]byte, error) {
	t := c.head(shownTerms)
	t.Title = fmt.Sprintf("The first of %d candidates from %d documents", c.Len(), len(c.set.Text.Documents))
	return t.MIMEBundle()
}

// An Occurrence is a place in a corpus where a candidate stands.
type Occurrence struct {
	// Document counts from 0, in the order of the corpus.
	Document   int
	DocumentID string
	Term       string
	// Start and End are offsets in the whole document, in characters.
	Start, End int
	// Nested is false only for a whole chunk.
	Nested bool
}

// Occurrences yields every occurrence in the order of the text, the longest first.
func (c *Candidates) Occurrences() iter.Seq[Occurrence] {
	return func(yield func(Occurrence) bool) {
		text := c.set.Text
		for _, o := range c.set.Occurrences {
			first, last := text.Tokens[o.From], text.Tokens[o.To-1]
			if !yield(Occurrence{
				Document: int(first.Document), DocumentID: text.Documents[first.Document], Term: c.set.Candidates[o.Candidate].Term,
				Start: int(first.Start), End: int(last.End), Nested: o.Role != extract.Root,
			}) {
				return
			}
		}
	}
}

// find returns a candidate's index, or an error that suggests another.
func (c *Candidates) find(term string) (int, error) {
	if i, ok := c.byTerm()[term]; ok {
		return i, nil
	}
	if i := c.set.Find(term); i != extract.None {
		return i, nil
	}
	var similar []string
	for _, one := range c.set.Candidates {
		if difference := len(one.Term) - len(term); max(difference, -difference) <= 2 {
			similar = append(similar, one.Term)
		}
	}
	slices.Sort(similar)
	return 0, fault.Inputf("%q is not a candidate: %s", term, fault.Suggest(term, similar))
}
