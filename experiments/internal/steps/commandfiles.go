package steps

import (
	"context"
	"errors"
	"io"
	"reflect"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/registry"
	"github.com/termhood/termhood/lib/pipeline"
	"github.com/termhood/termhood/lib/tabular"
)

// This file writes the files that a command's program reads, and reads the one that it writes.

// A product is something that a command can give.
type product struct {
	result  reflect.Type
	columns []string
	needs   []string // the inputs without which it cannot be read
}

var products = registry.New[product]("value of gives")

var (
	_ = products.Define("ranker", product{reflect.TypeFor[*pipeline.Ranker](), tabular.FromRecords[records.Ranker]().Columns, nil})
	_ = products.Define("vectors", product{reflect.TypeFor[*pipeline.Vectors](), tabular.FromRecords[records.Vectors]().Columns, nil})
	_ = products.Define("table", product{reflect.TypeFor[*listing](), nil, nil})
	_ = products.Define("predictions", product{
		reflect.TypeFor[*pipeline.Predictions](), tabular.FromRecords[records.Prediction]().Columns, []string{"ontology", "mentions"},
	})
)

// writeInput writes a value to a file, whose path is stem with an ending. Only a
// command that makes a table is given gold labels that are not for training.
func (c command) writeInput(ctx context.Context, stem, name string, value Value) (path string, err error) {
	var table *tabular.Table
	switch v := value.(type) {
	case *pipeline.Ontology:
		return stem + ".obo", outfile.Write(stem+".obo", v.WriteOBO)
	case *pipeline.Vectors:
		return stem + ".vec", outfile.Write(stem+".vec", func(w io.Writer) error { return v.Write(ctx, w) })
	case *pipeline.Corpus:
		table, err = v.List(ctx)
	case *pipeline.Split:
		table = v.List()
	case *pipeline.Mentions:
		table = c.visible(name, v).List()
	case *pipeline.Candidates, *pipeline.Ranking, *pipeline.Predictions:
		table = v.Table()
	default:
		if table = v.Table(); c.Gives != "table" {
			err = fault.Inputf("the input %s may hold the gold that the %s will be scored on; to train, take a split, or mentions under the name train", name, c.Gives)
		} else if terms, ok := v.(*pipeline.Terms); ok {
			table = terms.List()
		}
	}
	if err != nil {
		return "", err
	}
	return stem + ".tsv", outfile.Write(stem+".tsv", table.WriteTSV)
}

// visible hides the concepts of all mentions but those under the name train,
// and among those, of any document that is to be predicted too.
func (c command) visible(name string, mentions *pipeline.Mentions) *pipeline.Mentions {
	scored, isScored := c.inputs["mentions"].(*pipeline.Mentions)
	switch {
	case c.Gives == "table", name == "train" && !isScored:
		return mentions
	case name == "train":
		return mentions.Blind(scored)
	}
	return mentions.Blind(nil)
}

// read reads the program's output. Messages call the file {out}, since its path is gone when they are read.
func (c command) read(ctx context.Context, out string) (Value, error) {
	rename := strings.NewReplacer(out, "{out} of "+c.id).Replace
	value, err := c.readAs(progress.WithWarnings(ctx, func(message string) { progress.Warn(ctx, rename(message)) }), out)
	if err != nil && ctx.Err() == nil {
		return nil, errors.New(rename(err.Error()))
	}
	return value, err
}

func (c command) readAs(ctx context.Context, out string) (Value, error) {
	switch c.Gives {
	case "ranker":
		return pipeline.LoadRanking(ctx, out, pipeline.FileOptions{})
	case "vectors":
		return pipeline.LoadVectors(ctx, out)
	case "table":
		return listed(tabular.Read(ctx, out))
	}
	ontology, isOntology := c.inputs["ontology"].(*pipeline.Ontology)
	mentions, areMentions := c.inputs["mentions"].(*pipeline.Mentions)
	if !isOntology || !areMentions {
		return nil, fault.Inputf("the inputs ontology and mentions must be an ontology and mentions")
	}
	predictions, err := pipeline.LoadPredictions(ctx, ontology, out, pipeline.FileOptions{})
	if err != nil {
		return nil, err
	}
	return predictions, predictions.Check(ctx, mentions)
}
