package records

// Corpus is the size of a text.
type Corpus struct{ Documents, Words int }

// Vocabulary counts the distinct words that have one frequency.
type Vocabulary struct {
	Frequency string // more_than_twice, twice, once or all
	Words     int
	Percent   float64
}

// Ontology is the size of an ontology.
type Ontology struct {
	Concepts, Synonyms, Links       int
	SeveralParents, Roots, Obsolete int
	Root                            *string // the id of the concept under which to predict
}

// Mentions counts mentions, and their gold concepts unless those are hidden.
type Mentions struct {
	Documents, Words           int
	Mentions, DistinctMentions int
	Concepts, DistinctConcepts *int
}

// Terms counts the distinct terms of a list, with their letter case and without.
type Terms struct{ Terms, LowerCase int }

// Vectors is the size of a set of word vectors.
type Vectors struct{ Words, Dimensions int }

// File is a file that a step makes.
type File struct {
	File  string
	Bytes int
}
