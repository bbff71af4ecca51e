package records

// ConceptSpace is the size of a space of concept vectors.
type ConceptSpace struct {
	Concepts, Dimensions, MostAncestors int
	Tied                                bool // the reduction cuts through equal eigenvalues
}

// NearConcept is a concept whose vector is near another's.
type NearConcept struct {
	Rank             int
	Concept, Label   string
	Similarity, Wang float64
}

// NearTerm is a term whose vector is near another's.
type NearTerm struct {
	Rank       int
	Term       string
	Similarity float64
}

// Fidelity says how well a concept space keeps the ontology's similarities.
type Fidelity struct{ Correlation, Neighbours, Distinct float64 }

// Link is an is_a link near the concept in focus. A root has no parent.
type Link struct {
	Concept, Label string
	Parent         *string
	Focus          bool
}

// Dimension is the score of CONTES with word vectors of one architecture and size.
type Dimension struct {
	Arch                              string
	Dim                               int
	Wang, Low, High, Strict, Accuracy float64
}

// Reduction is the score of CONTES in a reduced concept space.
type Reduction struct {
	Reduction string
	Dim       int
	Wang      float64
	Low, High float64
	Tied      bool // Dim cuts through equal eigenvalues
}

// Normalizer says what a normalizer was trained on.
type Normalizer struct {
	Method             string
	Concepts, Mentions int
}

// Prediction is one concept of a mention. A mention with no concept has none of the last three.
type Prediction struct {
	Document, MentionID, Mention string
	Concept, Label               *string
	Score                        *float64
	// Matched is the concept's name that is nearest to the mention, and Scope that name's scope.
	Matched, Scope *string
}

// Annotation is a term that was found in a text, with its concept.
type Annotation struct {
	Document, MentionID, Mention string
	Concept, Label               string
	Score                        float64
	Start, End                   int
	Basis                        string
	Nested                       bool
	Confidence                   float64
	Matched, Scope               string
}

// SpanScores rate the spans that an annotator found: by their offsets alone, and with their concepts.
type SpanScores struct {
	SpanPrecision, SpanRecall, SpanF1       float64
	LinkedPrecision, LinkedRecall, LinkedF1 float64
	Mentions, Annotations                   int
}

// SpanMistake is a gold span that was missed, a spurious one, or a right one with a wrong concept.
type SpanMistake struct {
	Kind, Document           string
	Start, End               *int
	Mention, Gold, Predicted string
}

// Scores rates predictions.
type Scores struct {
	Wang, Low, High, Strict             float64
	Accuracy, AccuracyLow, AccuracyHigh float64
	Mentions, Unknown, Abstained        int
}

// ScoreDifference says by how much some scores are above others.
type ScoreDifference struct {
	Wang, Low, High                     float64
	Accuracy, AccuracyLow, AccuracyHigh float64
}

// Abstaining rates the share of the predictions that have the highest scores.
type Abstaining struct {
	Percent                             int
	MinScore, MeanScore, Wang, Accuracy float64
}

// Mistake is one distinct mistake, with the number of times that it was made.
type Mistake struct {
	Mention, Gold, Predicted, Kind string
	Wang                           float64
	Times                          int
}
