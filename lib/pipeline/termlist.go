package pipeline

import (
	"context"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/internal/load"
	"github.com/termhood/termhood/lib/tabular"
)

// Terms are a list of distinct terms, such as a corpus's gold terms.
type Terms struct {
	id   store.Recipe
	from origin
	list []string // in the order read, with their letter case
}

// LoadTerms reads the terms of datasets, of lists with one term a line, of
// tables with a term column, or of annotated corpora.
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
			terms, err := load.Terms(ctx, opts.FileOptions, source)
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
