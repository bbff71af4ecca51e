package records

// Tagger is the size of a part-of-speech tagger.
type Tagger struct {
	Lang           string
	Tags, Features int
}

// Candidate is a candidate term with its counts.
type Candidate struct {
	Term                                string
	Frequency, Alone, Documents, Length int
	Role                                string
	Parents                             int
}

// Split counts a corpus whose candidates are labelled and divided.
type Split struct {
	Documents, Words                 int
	Gold, Candidates, GoldCandidates int
	Train, Test                      int
}

// Measure describes a way to score candidates.
type Measure struct {
	Measure, Label string
	Trained        bool // it must be fitted to gold terms
	Formula        string
}

// Ranker is a measure with what it was fitted to. It has only the columns that apply to it.
type Ranker struct {
	Measure, Label           string
	AlphaR, AlphaH, AlphaM   *float64
	BetaH, BetaM             *float64
	CH                       *float64 `column:"c_h"`
	CM                       *float64 `column:"c_m"`
	Fitness                  *float64
	CutoffShare, CutoffScore *float64
}

// Generation is one generation of the genetic algorithm, with its best and its mean fitness.
type Generation struct {
	Generation int
	Best, Mean float64
}

// RankedTerm is one line of a ranking.
type RankedTerm struct {
	Rank              int
	Term              string
	Score             float64
	Frequency, Length int
	Role              string
	Selected          bool // it passes the ranker's cut-off
	Variants          string
}

// RankingScores rates a ranking on one part of a split.
type RankingScores struct {
	Part                   string
	Rprec, AP, Coverage    float64
	F1, Precision, Recall  float64
	RprecAll, APAll        float64
	Ranked, Selected, Gold int
}

// RankingIntervals holds two scores of a ranking with their 95% intervals.
type RankingIntervals struct {
	AP, APLow, APHigh float64
	F1, F1Low, F1High float64
}

// CurvePoint holds a measure's scores on the terms that it ranks highest.
type CurvePoint struct {
	Measure, Label                            string
	Ranked                                    int
	Precision, Recall, Fmeasure, Avgprecision float64
}

// Fitted is the value that training found for one parameter of a user's measure.
type Fitted struct {
	Parameter string
	Fitted    float64
}

// GlossaryEntry is one row of a glossary's sheet.
type GlossaryEntry struct {
	Term, Status, Note                    string
	Rank                                  *int
	Score                                 *float64
	Frequency, Documents                  int
	Variants, Acronym, LongForm           string
	Broader, Narrower, Related            string
	Concept, ConceptLabel                 string
	SuggestedParent, SuggestedParentLabel string
	Sentence1                             string `column:"sentence_1"`
	Source1                               string `column:"source_1"`
	Sentence2                             string `column:"sentence_2"`
	Source2                               string `column:"source_2"`
	Sentence3                             string `column:"sentence_3"`
	Source3                               string `column:"source_3"`
}
