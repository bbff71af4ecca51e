package pipeline

import (
	"cmp"
	"reflect"
	"strconv"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/usercode"
	"github.com/termhood/termhood/lib/internal/rank"
	"github.com/termhood/termhood/lib/tabular"
)

// A Candidate is a candidate term as your own measure sees it. It has the fields Term,
// Length, Frequency, Alone, Documents and Role. Its methods Heads, Modifiers and Parents
// give other candidates, Contexts gives the words Before and After each of its
// occurrences, and CorpusDocuments the size of the corpus.
type Candidate = rank.Candidate

// DefineMeasure makes a function a ranking measure, under a name that then works wherever
// "m1" does. A higher score means more likely a term. Defining the name again replaces it;
// a built-in name is refused.
//
// What a notebook or a program defines is computed afresh at each use, so the function may
// read variables that change. Results are stored only for the files that a spec names under "code".
func DefineMeasure(name string, score func(c Candidate) float64) error {
	if score == nil {
		return errNoFunction(name)
	}
	return usercode.Defined(rank.Define(name, rank.Plain(score)))
}

func errNoFunction(name string) error {
	return usercode.Defined(fault.Inputf("%q cannot be defined as a nil function", name))
}

// DefineFittedMeasure is [DefineMeasure] for a function with parameters, which [TrainRanker]
// fits by the genetic algorithm as it does those of C-Value*. They are the float64 fields of
// a struct. Each is searched between 0 and 2, or between the bounds in its tags:
//
//	type weights struct {
//		Length  float64
//		Nesting float64 `min:"-1" max:"1"`
//	}
func DefineFittedMeasure[Parameters any](name string, score func(c Candidate, p Parameters) float64) error {
	if score == nil {
		return errNoFunction(name)
	}
	parameters, err := parametersOf(reflect.TypeFor[Parameters]())
	if err != nil {
		return usercode.Defined(fault.Inputf("the measure %s: %w", name, err))
	}
	bind := func(values []float64) func(Candidate) float64 {
		var p Parameters
		for i, value := range values {
			reflect.ValueOf(&p).Elem().Field(i).SetFloat(value)
		}
		return func(c Candidate) float64 { return score(c, p) }
	}
	return usercode.Defined(rank.Define(name, rank.Formula{Parameters: parameters, Bind: bind}))
}

// parametersOf reads the names and bounds of a struct's fields.
func parametersOf(t reflect.Type) ([]rank.Parameter, error) {
	if t.Kind() != reflect.Struct || t.NumField() == 0 {
		return nil, fault.Inputf("its parameters must be a struct with float64 fields, not %s", t)
	}
	var parameters []rank.Parameter
	for field := range t.Fields() {
		if !field.IsExported() || field.Type.Kind() != reflect.Float64 {
			return nil, fault.Inputf("the parameter %s must be a float64 whose name starts with a capital", field.Name)
		}
		low, errLow := strconv.ParseFloat(cmp.Or(field.Tag.Get("min"), "0"), 64)
		high, errHigh := strconv.ParseFloat(cmp.Or(field.Tag.Get("max"), "2"), 64)
		const widest = 1e100
		if inOrder := low < high && high-low < widest; errLow != nil || errHigh != nil || !inOrder {
			return nil, fault.Inputf("the parameter %s needs finite bounds, with min below max; they are 0 and 2 by default", field.Name)
		}
		parameters = append(parameters, rank.Parameter{Name: field.Name, Low: low, High: high})
	}
	return parameters, nil
}

// Fitted lists the values that training found for the parameters of your own
// measure, under the columns parameter and fitted.
func (r *Ranker) Fitted() *tabular.Table {
	var rows []records.Fitted
	for name, value := range r.model.FittedValues {
		rows = append(rows, records.Fitted{Parameter: name, Fitted: value})
	}
	return tabular.FromRecords(rows...)
}
