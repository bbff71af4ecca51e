package pipeline

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/internal/rank"
	"github.com/termhood/termhood/lib/tabular"
)

// SplitOptions divide candidates. The zero value is the talk's 60/40 split.
type SplitOptions = rank.SplitOptions

// A Split is candidates, each known to be a gold term or not, divided into a
// training and a test part.
type Split struct {
	id         store.Recipe
	candidates *Candidates
	gold       int
	split      *rank.Split
	// truth identifies the gold list and how it is divided, whatever the candidates.
	truth store.Recipe
}

// SplitCandidates labels candidates by a list of gold terms, and divides them at random.
// If the list is a glossary's sheet, only the candidates that it keeps or rejects take part.
func SplitCandidates(ctx context.Context, candidates *Candidates, gold *Terms, opts SplitOptions) (*Split, error) {
	if err := needs(candidates, gold); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	list := rank.NewGold(gold.list)
	split, err := rank.NewSplit(candidates.set, list, opts)
	if err != nil {
		return nil, err
	}
	if gold.judged {
		if !slices.ContainsFunc(gold.verdicts, func(v rank.Verdict) bool { return v.Status != "" }) {
			return nil, fault.Inputf("no row of the glossary is judged: write kept or rejected in its column status")
		}
		split.KeepJudged(gold.verdicts, list)
	}
	s := &Split{id: recipe("SplitCandidates", opts, candidates.id, gold.id), candidates: candidates, gold: list.Len(), split: split, truth: gold.id}
	if s.heldOutPart() == rank.TestPart {
		opts.Keep = 1 // It thins only the training part.
		s.truth = recipe("SplitCandidates", opts, gold.id)
	}
	return s, ctx.Err()
}

// heldOutPart is the part on which rankers are judged: the test part, or all if there is none.
func (s *Split) heldOutPart() rank.Part {
	if n, _ := s.split.Count(rank.TestPart); n == 0 {
		return rank.AllParts
	}
	return rank.TestPart
}

// Table has one record. Its columns count the documents; the words, which are
// the tokens with a letter or digit; the gold terms; the candidates; the
// gold_candidates among them; and those in the train and test parts.
func (s *Split) Table() *tabular.Table {
	text, words := s.candidates.set.Text, 0
	for _, token := range text.Tokens {
		if strings.ContainsFunc(text.Forms[token.Form], func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			words++
		}
	}
	all, gold := s.split.Count(rank.AllParts)
	train, _ := s.split.Count(rank.TrainPart)
	test, _ := s.split.Count(rank.TestPart)
	return tabular.FromRecords(records.Split{
		Documents: len(text.Documents), Words: words, Gold: s.gold, Candidates: all, GoldCandidates: gold, Train: train, Test: test,
	})
}

// MIMEBundle shows the counts in a notebook.
func (s *Split) MIMEBundle() (map[string][]byte, error) { return s.Table().MIMEBundle() }
