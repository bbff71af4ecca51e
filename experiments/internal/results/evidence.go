package results

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Sentence says why a claim holds or does not, in pieces that can link to the cells that they name.
type Sentence []Phrase

// A Phrase is a piece of a sentence. If it has a grid, it speaks of that grid's cell with this key.
type Phrase struct {
	Text string
	Grid *Grid
	Key
}

func (s Sentence) String() string {
	var b strings.Builder
	for _, phrase := range s {
		b.WriteString(phrase.Text)
	}
	return b.String()
}

// explain words a comparison, which is true of held cells out of some.
func (p pair) explain(relation string, held, of int) Sentence {
	digits := p.decidingDigits()
	s := Sentence{{Text: "In “" + p.subject.grid.Title() + "”, "}, p.subject.phrase(digits), {Text: " " + relation + " "}, p.object.phrase(digits)}
	end := "."
	if other := p.object.grid; other != nil && other != p.subject.grid {
		end = " of “" + other.Title() + "”."
	}
	if of > 1 {
		end += fmt.Sprintf(" The claim is true in %d of %d cells.", held, of)
	}
	return append(s, Phrase{Text: end})
}

// decidingDigits returns the number of decimals at which a reader can see which way the comparison goes.
func (p pair) decidingDigits() int {
	const most = 12
	digits := p.subject.grid.Format(p.subject.Column).Digits
	for digits < most && p.room != 0 && math.Abs(p.room) < math.Pow10(-digits) {
		digits++
	}
	return digits
}

func (t term) phrase(digits int) Phrase {
	if t.grid == nil {
		return Phrase{Text: fmt.Sprint(t.value)}
	}
	if t.value == math.Trunc(t.value) {
		digits = 0
	}
	row, column := t.grid.Labels(t.Key)
	return Phrase{fmt.Sprintf("%s (%s, %s)", strconv.FormatFloat(t.value, 'f', digits, 64), row, column), t.grid, t.Key}
}
