package pipeline

import (
	"github.com/termhood/termhood/internal/usercode"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/ontology"
)

type (
	// An Example is what your own normalizer learns from: a label, a synonym or a training
	// mention. It has the fields Text, Concept (an id) and IsMention.
	Example = link.Example
	// A Linker gives a phrase a score for each concept that it may mean, by the concept's
	// id. The highest wins, and an empty map says that nothing is known of the phrase.
	Linker = link.Linker
)

// DefineNormalizer makes a function a method of normalization, under a name that then works
// wherever "contes" does. The function learns from the examples, which are the labels and
// synonyms and then the training mentions, and returns the function that links a phrase.
// See [DefineMeasure] for what defining again does, and for what is stored.
func DefineNormalizer(name string, train func(o *ontology.Ontology, examples []Example) Linker) error {
	if train == nil {
		return errNoFunction(name)
	}
	return usercode.Defined(link.Define(name, train))
}

// DefineEncoder makes a function a way to give a term its vector, in place of CONTES's mean
// of word vectors. Name it as the Encoder of [NormalizerOptions]; no word vectors are then
// needed. All its vectors must have one length, and nil says that nothing is known of a term.
func DefineEncoder(name string, encode func(term string) []float64) error {
	if encode == nil {
		return errNoFunction(name)
	}
	return usercode.Defined(link.DefineEncoder(name, encode))
}
