package records

// Comparison sets a system beside a base. The base's own row has only the first three.
type Comparison struct {
	System, Measure       string
	Score                 float64
	BaseScore             *float64
	Difference, Low, High *float64
	P                     *float64
	PHolm                 *float64 `column:"p_holm"`
	Significant           *bool
}

// MentionResult is what a system, and perhaps a base, made of one gold mention.
type MentionResult struct {
	Document, MentionID, Mention string
	Gold, Predicted              string
	Wang, Accuracy               float64
	BasePredicted                string
	BaseWang, BaseAccuracy       float64
	Disagree                     bool
}

// TermResult is where a system, and perhaps a base, ranked one term, if it did.
type TermResult struct {
	Term           string
	Gold           bool
	Rank, BaseRank *int
	Disagree       bool
}

// NormalizerChoice holds the cross-validated scores of one setting of a normalizer.
type NormalizerChoice struct {
	Setting                             string
	Wang, Low, High                     float64
	Accuracy, AccuracyLow, AccuracyHigh float64
	Chosen                              bool
}

// RankerChoice holds the cross-validated scores of one setting of a ranker.
type RankerChoice struct {
	Setting   string
	AP, Rprec float64
	Chosen    bool
}
