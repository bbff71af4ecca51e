package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/textfile"
)

// This file reads rankings that were saved as tables or lists.

// A rankedLine is a row of a ranking's file.
type rankedLine struct {
	// merit orders the lines, the highest first. It is the row's score, unless the file has ranks or only an order.
	merit     float64
	spellings []string
	selected  bool
}

// ScoreRankingFile scores a saved ranking: a list of terms, the best first, or
// a table with a term column. The columns rank, selected and variants count if
// they are there, and without ranks the column score does.
func ScoreRankingFile(ctx context.Context, path string, gold *Terms, opts FileOptions) (*RankingScores, error) {
	if err := needs(gold); err != nil {
		return nil, err
	}
	lines, err := readRanking(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	var ranked [][]string
	selected := 0
	for i, line := range lines {
		if ranked = append(ranked, line.spellings); line.selected {
			selected = i + 1
		}
	}
	return scoreRanked(ctx, ranked, selected, gold)
}

// LoadRanking reads another system's finished ranking, in the forms that [ScoreRankingFile]
// takes, as a ranker. That orders termhood's candidates as the file does, so it can be scored
// on a split's test part and compared with other rankers. See [NewRanker].
func LoadRanking(ctx context.Context, path string, opts FileOptions) (*Ranker, error) {
	lines, err := readRanking(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	scores, cutoff := map[string]float64{}, math.MaxFloat64
	for _, line := range slices.Backward(lines) {
		for _, spelling := range line.spellings {
			scores[spelling] = line.merit
		}
		if line.selected {
			cutoff = min(cutoff, line.merit)
		}
	}
	ranker, err := NewRanker(filepath.Base(path), scores)
	if err != nil {
		return nil, err
	}
	ranker.model.Cutoff.Score = cutoff
	ranker.id = recipe("LoadRanking", cutoff, ranker.id)
	return ranker, nil
}

// readRanking returns a ranking's distinct terms, the best first.
func readRanking(ctx context.Context, path string, opts FileOptions) ([]rankedLine, error) {
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	lines, err := readRankedTable(ctx, path, opts)
	if errors.Is(err, textfile.ErrNoColumn) {
		lines, err = readRankedList(ctx, path, opts)
	}
	if err != nil {
		return nil, err
	}

	slices.SortStableFunc(lines, func(a, b rankedLine) int { return cmp.Compare(b.merit, a.merit) })
	var repeated []string
	seen := map[string]bool{}
	lines = slices.DeleteFunc(lines, func(line rankedLine) bool {
		term := strings.ToLower(line.spellings[0])
		if seen[term] {
			repeated = append(repeated, term)
			return true
		}
		seen[term] = true
		return false
	})
	if repeated != nil {
		progress.Warn(ctx, fmt.Sprintf("%s: %d rows repeat an earlier term, and are not counted: %s", path, len(repeated), fault.Examples(repeated)))
	}
	return lines, nil
}

func readRankedList(ctx context.Context, path string, opts FileOptions) (lines []rankedLine, err error) {
	list, err := LoadTermsWith(ctx, ReadOptions{FileOptions: opts}, path)
	if err != nil {
		return nil, err
	}
	for i, term := range list.list {
		lines = append(lines, rankedLine{-float64(i), []string{term}, true})
	}
	return lines, nil
}

func readRankedTable(ctx context.Context, path string, opts FileOptions) (lines []rankedLine, err error) {
	const byRank, byScore, byOrder = "a rank", "a score and no rank", "neither a rank nor a score"
	var first string // how the first row is ordered
	columns := []textfile.Column{opts.Term(), {Name: "rank"}, {Name: "selected"}, {Name: "variants"}, {Name: "score", Others: []string{"termhood", "weight"}}}
	err = textfile.ReadTable(ctx, path, opts, columns, func(file string, row textfile.Row) (err error) {
		// Data frames write whole numbers as 1.0.
		term, place, selected, variants := row.Cells[0], strings.TrimSuffix(row.Cells[1], ".0"), strings.TrimSuffix(row.Cells[2], ".0"), row.Cells[3]
		if term == "" || textfile.IsTotal(term) && place == "" && first == byRank {
			return nil
		}
		line, ordered := rankedLine{merit: -float64(len(lines)), spellings: []string{term}}, byOrder
		if line.selected, err = strconv.ParseBool(cmp.Or(selected, "1")); err != nil {
			return fault.At(file, row.Line, "selected must be 1 or 0, not %q", selected)
		}
		if variants != "" {
			line.spellings = append(line.spellings, strings.Split(variants, variantSeparator)...)
		}

		switch score := row.Cells[4]; {
		case place != "":
			n, err := strconv.Atoi(place)
			if line.merit, ordered = -float64(n), byRank; err != nil {
				return fault.At(file, row.Line, "the rank must be a whole number in plain digits, not %q", place)
			}
		case score != "":
			if line.merit, err = textfile.ParseNumber(score); err != nil {
				return fault.At(file, row.Line, "the score of %q: %v", term, err)
			}
			ordered = byScore
		}
		if first = cmp.Or(first, ordered); ordered != first {
			return fault.At(file, row.Line, "%q has %s, but the first row has %s", term, ordered, first)
		}
		lines = append(lines, line)
		return nil
	})
	return lines, err
}
