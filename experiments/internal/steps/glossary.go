package steps

import (
	"bytes"
	"context"

	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/pipeline"
)

var (
	_ = define[records.GlossaryEntry]("glossary", makeGlossary)
	_ = define[records.File]("glossary_file", saveGlossary)
)

type glossaryArgs struct {
	// Ranking holds the terms, the best first.
	Ranking *pipeline.Ranking `key:"ranking"`
	// Ontology, if given, gives each term its concept or a suggested parent.
	Ontology *pipeline.Ontology `key:"ontology" optional:"true"`
	pipeline.GlossaryOptions
}

// makeGlossary has a record for each of the best terms, with its forms, sentences and relatives.
func makeGlossary(ctx context.Context, a glossaryArgs) (*pipeline.Glossary, error) {
	return pipeline.MakeGlossary(ctx, a.Ranking, a.Ontology, a.GlossaryOptions)
}

type glossaryFileArgs struct {
	// Glossary is what is written.
	Glossary *pipeline.Glossary `key:"glossary"`
	// Format is the file's ending; ttl is SKOS.
	Format string `key:"format" default:"xlsx" choices:"xlsx,csv,tbx,ttl,html"`
}

// saveGlossary makes a glossary's file.
func saveGlossary(_ context.Context, a glossaryFileArgs) (*Files, error) {
	var data bytes.Buffer
	err := a.Glossary.Write(&data, a.Format)
	return &Files{[]File{{"glossary." + a.Format, data.Bytes()}}}, err
}
