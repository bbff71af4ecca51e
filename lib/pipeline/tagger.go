package pipeline

import (
	"cmp"
	"context"
	"io"

	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/tabular"
)

// TaggerOptions set the training of a part-of-speech tagger.
type TaggerOptions struct {
	// Language is the language of the text; by default the dataset's own, or else English.
	Language string `key:"lang" choices:"en,fr"`
	// Passes is the number of times that each sentence is learned from.
	Passes int `key:"passes" default:"4" min:"1" max:"100"`
	// Seed shuffles the sentences.
	Seed uint64 `key:"seed"`
}

// A Tagger gives words their parts of speech, as the corpus that trained it does.
type Tagger struct {
	id    store.Recipe
	model *extract.Tagger
}

// TrainTagger learns from a corpus that carries tags, for [ExtractCandidatesWith].
func TrainTagger(ctx context.Context, text *Corpus, opts TaggerOptions) (*Tagger, error) {
	if err := needs(text); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	opts.Language = cmp.Or(opts.Language, text.language, "en")
	id := recipe("TrainTagger", opts, text.id)
	model, err := stored(ctx, id, func() (*extract.Tagger, error) {
		return extract.TrainTagger(ctx, text.documents(ctx), opts.Language, opts.Passes, opts.Seed)
	})
	if err != nil {
		return nil, err
	}
	return &Tagger{id, model}, nil
}

var taggerFormat = jsonFormat{"termhood tagger", 1}

// Save writes the tagger to a file that [LoadTagger] reads.
func (t *Tagger) Save(path string) error {
	return save(context.Background(), t.id, path, func(w io.Writer) error { return writeJSONModel(w, taggerFormat, t.model) })
}

// LoadTagger reads a saved tagger.
func LoadTagger(ctx context.Context, path string) (*Tagger, error) {
	model, digest, err := readJSONModel[extract.Tagger](ctx, path, taggerFormat)
	if err != nil {
		return nil, err
	}
	return &Tagger{recipe("LoadTagger", struct{}{}, digest), model}, nil
}

// Table has one record, with the columns lang, tags and features.
func (t *Tagger) Table() *tabular.Table {
	return tabular.FromRecords(records.Tagger{Lang: t.model.Language, Tags: len(t.model.Tags), Features: len(t.model.Weights)})
}

// MIMEBundle describes the tagger in a notebook.
func (t *Tagger) MIMEBundle() (map[string][]byte, error) { return t.Table().MIMEBundle() }
