package cmd

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/termhood/termhood/lib/pipeline"
)

// reads names the kinds of input that a command takes.
type reads int

const (
	readsText reads = 1 << iota
	readsMentions
	readsOntology
	readsTerms
)

// bindReading gives cmd --encoding and --sheet, and the flags that say how to read each kind of its inputs.
func bindReading(cmd *cobra.Command, opts *pipeline.ReadOptions, inputs reads) {
	keys := []string{"encoding", "sheet"}
	for kind, more := range map[reads][]string{
		readsText:     {"text_column", "document_column"},
		readsMentions: {"mention_column", "concept_column", "document_column", "mention_id_column", "type_column", "type"},
		readsOntology: {"id_column", "label_column", "parents_column", "synonyms_column", "root"},
		readsTerms:    {"term_column"},
	} {
		if inputs&kind != 0 {
			keys = slices.Concat(keys, more)
		}
	}
	bindOptions(cmd, opts, keys...)
}
