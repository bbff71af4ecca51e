package results

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/termhood/termhood/experiments/internal/spec"
)

// A Verdict says how a value of ours stands to the published one. It is empty where there is none.
type Verdict string

// The verdicts.
const (
	Matches   Verdict = "matches"
	Close     Verdict = "close"
	Differs   Verdict = "differs"
	Unchecked Verdict = "unchecked"
	// Fixed is a match that shows nothing, because the cell could have no other value.
	Fixed Verdict = "fixed"
)

// Verdicts lists them in the order of a tally.
var Verdicts = []Verdict{Matches, Close, Differs, Unchecked, Fixed}

const (
	closeScore = 0.05 // the gap up to which a score, similarity or parameter is close
	closeCount = 0.10 // the same for a count, as a share of the published one
	leastCount = 10   // no score or parameter is as large, so a mean or percentage that is, is a count
	slack      = 1e-12
)

const notComputed = "This run does not compute it."

// compare applies the rules of docs/specs.md.
func compare(ours float64, published string, count bool) Verdict {
	theirs, _ := strconv.ParseFloat(published, 64) // the spec's check has seen that it is a number
	_, decimals, _ := strings.Cut(published, ".")
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(ours, 'f', len(decimals), 64), 64)
	tolerance := closeScore
	if count || math.Abs(theirs) >= leastCount {
		tolerance = closeCount * math.Abs(theirs)
	}
	switch {
	case rounded == theirs:
		return Matches
	case math.Abs(ours-theirs) <= tolerance+slack:
		return Close
	}
	return Differs
}

// judge gives the cell its verdict, and the remarks that go with that.
func (c *Cell) judge(notes []spec.Note) {
	switch {
	case c.Published == "":
	case c.Value.IsEmpty():
		c.Verdict = Unchecked
	default:
		c.Verdict = compare(Number(c.Value), c.Published, c.count)
	}
	explained := false
	for _, note := range notes {
		if !covers(note.Range, c.Key) {
			continue
		}
		if c.Verdict == Matches && note.Fixed != "" {
			c.Verdict = Fixed
			c.remark(note.Fixed)
		}
		if c.Verdict != Unchecked || note.Unchecked != "" {
			c.remark(note.Text)
		}
		if why := map[Verdict]string{Differs: note.Cause, Unchecked: note.Unchecked}[c.Verdict]; why != "" {
			c.remark(why)
			explained = true
		}
	}
	theirs, _ := strconv.ParseFloat(c.Published, 64)
	switch {
	case c.Verdict == Differs && !explained:
		c.remark("No cause is known.")
	case c.Verdict == Unchecked && !explained:
		c.remark(notComputed)
	case c.Verdict == Matches && theirs < leastCount && math.Abs(Number(c.Value)-theirs) > closeScore:
		c.remark("Equal only because the published value is printed with so few digits.")
	}
}

func covers(r spec.Range, key Key) bool { return picks(r.Row, key.Row) && picks(r.Column, key.Column) }

func picks(patterns []string, key string) bool {
	return len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern string) bool { return wildcard(pattern, key) })
}

// wildcard reports whether text fits a pattern in which * stands for any text.
func wildcard(pattern, text string) bool {
	parts := strings.Split(pattern, "*")
	if len(parts) == 1 {
		return pattern == text
	}
	rest, ok := strings.CutPrefix(text, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, part)
		}
	}
	return ok && strings.HasSuffix(rest, parts[len(parts)-1])
}
