// Package rank orders candidate terms by termhood, and evaluates the order
// against a list of gold terms.
//
// It applies the equations of package cvalue to a corpus's candidates, and fits
// their parameters. Beside them stand the usual measures of other extractors, and
// a learned ranker. Comments cite the slides of the C-Value* talk by their titles.
//
// [Train] makes a [Model] for a [Measure], fitting it if the measure has
// anything to fit; [Model.Rank] applies it to any set of candidates; and
// [Split.Judge] gives the [Judgement] from which every score follows.
package rank
