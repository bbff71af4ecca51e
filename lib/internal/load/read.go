package load

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/formats/ontologies"
	"github.com/termhood/termhood/lib/internal/formats/texts"
	"github.com/termhood/termhood/lib/ontology"
)

type documents = iter.Seq2[corpus.Document, error]

// Documents reads the text of the sources, as [texts.Documents] does. The
// options apply to paths only.
func Documents(ctx context.Context, opts textfile.Options, sources ...string) iter.Seq2[corpus.Document, error] {
	return join(sources, func(paths []string) documents { return texts.Documents(ctx, opts, paths...) }, func(s selection) documents {
		if s.tokenised {
			return withTokens(s.read(ctx, texts.Documents, "text", s.text))
		}
		return s.read(ctx, texts.Documents, "text", s.text)
	})
}

// Mentions reads the mentions of the sources, of every type, as [texts.Mentions] does.
func Mentions(ctx context.Context, opts textfile.Options, sources ...string) iter.Seq2[corpus.Document, error] {
	return join(sources, func(paths []string) documents { return texts.Mentions(ctx, opts, paths...) },
		func(s selection) documents { return s.read(ctx, texts.Mentions, "mentions", s.mentions) })
}

// Terms reads the terms of a source, as [texts.Terms] does.
func Terms(ctx context.Context, opts textfile.Options, source string) ([]string, error) {
	s, ok := resolve(source)
	switch {
	case !ok:
		return texts.Terms(ctx, opts, source)
	case s.Name == sampleName:
		return sampleTermList(s.part), nil
	}
	paths, err := s.paths(ctx, "terms", s.terms)
	if err != nil {
		return nil, err
	}
	return texts.Terms(quiet(ctx), textfile.Options{}, paths...)
}

// Ontology reads the sources as one ontology. The options apply to paths only.
func Ontology(ctx context.Context, opts textfile.Options, language string, sources ...string) (*ontology.Ontology, error) {
	draft := ontologies.Draft{Language: language}
	for _, source := range sources {
		if err := addOntology(ctx, &draft, opts, source); err != nil {
			return nil, err
		}
	}
	if !slices.ContainsFunc(sources, func(source string) bool { return !Builtin(source) }) {
		ctx = quiet(ctx)
	}
	return draft.Build(ctx)
}

func addOntology(ctx context.Context, draft *ontologies.Draft, opts textfile.Options, source string) error {
	s, ok := resolve(source)
	switch draft.Options = opts; {
	case !ok:
		return draft.Read(ctx, source)
	case s.Name == sampleName:
		return draft.Parse(ctx, "sample ontology", sampleOntology)
	}
	paths, err := s.paths(ctx, "ontology", s.ontology)
	if err != nil {
		return err
	}
	draft.Options = textfile.Options{}
	return draft.Read(quiet(ctx), paths[0])
}

// join reads each name by itself and each run of paths together, since the
// files of one standoff document may be named one by one.
func join(sources []string, fromPaths func([]string) documents, fromName func(selection) documents) documents {
	var streams []documents
	for len(sources) > 0 {
		n := slices.IndexFunc(sources, Builtin)
		if n < 0 {
			n = len(sources)
		}
		if s, ok := resolve(sources[0]); ok {
			streams, sources = append(streams, fromName(s)), sources[1:]
		} else {
			streams, sources = append(streams, fromPaths(sources[:n])), sources[n:]
		}
	}
	return texts.Join(streams...)
}

// quiet hides warnings about the pinned files, whose oddities are known and
// are nothing that a user could mend.
func quiet(ctx context.Context) context.Context { return progress.With(ctx, nil) }

func (s selection) read(ctx context.Context, reader func(context.Context, textfile.Options, ...string) documents, what string, patterns []string) documents {
	if s.Name == sampleName {
		return sampleDocuments(s.part)
	}
	return func(yield func(corpus.Document, error) bool) {
		paths, err := s.paths(ctx, what, patterns)
		if err != nil {
			yield(corpus.Document{}, err)
			return
		}
		for d, err := range reader(quiet(ctx), textfile.Options{}, paths...) {
			if isStray := s.stray != "" && strings.HasPrefix(d.ID, s.stray); !isStray && !yield(d, err) {
				return
			}
		}
	}
}

// paths fetches the files that match the patterns, with their licence, and says where they are.
func (s selection) paths(ctx context.Context, what string, patterns []string) ([]string, error) {
	files := matching(patterns...)
	if len(files) == 0 {
		return nil, fault.Inputf("the dataset %s has no %s", s.Name, what)
	}
	f, err := newFetcher()
	if err != nil {
		return nil, err
	}
	if err := f.fetch(ctx, s.Info, slices.Concat(files, matching(s.notices...))); err != nil {
		return nil, err
	}
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = filepath.Join(f.folder, file.path)
	}
	return paths, nil
}

// withTokens gives each document a sentence for each line, and a token for each word.
func withTokens(plain documents) documents {
	return func(yield func(corpus.Document, error) bool) {
		for d, err := range plain {
			at := 0
			for line := range strings.Lines(d.Text) {
				var sentence []corpus.Token
				for piece := range strings.SplitAfterSeq(line, " ") {
					word := strings.TrimRight(piece, " \r\n")
					if text := textfile.Clean(word); text != "" {
						sentence = append(sentence, corpus.Token{Text: text, Start: at, End: at + utf8.RuneCountInString(word)})
					}
					at += utf8.RuneCountInString(piece)
				}
				if sentence != nil {
					d.Sentences = append(d.Sentences, sentence)
				}
			}
			if !yield(d, err) {
				return
			}
		}
	}
}

// suggestName adds a dataset's name to the error for a missing file that is nearly one.
func suggestName(source string, err error) error {
	name, _, _ := strings.Cut(source, "/")
	advice := fault.Suggest(source, Names())
	if errors.Is(err, fs.ErrNotExist) && filepath.Ext(source) == "" && (strings.HasSuffix(advice, "?") || Builtin(name)) {
		return fault.Inputf("%w, and no dataset has that name; %s", err, advice)
	}
	return err
}
