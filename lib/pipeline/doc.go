// Package pipeline holds the high-level functions of both papers. A notebook, a
// spec and a command all call these, and so give the same numbers.
//
// To rank the terms of a text, start with [LoadCorpus]:
//
//	text, err := pipeline.LoadCorpus(ctx, "sample")
//	candidates, err := pipeline.ExtractCandidates(ctx, text, pipeline.ExtractOptions{})
//	pipeline.RankTerms(ctx, candidates, pipeline.RankOptions{Measure: "contrast"})
//
// To link mentions to an ontology's concepts, start with [LoadTask]:
//
//	task, err := pipeline.LoadTask(ctx, "sample")
//	model, err := pipeline.TrainNormalizer(ctx, task.Ontology, task.Train, nil, pipeline.NormalizerOptions{Method: "rerank"})
//	pipeline.Normalize(ctx, model, task.Dev, pipeline.NormalizeOptions{})
//
// To try a method of your own, start with [DefineMeasure] or [DefineNormalizer].
//
// Each function takes a context, its inputs, and options whose zero value means
// the paper's settings. Each result shows itself in a notebook, and has a Table
// of its records. Costly results are kept in the store under the hash of the
// code, options and inputs that made them, so a second call returns at once.
package pipeline
