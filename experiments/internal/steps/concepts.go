package steps

import (
	"context"

	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/pipeline"
)

var (
	_ = define[records.ConceptSpace]("concept_space", embedConcepts)
	_ = define[records.NearConcept]("nearest_concepts", nearestConcepts)
	_ = define[records.NearTerm]("nearest_terms", nearestTerms)
	_ = define[records.Fidelity]("fidelity", measureFidelity)
	_ = define[records.Link]("taxonomy", placeConcept)
	_ = define[records.Reduction]("reduction_curve", sweepReduction)
)

type conceptSpaceArgs struct {
	// Ontology holds the concepts.
	Ontology *pipeline.Ontology `key:"ontology"`
	pipeline.SpaceOptions
}

// embedConcepts gives each concept a vector of itself and its ancestors, and may
// reduce those. In its record, tied is 1 if the reduction cuts through equal eigenvalues.
func embedConcepts(ctx context.Context, a conceptSpaceArgs) (*pipeline.ConceptSpace, error) {
	return pipeline.EmbedConcepts(ctx, a.Ontology, a.SpaceOptions)
}

func (conceptSpaceArgs) cost() Cost { return Cost{Seconds: 1, Megabytes: 250} }

type withConceptSpace struct {
	// Space is the result of the step concept_space.
	Space *pipeline.ConceptSpace `key:"space"`
}

type nearestConceptsArgs struct {
	withConceptSpace
	// Concept is the id or label of the concept to start from.
	Concept string `key:"concept" required:"true"`
	pipeline.NearestOptions
}

// nearestConcepts lists a concept, with rank 0, and those whose vectors are nearest to its own.
func nearestConcepts(_ context.Context, a nearestConceptsArgs) (*listing, error) {
	return listed(pipeline.NearestConcepts(a.Space, a.Concept, a.NearestOptions))
}

// measureFidelity says how well a space's cosines keep the ontology's Wang similarities:
// their rank correlation, the share of the ten nearest neighbours that are right,
// and the share of concepts whose vector has a direction of its own.
func measureFidelity(ctx context.Context, a withConceptSpace) (*listing, error) {
	return listed(pipeline.MeasureFidelity(ctx, a.Space))
}

type nearestTermsArgs struct {
	// Vectors are the word vectors.
	Vectors *pipeline.Vectors `key:"vectors"`
	// Mentions are the terms to search among.
	Mentions *pipeline.Mentions `key:"mentions"`
	// Term is the phrase to start from.
	Term string `key:"term" required:"true"`
	pipeline.NearestOptions
}

// nearestTerms lists the mentions whose term vectors are nearest to a term's.
func nearestTerms(ctx context.Context, a nearestTermsArgs) (*listing, error) {
	return listed(pipeline.NearestTerms(ctx, a.Vectors, a.Mentions, a.Term, a.NearestOptions))
}

type taxonomyArgs struct {
	// Ontology holds the concepts.
	Ontology *pipeline.Ontology `key:"ontology"`
	// Concept is the id or label of the concept to place.
	Concept string `key:"concept" required:"true"`
	pipeline.PlaceOptions
}

// placeConcept has a record for each is_a link around a concept: among its
// ancestors, its children, and its siblings with theirs.
func placeConcept(_ context.Context, a taxonomyArgs) (*pipeline.Taxonomy, error) {
	return pipeline.PlaceConcept(a.Ontology, a.Concept, a.PlaceOptions)
}

type reductionCurveArgs struct {
	// Ontology holds the concepts to predict.
	Ontology *pipeline.Ontology `key:"ontology"`
	// Train holds the mentions to learn from.
	Train *pipeline.Mentions `key:"train"`
	// Gold holds the mentions to score.
	Gold *pipeline.Mentions `key:"gold"`
	// Vectors are the word vectors.
	Vectors *pipeline.Vectors `key:"vectors"`
	pipeline.ReductionOptions
}

// sweepReduction scores CONTES with the concept space reduced to each of some
// dimensions. In its records, tied is 1 where dim cuts through equal eigenvalues.
func sweepReduction(ctx context.Context, a reductionCurveArgs) (*pipeline.ReductionCurve, error) {
	return pipeline.SweepReduction(ctx, &pipeline.Task{Ontology: a.Ontology, Train: a.Train, Dev: a.Gold}, a.Vectors, a.ReductionOptions)
}

func (reductionCurveArgs) cost() Cost { return Cost{Seconds: 15, Megabytes: 600} }
