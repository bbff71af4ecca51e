// Package link links mentions to the concepts of an ontology, by CONTES
// (Ferré, Zweigenbaum and Nédellec, 2017) and by methods that go beyond it.
//
// The paper's equations are in package contes; contes.go here joins them into a method,
// and reduce.go has the PCA and MDS of its Section 3.3. The best method is built up in
// memory.go (the examples), kernel.go (their likeness to a mention), ridge.go (a regression
// on the nearest), and rerank.go (a learned choice among what that proposes).
//
// [Train] makes a [Model] by any [Method], [Model.Predict] applies it, and
// [Evaluate] scores its predictions. Concepts are the numbers that
// [ontology.Ontology] gives them, and every tie goes to the lower number.
package link
