// Package link links mentions to the concepts of an ontology, by CONTES
// (Ferré, Zweigenbaum and Nédellec, 2017) and by methods that go beyond it.
//
// With the paper beside it, read in this order:
//
//	Equations 1, 2   [TermVector]     a term is the mean of its words
//	Equations 3, 4   [ConceptVector]  a concept is itself and its ancestors
//	Section 3.3      [Decompose]      PCA and MDS of the concept vectors
//	Equation 5       fitProjection    least squares from terms to concepts
//	Equation 6       projection.apply and then the nearest concept by cosine
//	Section 3.5      [Wang]           the similarity by which answers are scored
//
// [Train] makes a [Model] by any [Method], [Model.Predict] applies it, and
// [Evaluate] scores its predictions. Concepts are the numbers that
// [ontology.Ontology] gives them, and every tie goes to the lower number.
package link
