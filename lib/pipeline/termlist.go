package pipeline

import (
	"context"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/internal/load"
	"github.com/termhood/termhood/lib/internal/rank"
	"github.com/termhood/termhood/lib/tabular"
)

// Terms are a list of distinct terms, such as a corpus's gold terms.
type Terms struct {
	id   store.Recipe
	from origin
	list []string // in the order read, with their letter case

	// judged says that the terms are those that a glossary keeps. verdicts are then all that was written in it.
	judged   bool
	verdicts []rank.Verdict
}

// LoadTerms reads the terms of datasets, of lists with one term a line, of
// tables with a term column, or of annotated corpora. Of a glossary's sheet it reads the terms that are kept.
func LoadTerms(ctx context.Context, sources ...string) (*Terms, error) {
	return LoadTermsWith(ctx, ReadOptions{}, sources...)
}

// LoadTermsWith is [LoadTerms] for files in another encoding or with other headers.
func LoadTermsWith(ctx context.Context, opts ReadOptions, sources ...string) (*Terms, error) {
	opts, from, err := startReading(ctx, opts, sources...)
	if err != nil {
		return nil, err
	}
	t := &Terms{id: recipe("LoadTermsWith", opts.FileOptions, from.content), from: from}
	read := func() ([]string, error) {
		var all []string
		for _, source := range sources {
			terms, err := t.read(ctx, opts.FileOptions, source)
			if err != nil {
				return nil, err
			}
			all = append(all, terms...)
		}
		return distinctTerms(all), nil
	}
	if from.builtin() {
		t.list, err = stored(ctx, t.id, read)
	} else {
		t.list, err = read()
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// read returns the terms of one source, and notes its verdicts if it is a glossary.
func (t *Terms) read(ctx context.Context, opts FileOptions, source string) ([]string, error) {
	verdicts, isSheet, err := readVerdicts(ctx, source, opts)
	if !isSheet { // Whatever is wrong with it is for its own reader to say.
		return load.Terms(ctx, opts, source)
	}
	var kept []string
	for _, v := range verdicts {
		if v.Status == rank.Kept {
			kept = append(kept, v.Term)
		}
	}
	t.judged, t.verdicts = true, append(t.verdicts, verdicts...)
	return kept, err
}

// Judged reports whether the terms are those that a glossary's sheet keeps.
func (t *Terms) Judged() bool { return t.judged }

// NewTerms makes a list of the given terms.
func NewTerms(terms ...string) *Terms {
	return &Terms{id: recipe("NewTerms", terms), list: distinctTerms(terms)}
}

func distinctTerms(terms []string) []string {
	seen := map[string]bool{"": true}
	var list []string
	for _, term := range terms {
		if term = textfile.Clean(term); !seen[term] {
			seen[term], list = true, append(list, term)
		}
	}
	return list
}

// Table has one row: the number of distinct terms, and how many of them are
// distinct in lower case.
func (t *Terms) Table() *tabular.Table {
	lower := make([]string, len(t.list))
	for i, term := range t.list {
		lower[i] = strings.ToLower(term)
	}
	slices.Sort(lower)
	return tabular.FromRecords(records.Terms{Terms: len(t.list), LowerCase: len(slices.Compact(lower))})
}

// List has a row for each term.
func (t *Terms) List() *tabular.Table {
	table := tabular.New("term")
	for _, term := range t.list {
		table.Add(tabular.Text(term))
	}
	return table
}

// MIMEBundle shows the number of terms and their credit in a notebook.
func (t *Terms) MIMEBundle() (map[string][]byte, error) { return t.from.show("Terms", t.Table()) }
