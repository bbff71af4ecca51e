// Package rank orders candidate terms by termhood, and evaluates the order
// against a list of gold terms.
//
// It follows the talk "Term Ranking Adaptation to the Domain: Genetic
// Algorithm-Based Optimisation of the C-Value" (Hamon, Engström and Silvestrov
// 2014), whose slides the comments cite by title. Beside the talk's measures
// stand the usual ones of other extractors, and a learned ranker.
//
// [Train] makes a [Model] for a [Measure], fitting it if the measure has
// anything to fit; [Model.Rank] applies it to any set of candidates; and
// [Split.Judge] gives the [Judgement] from which every score follows.
package rank
