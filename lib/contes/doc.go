// Package contes holds the equations of CONTES, from "Representation of complex
// terms in a vector space structured by an ontology for a normalization task"
// (Ferré, Zweigenbaum and Nédellec 2017). Each is one function that cites it.
//
//	Equations 1, 2   TermVector         a term is the mean of its words
//	Equations 3, 4   ConceptVector      a concept is itself and its ancestors
//	Equation 5       Fit                least squares from terms to concepts
//	Equation 6       Projection.Apply   a new term's place among the concepts
//	Section 3.4      Cosine             the nearest concept is the answer
//	Section 3.5      Wang               the similarity by which answers are scored
//
// Concepts are the numbers that an [ontology.Ontology] gives them. The functions give
// the same bits on every processor. To run the whole method on a corpus, call
// [github.com/termhood/termhood/lib/pipeline.TrainNormalizer].
package contes
