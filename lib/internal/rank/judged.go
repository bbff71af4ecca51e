package rank

import (
	"context"
	"strconv"
	"strings"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/learn/boost"
	"github.com/termhood/termhood/lib/internal/numeric/exact"
)

// A Verdict is what a terminologist has written in a term's row of a glossary.
type Verdict struct {
	Term   string   `json:"term"`
	Status Status   `json:"status,omitempty"` // empty if the term is not judged
	Note   string   `json:"note,omitempty"`
	Others []Remark `json:"others,omitempty"`
}

// A Status says whether a terminologist takes a candidate for a term.
type Status string

// The statuses of a judged term.
const (
	Kept     Status = "kept"
	Rejected Status = "rejected"
)

// A Remark is a cell in a column of the terminologist's own.
type Remark struct {
	Header string `json:"header"`
	Text   string `json:"text"`
}

var _ = measures.Define("judged", definition{
	label:     "Judged",
	formula:   "the measure contrast, raised or lowered by how the judged terms with the same words and the same shape fared",
	needsGold: true,
	prepare:   fitJudged,
	complete:  func(m *Model) bool { return m.Cues != nil },
	score:     scoreJudged,
})

// The settings of the measure. They were chosen on ACTER's English corruption, dressage and wind energy corpora.
const (
	cuePenalty = 0.3 // the L2 penalty on each weight
	cueTrust   = 0.5 // the power to which the odds are raised
)

// fitJudged fits a logistic regression over the cues of the training candidates. It has
// no intercept, so that a word counts in a term's favour even if nearly every judged row was kept.
func fitJudged(ctx context.Context, m *Model, t Training) error {
	type example struct {
		cues []string
		kept float64
	}
	var examples []example
	uses := map[string]float64{}
	for _, s := range t.Splits {
		for i, part := range s.parts {
			if part == TrainPart {
				e := example{cuesOf(s.set, i), float64(min(1, len(s.matches[i])))}
				for _, cue := range e.cues {
					uses[cue]++
				}
				examples = append(examples, e)
			}
		}
	}

	// Each weight takes a step that is safe for the curvature of the loss along it.
	const passes = 200
	m.Cues = map[string]float64{}
	for range passes {
		slopes := map[string]float64{}
		for _, e := range examples {
			residual := boost.Sigmoid(m.logOdds(e.cues)) - e.kept
			for _, cue := range e.cues {
				slopes[cue] += residual
			}
		}
		for cue, slope := range slopes {
			m.Cues[cue] -= (slope + float64(cuePenalty*m.Cues[cue])) / (uses[cue] + cuePenalty)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (m *Model) logOdds(cues []string) (sum float64) {
	for _, cue := range cues {
		sum += m.Cues[cue]
	}
	return sum
}

// cuesOf names a candidate's words, its head word, and its shape.
func cuesOf(set *extract.Set, candidate int) []string {
	text, tokens := set.Text, set.Tokens(candidate)
	var cues []string
	head, linked, capitalised := "", false, true
	for i, token := range tokens {
		form := text.Forms[token.Form]
		if class := extract.ClassOf(text.Tags[token.Tag]); i > 0 && (class == extract.Preposition || class == extract.Determiner) {
			linked = true
			continue
		}
		if i == 0 || text.Language == "en" && !linked {
			head = text.Singular(form)
		}
		cues, capitalised = append(cues, "word "+text.Singular(form)), capitalised && form != strings.ToLower(form)
	}
	shape := "shape " + strconv.Itoa(min(len(cues), 3)) + " " + strconv.FormatBool(linked) + " " + strconv.FormatBool(capitalised)
	return append(cues, "head "+head, shape)
}

func scoreJudged(_ context.Context, m *Model, set *extract.Set) ([]float64, error) {
	rejected := map[string]bool{}
	for _, v := range m.Verdicts {
		rejected[set.Stem(v.Term)] = v.Status == Rejected
	}
	scores := contrasts(set)
	return each(set, func(i int, c *extract.Candidate) float64 {
		if scores[i] == 0 || rejected[set.Stem(c.Term)] {
			return 0
		}
		return scores[i] * exact.Exp(cueTrust*m.logOdds(cuesOf(set, i)))
	}), nil
}

// KeepJudged leaves the candidates that have no verdict out of both parts, and labels the others by theirs.
func (s *Split) KeepJudged(verdicts []Verdict, gold *Gold) {
	byStem := map[string]Verdict{}
	for _, v := range verdicts {
		byStem[s.set.Stem(v.Term)] = v
	}
	s.verdicts = verdicts
	for i, c := range s.set.Candidates {
		switch v := byStem[s.set.Stem(c.Term)]; v.Status {
		case Kept:
			s.matches[i] = gold.appendMatches(nil, v.Term)
		case Rejected:
			s.matches[i] = nil
		default:
			s.parts[i] = unused
		}
	}
}
