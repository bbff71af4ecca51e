// Package cvalue holds the equations of the talk "Term Ranking Adaptation to
// the Domain: Genetic Algorithm-Based Optimisation of the C-Value" (Hamon,
// Engström and Silvestrov 2014). Each is one function, whose comment names its slide.
//
//	Slide                                  Functions
//	Metrics for ranking extracted terms    CValue
//	Parametrised C-Value: C-Value*         LengthWeight, Norm, Star
//	Experiments                            M1
//	Parameter optimisation                 Fitness, FitnessRanks
//	Evaluation                             Precision, Recall, FMeasure, AveragePrecision, RPrecision
//
// In the talk's notation, t is a candidate term, |t| its length in words, f(t)
// its frequency, and T_t the set of the terms t′ that include it. We call those
// its parents: the terms of which t is directly the head or the modifier.
//
// The functions take plain numbers, and give the same bits on every processor.
// To rank a corpus with them, call [github.com/termhood/termhood/lib/pipeline.RankTerms].
package cvalue
