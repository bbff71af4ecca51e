package results

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/termhood/termhood/experiments/internal/spec"
)

// A Status says whether a claim holds.
type Status string

// The statuses of a claim.
const (
	Holds    Status = "holds"
	Fails    Status = "does not hold"
	Untested Status = "unchecked"
)

// A Claim is a claim of the spec, checked.
type Claim struct {
	ID, Text, Note string
	Cause          string // of a claim that does not hold, if it is known
	Status         Status
	Evidence       []Sentence // the deciding case of each check
}

// Claims checks the spec's claims. Those about tables that are not among the grids are left out.
func Claims(s *spec.Spec, grids []*Grid) []Claim {
	byID := map[string]*Grid{}
	for _, g := range grids {
		byID[g.ID.Value] = g
	}
	var claims []Claim
	for _, e := range s.Claims {
		if claim, ok := checkClaim(e.Key.Value, e.Value, byID); ok {
			claims = append(claims, claim)
		}
	}
	return claims
}

func checkClaim(id string, stated spec.Claim, grids map[string]*Grid) (Claim, bool) {
	claim := Claim{ID: id, Text: stated.Text, Note: stated.Note, Status: Holds}
	if stated.Unchecked != "" {
		claim.Status, claim.Evidence = Untested, []Sentence{{{Text: stated.Unchecked}}}
	}
	for _, check := range stated.Check {
		subjects, haveSubjects := terms(cmp.Or(check.All, check.Some), grids)
		objects, haveObjects := terms(cmp.Or(check.Above, check.Below, check.Near), grids)
		if !haveSubjects || !haveObjects {
			return claim, false
		}
		status, evidence := decide(check, subjects, objects)
		if claim.Evidence = append(claim.Evidence, evidence); claim.Status != Fails && status != Holds {
			claim.Status = status
		}
	}
	if claim.Status == Fails {
		claim.Cause = stated.Cause
	}
	return claim, true
}

// A term is one side of a comparison: a cell, or a number if grid is nil.
type term struct {
	grid *Grid
	Key
	value float64
}

func terms(o *spec.Operand, grids map[string]*Grid) (all []term, ok bool) {
	if o.Table.Value == "" {
		return []term{{value: o.Number}}, true
	}
	g, ok := grids[o.Table.Value]
	if !ok {
		return nil, false
	}
	return g.terms(o.Range), true
}

// terms returns the numbers in a range, or none if one of its keys has none:
// a claim about a row that is not there cannot be settled by the others.
func (g *Grid) terms(r spec.Range) []term {
	var all []term
	for _, c := range g.Cells {
		if x := Number(c.Value); covers(r, c.Key) && !math.IsNaN(x) {
			all = append(all, term{g, c.Key, x})
		}
	}
	for _, row := range r.Row {
		if !slices.ContainsFunc(all, func(t term) bool { return wildcard(row, t.Row) }) {
			return nil
		}
	}
	for _, column := range r.Column {
		if !slices.ContainsFunc(all, func(t term) bool { return wildcard(column, t.Column) }) {
			return nil
		}
	}
	return all
}

// A pair is a subject with the object that it fares worst against.
type pair struct {
	subject, object term
	room            float64 // by which the relation holds
}

func decide(check spec.Check, subjects, objects []term) (Status, Sentence) {
	var pairs []pair
	for _, subject := range subjects {
		if p, ok := worst(check, subject, objects); ok {
			pairs = append(pairs, p)
		}
	}
	if len(pairs) == 0 {
		return Untested, Sentence{{Text: "This run lacks cells that the claim compares."}}
	}
	byRoom := func(a, b pair) int { return cmp.Compare(a.room, b.room) }
	holds := func(p pair) bool { return p.room > 0 || check.Near != nil && p.room == 0 }
	deciding, held := slices.MinFunc(pairs, byRoom), 0
	if check.Some != nil {
		deciding = slices.MaxFunc(pairs, byRoom)
	}
	for _, p := range pairs {
		if holds(p) {
			held++
		}
	}
	if holds(deciding) {
		return Holds, deciding.explain("is "+relation(check), held, len(pairs))
	}
	return Fails, deciding.explain("is not "+relation(check), held, len(pairs))
}

func worst(check spec.Check, subject term, objects []term) (p pair, found bool) {
	for _, object := range objects {
		apart := check.By == "row" && object.Row != subject.Row || check.By == "column" && object.Column != subject.Column
		if object == subject || apart && object.grid != nil {
			continue
		}
		room := check.Margin - math.Abs(subject.value-object.value)
		if check.Above != nil {
			room = subject.value - object.value - check.Margin
		} else if check.Below != nil {
			room = object.value - subject.value - check.Margin
		}
		if !found || room < p.room {
			p, found = pair{subject, object, room}, true
		}
	}
	return p, found
}

func relation(check spec.Check) string {
	word := "above"
	if check.Below != nil {
		word = "below"
	}
	switch {
	case check.Near != nil:
		return fmt.Sprint("within ", check.Margin, " of")
	case check.Margin > 0:
		return fmt.Sprint("more than ", check.Margin, " ", word)
	case check.Margin < 0:
		return fmt.Sprint(word, ", or short by less than ", -check.Margin, " of,")
	}
	return word
}
