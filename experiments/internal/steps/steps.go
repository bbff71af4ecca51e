// Package steps holds the kinds of step that a spec can use. Each is one call of
// a pipeline function, and registers itself with define in its own file.
//
// A step's arguments are a struct with option tags. A field that points to a
// pipeline value, or a slice of such, takes the results of other steps, and is
// required unless tagged optional:"true"; the other fields are parameters. The
// comments on the function and on the fields become the reference for users.
package steps

import (
	"context"
	"embed"
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/codehash"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/registry"
	"github.com/termhood/termhood/internal/usercode"
	_ "github.com/termhood/termhood/lib/pipeline" // supplies the library's source to codehash
	"github.com/termhood/termhood/lib/tabular"
)

const folder = "experiments/internal/steps"

//go:embed *.go
var source embed.FS

func init() { codehash.Own.Add(folder, source) }

// A Value is the result of a step. Its records are what tables and figures read.
type Value interface{ Table() *tabular.Table }

// A File is a file that a step makes for the user. Its name may hold slashes.
type File struct {
	Name string
	Data []byte
}

// Files is the result of a step that makes files, which a spec's files section writes out.
type Files struct{ List []File }

// Table lists the files, under the columns file and bytes.
func (f *Files) Table() *tabular.Table {
	var rows []records.File
	for _, file := range f.List {
		rows = append(rows, records.File{File: file.Name, Bytes: len(file.Data)})
	}
	return tabular.FromRecords(rows...)
}

// A Cost is a rough guess at what a task takes on the papers' corpora. It orders
// the tasks and fits them into memory, and never changes a result.
type Cost struct {
	Seconds   float64
	Megabytes int
}

// A Kind is a kind of step.
type Kind struct {
	Name    string
	Columns []string       // of its records; nil if only they can tell
	Fields  []option.Field // its inputs and parameters
	Args    reflect.Type
	Result  reflect.Type

	function string // empty for a user's step
	call     func(ctx context.Context, args reflect.Value) (Value, error)
	// passOn, if not nil, picks what later steps take from a result.
	passOn func(Value) Value
}

// Kinds holds the kinds of step, by the name that a spec uses.
var Kinds = registry.New[*Kind]("kind of step")

// define registers a built-in kind of step, whose result has a table of Records.
// A step that is slow or large gives its arguments a method cost() Cost, which
// must not use the inputs: it is called before they exist.
func define[Record, Args any, Result Value](name string, run func(context.Context, Args) (Result, error)) bool {
	symbol := runtime.FuncForPC(reflect.ValueOf(run).Pointer()).Name()
	return Kinds.Define(name, &Kind{
		Name: name, Columns: tabular.FromRecords[Record]().Columns,
		Fields: option.Fields(reflect.TypeFor[Args]()), Args: reflect.TypeFor[Args](), Result: reflect.TypeFor[Result](),
		function: strings.TrimPrefix(path.Ext(symbol), "."),
		call: func(ctx context.Context, args reflect.Value) (Value, error) {
			return run(ctx, args.Interface().(Args))
		},
	})
}

// Field returns the kind's input or parameter with a key.
func (k *Kind) Field(key string) (option.Field, bool) {
	for _, field := range k.Fields {
		if field.Key == key {
			return field, true
		}
	}
	return option.Field{}, false
}

// Fits reports whether an input takes the results of this kind of step.
func (k *Kind) Fits(input option.Field) bool {
	if k.Result == nil {
		return false // A command's result is known only where a spec uses it.
	}
	if input.IsList() {
		return k.Result.AssignableTo(input.Type.Elem())
	}
	return k.Result.AssignableTo(input.Type)
}

// Makers lists the kinds of step whose results an input takes.
func Makers(input option.Field) []string {
	return slices.DeleteFunc(Kinds.Names(), func(name string) bool { return !Kinds.Get(name).Fits(input) })
}

// Code returns the hash of the code that computes the step's result.
func (k *Kind) Code() string { return k.code() }

// RecordsCode returns the hash of the code that computes the result and its records.
func (k *Kind) RecordsCode() string { return k.code("Table") }

func (k *Kind) code(methods ...string) string {
	if k.function == "" {
		return usercode.Recipe().String()
	}
	return codehash.Own.Function(folder, k.function, methods...)
}

// Doc says what the step does.
func (k *Kind) Doc() string { return codehash.Own.FunctionDoc(folder, k.function) }

// Cost guesses what the step takes with these arguments.
func (k *Kind) Cost(args reflect.Value) Cost {
	if costly, ok := reflect.TypeAssert[interface{ cost() Cost }](args); ok {
		return costly.cost()
	}
	return Cost{Seconds: 0.1, Megabytes: 100}
}

// Call runs the step.
func (k *Kind) Call(ctx context.Context, args reflect.Value) (Value, error) { return k.call(ctx, args) }

// AsInput returns what later steps take from one of the step's results. It is of type Result.
func (k *Kind) AsInput(v Value) Value {
	if k.passOn != nil {
		return k.passOn(v)
	}
	return v
}

// Records returns the records of one of the step's results.
func (k *Kind) Records(v Value) (*tabular.Table, error) {
	t := v.Table()
	for _, column := range t.Columns {
		if k.Columns != nil && !slices.Contains(k.Columns, column) {
			return nil, fmt.Errorf("internal error: step %s does not declare its column %q", k.Name, column)
		}
	}
	return t, nil
}
