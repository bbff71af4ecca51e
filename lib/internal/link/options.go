package link

import (
	"context"
	"slices"

	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/lib/ontology"
)

// Options choose a method and its settings. The zero value is the paper's CONTES.
type Options struct {
	// Method is the way to normalize: contes is the paper's method and rerank the best.
	Method Method `key:"method" default:"contes"`
	// For contes, learn from the ontology's labels and synonyms as well as from the mentions.
	Labels bool `key:"labels" with:"method=contes"`
	// For contes, what gives a term its vector: the mean of its words' vectors, or the vector of the whole term.
	Encoder Encoder `key:"encoder" default:"mean" with:"method=contes"`
	// For contes, a penalty on the projection's size, with term vectors scaled to length 1.
	Ridge float64 `key:"ridge" min:"0" with:"method=contes"`
	// For contes, the space that terms are projected into.
	SpaceOptions `with:"method=contes"`
	// For ridge and rerank, the parts to leave out, to measure what each is worth.
	Without []Part `key:"without" choices:"acronyms,heads,characters,ancestors,labels,context,several" with:"method=ridge,rerank"`
}

// SpaceOptions describe a concept space. The zero value is the paper's, unreduced.
type SpaceOptions struct {
	// The weight of an ancestor in a concept's vector is this to the power of its distance.
	Decay float64 `key:"decay" default:"1" min:"0.01" max:"1"`
	// How the concept vectors are reduced.
	Reduction Reduction `key:"reduction" default:"none" choices:"none,pca,mds"`
	// The dimensions that a reduction keeps.
	ConceptDim int `key:"concept_dim" default:"100" min:"1" max:"8000" with:"reduction=pca,mds"`
}

// Space builds the space. If it is reduced, d is its decomposition, or nil to compute that.
func (opts SpaceOptions) Space(ctx context.Context, o *ontology.Ontology, d *Decomposition) (*Space, error) {
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	if opts.Reduction == Unreduced {
		return NewSpace(o, opts.Decay), nil
	}
	if d == nil {
		if d, err = Decompose(ctx, o, opts.Decay, opts.Reduction); err != nil {
			return nil, err
		}
	}
	return d.Reduce(opts.ConceptDim), nil
}

// A Part is something that the methods ridge and rerank can do without.
type Part string

const (
	partAcronyms   Part = "acronyms"
	partHeads      Part = "heads"
	partCharacters Part = "characters"
	partAncestors  Part = "ancestors"
	partLabels     Part = "labels"
	partContext    Part = "context"
	partSeveral    Part = "several"
)

func (opts Options) has(part Part) bool { return !slices.Contains(opts.Without, part) }

// PredictOptions say how many concepts a mention gets. By default it gets those
// that the method chooses, and the root if nothing is known of it.
type PredictOptions struct {
	// Top is how many of the best concepts each mention gets, in place of the method's own choice.
	Top int `key:"top" min:"0" max:"1000"`
	// Give no concept, in place of the root, to a mention of which nothing is known.
	Abstain bool `key:"abstain"`
	// MinScore is the least score at which a concept is given.
	MinScore float64 `key:"min_score" min:"0" max:"1"`
}
