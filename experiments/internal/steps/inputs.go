package steps

import (
	"context"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/pipeline"
)

var (
	_ = define[records.Corpus]("corpus", loadCorpus)
	_ = define[records.Vocabulary]("vocabulary", countVocabulary)
	_ = define[records.Ontology]("ontology", loadOntology)
	_ = define[records.Mentions]("mentions", loadMentions)
	_ = define[records.Terms]("terms", loadTerms)
)

type sourceArgs struct {
	// Source lists datasets, files, folders or archives.
	Source []string `key:"source" source:"true" required:"true"`
	pipeline.FileOptions
}

// loadCorpus reads text. Its record counts the documents and words.
func loadCorpus(ctx context.Context, a sourceArgs) (*pipeline.Corpus, error) {
	return pipeline.LoadCorpusWith(ctx, pipeline.ReadOptions{FileOptions: a.FileOptions}, a.Source...)
}

// loadTerms reads a list of terms, or the terms of an annotated corpus. Its
// record counts the distinct terms, with their letter case and without.
func loadTerms(ctx context.Context, a sourceArgs) (*pipeline.Terms, error) {
	return pipeline.LoadTermsWith(ctx, pipeline.ReadOptions{FileOptions: a.FileOptions}, a.Source...)
}

type vocabularyArgs struct {
	// Corpus is the text whose words are counted.
	Corpus *pipeline.Corpus `key:"corpus"`
}

// countVocabulary counts a corpus's distinct words, stop words aside, by their
// frequency: more_than_twice, twice, once and all.
func countVocabulary(ctx context.Context, a vocabularyArgs) (*pipeline.Vocabulary, error) {
	return pipeline.CountVocabulary(ctx, a.Corpus)
}

type mentionsArgs struct {
	sourceArgs
	// Type keeps only the mentions of this type, or of several separated by commas.
	// By default a dataset gives those of its task, and a file all that it has.
	Type string `key:"type"`
}

// loadMentions reads mentions, with any gold concepts. Its record counts them;
// concepts and distinct_concepts are empty where gold is hidden.
func loadMentions(ctx context.Context, a mentionsArgs) (*pipeline.Mentions, error) {
	return pipeline.LoadMentionsWith(ctx, pipeline.ReadOptions{FileOptions: a.FileOptions, Type: a.Type}, a.Source...)
}

type ontologyArgs struct {
	// Source lists datasets, ontology files or tables, which make one ontology.
	Source []string `key:"source" source:"true"`
	// Text is the ontology itself in place of a source: OBO, or a table under a header such as "id,label,parents".
	Text string `key:"text"`
	pipeline.ReadOptions
}

// loadOntology reads an ontology. Its record counts the concepts and links.
func loadOntology(ctx context.Context, a ontologyArgs) (*pipeline.Ontology, error) {
	switch {
	case (len(a.Source) == 0) == (a.Text == ""):
		return nil, fault.Inputf("an ontology needs either a source or a text")
	case a.Text != "":
		return pipeline.ParseOntology(ctx, a.Text, a.Root)
	}
	return pipeline.LoadOntologyWith(ctx, a.ReadOptions, a.Source...)
}
