// Package word2vec trains word vectors by CBOW and skip-gram with negative
// sampling (Mikolov et al. 2013), and reads and writes their files.
//
// One goroutine does all the arithmetic of a training, so the same corpus and options give the
// same bits on every processor. To use more cores, run trainings side by side:
// they can share a [Corpus].
//
// The objective, the initial vectors, the subsampling, the shrinking window and
// the falling learning rate are gensim's. Skip-gram differs in two ways. It draws
// a word's noise words once for its whole window, not once for each pair, and it
// measures its errors on up to four words of the window before it corrects them.
package word2vec

// An Arch is an architecture of word2vec.
type Arch string

// The two architectures.
const (
	// CBOW predicts a word from the mean of its context's vectors.
	CBOW Arch = "cbow"
	// SkipGram predicts a word from each word of its context in turn.
	SkipGram Arch = "skipgram"
)

// Options are the settings of a training. The zero value is the CONTES paper's.
type Options struct {
	// The architecture.
	Arch Arch `key:"arch" default:"cbow" choices:"cbow,skipgram"`
	// The number of dimensions.
	Dim int `key:"dim" default:"200" min:"1" max:"4096"`
	// The most words of context on each side, within the sentence.
	//
	// The default stands for the whole sentence, as in the CONTES paper.
	Window int `key:"window" default:"50" min:"1" max:"1000"`
	// The number of passes over the corpus.
	Epochs int `key:"epochs" default:"5" min:"1" max:"10000"`
	// The number of noise words for each word predicted.
	Negatives int `key:"negatives" default:"5" min:"1" max:"100"`
	// The first learning rate, which falls linearly to a 500th of itself.
	Rate float64 `key:"rate" default:"0.05" min:"0.000001" max:"1"`
	// The share of the corpus above which a word's occurrences are thinned out; 1 keeps them all.
	Sample float64 `key:"sample" default:"0.001" min:"0.000000001" max:"1"`
	// The fewest occurrences that give a word a vector.
	MinCount int `key:"min_count" default:"1" min:"1"`
	// The seed of the random numbers.
	Seed uint64 `key:"seed"`
}
