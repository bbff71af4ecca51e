package pipeline

import (
	"context"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/load"
	"github.com/termhood/termhood/lib/tabular"
)

// A Corpus is text to be read. It holds only its size and where the text is.
type Corpus struct {
	id       store.Recipe
	from     origin
	opts     FileOptions
	typed    []string // the texts themselves, if they came from no source
	language string   // if the sources are datasets in one language, else ""
	size     corpusSize
}

type corpusSize struct{ Documents, Words, Bytes int }

// LoadCorpus checks and measures the text of datasets, files, folders or
// archives. The source "-" is standard input.
func LoadCorpus(ctx context.Context, sources ...string) (*Corpus, error) {
	return LoadCorpusWith(ctx, ReadOptions{}, sources...)
}

// LoadCorpusWith is [LoadCorpus] for files in another encoding or with other headers.
func LoadCorpusWith(ctx context.Context, opts ReadOptions, sources ...string) (*Corpus, error) {
	opts, from, err := startReading(ctx, opts, sources...)
	if err != nil {
		return nil, err
	}
	c := &Corpus{id: recipe("LoadCorpusWith", opts.FileOptions, from.content), from: from, opts: opts.FileOptions, language: commonLanguage(sources)}
	measure := func() (corpusSize, error) {
		return measureCorpus(ctx, from.String(), load.Documents(ctx, c.opts, sources...))
	}
	// Users' files are read each time, so that their warnings are seen each time.
	if from.builtin() {
		c.size, err = stored(ctx, c.id, measure)
	} else {
		c.size, err = measure()
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

// NewCorpus makes a corpus with a document for each text, named text-1, text-2 and so on.
func NewCorpus(texts ...string) *Corpus {
	c := &Corpus{id: recipe("NewCorpus", texts), typed: append([]string{}, texts...)}
	for _, text := range texts {
		c.size.add(corpus.Document{Text: text})
	}
	return c
}

func commonLanguage(sources []string) string {
	first, _ := load.Lookup(sources[0])
	for _, source := range sources {
		if info, _ := load.Lookup(source); info.Language != first.Language {
			return ""
		}
	}
	return first.Language
}

func measureCorpus(ctx context.Context, name string, documents iter.Seq2[corpus.Document, error]) (corpusSize, error) {
	bar := progress.Start(ctx, "reading "+name, 0)
	defer bar.Done()
	var size corpusSize
	for d, err := range documents {
		if err != nil {
			return size, err
		}
		size.add(d)
	}
	return size, nil
}

// add counts as a word whatever stands between white space and holds a letter or a digit.
func (s *corpusSize) add(d corpus.Document) {
	if s.Bytes += len(d.Text); d.Offset == 0 {
		s.Documents++
	}
	counted := false // This says whether the present piece has been counted as a word.
	for _, r := range d.Text {
		switch {
		case counted && '!' <= r && r <= '~':
		case r == ' ' || unicode.IsSpace(r):
			counted = false
		case !counted && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			counted = true
			s.Words++
		}
	}
}

// Documents reads the corpus again, a document at a time.
func (c *Corpus) Documents(ctx context.Context) iter.Seq2[corpus.Document, error] {
	return c.documents(ctx)
}

// documents fails if a file has changed, since what is computed from it would
// be stored under the old content's id.
func (c *Corpus) documents(ctx context.Context) iter.Seq2[corpus.Document, error] {
	return func(yield func(corpus.Document, error) bool) {
		if c.typed != nil {
			for i, text := range c.typed {
				if !yield(corpus.Document{ID: "text-" + strconv.Itoa(i+1), Text: text}, ctx.Err()) {
					return
				}
			}
			return
		}
		now, err := newOrigin(ctx, c.from.sources...)
		if err == nil && now.content != c.from.content {
			err = fault.Inputf("%s has changed since it was loaded; load it again", c.from)
		}
		if err != nil {
			yield(corpus.Document{}, err)
			return
		}
		load.Documents(withoutWarnings(ctx), c.opts, c.from.sources...)(yield)
	}
}

// withoutWarnings shows progress but no warnings, for work on input that has already given its own.
func withoutWarnings(ctx context.Context) context.Context {
	return progress.WithWarnings(ctx, func(string) {})
}

// Table has one row: the numbers of documents and of words.
func (c *Corpus) Table() *tabular.Table {
	return tabular.FromRecords(records.Corpus{Documents: c.size.Documents, Words: c.size.Words})
}

// MIMEBundle shows the corpus's size and credits in a notebook.
func (c *Corpus) MIMEBundle() (map[string][]byte, error) { return c.from.show("Text", c.Table()) }

// A Vocabulary says how many of a corpus's distinct words are rare.
type Vocabulary struct {
	from   origin
	counts [3]int // of the words that occur once, twice and more often
}

// CountVocabulary counts the distinct words of a corpus by how often they
// occur, as Table 2 of the CONTES paper does. Words are those of [corpus.Words].
func CountVocabulary(ctx context.Context, text *Corpus) (*Vocabulary, error) {
	if err := needs(text); err != nil {
		return nil, err
	}
	counts, err := stored(ctx, recipe("CountVocabulary", struct{}{}, text.id), func() (counts [3]int, _ error) {
		bar := progress.Start(ctx, "counting words", int64(text.size.Bytes))
		defer bar.Done()
		seen := map[string]int{}
		for d, err := range text.documents(ctx) {
			if err != nil {
				return counts, err
			}
			for _, word := range corpus.Words(d.Text) {
				if n := seen[word]; n < len(counts) {
					seen[strings.Clone(word)] = n + 1
				}
			}
			bar.Add(int64(len(d.Text)))
		}
		for _, n := range seen {
			counts[n-1]++
		}
		return counts, nil
	})
	if err != nil {
		return nil, err
	}
	return &Vocabulary{text.from, counts}, nil
}

// Table has the columns frequency (more_than_twice, twice, once, all), words and percent.
func (v *Vocabulary) Table() *tabular.Table {
	var rows []records.Vocabulary
	all := v.counts[0] + v.counts[1] + v.counts[2]
	for i, n := range []int{v.counts[2], v.counts[1], v.counts[0], all} {
		name := []string{"more_than_twice", "twice", "once", "all"}[i]
		rows = append(rows, records.Vocabulary{Frequency: name, Words: n, Percent: float64(100*n) / float64(max(all, 1))})
	}
	return tabular.FromRecords(rows...)
}

// MIMEBundle shows the counts in a notebook.
func (v *Vocabulary) MIMEBundle() (map[string][]byte, error) {
	return v.from.show("Distinct words", v.Table())
}
