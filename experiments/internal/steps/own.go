package steps

import (
	"context"
	"fmt"
	"reflect"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/usercode"
	"github.com/termhood/termhood/lib/tabular"
)

// DefineOwn makes a user's function a kind of step, whose result is a table of its records.
func DefineOwn[Args, Record any](name string, run func(context.Context, Args) ([]Record, error)) error {
	if run == nil || reflect.TypeFor[Args]().Kind() != reflect.Struct || reflect.TypeFor[Record]().Kind() != reflect.Struct {
		return fault.Inputf("the step %s needs a function that takes a struct and returns a slice of structs", name)
	}
	keyed, err := withKeys(reflect.TypeFor[Args]())
	if err != nil {
		return fault.Inputf("the step %s: %w", name, err)
	}
	columns := tabular.FromRecords[Record]().Columns
	if len(columns) == 0 {
		return fault.Inputf("the records of the step %s need a field whose name starts with a capital", name)
	}

	guard := &usercode.Guard{What: "the step " + name}
	call := func(ctx context.Context, args reflect.Value) (Value, error) {
		var records []Record
		err := guard.Do(ctx, func() (err error) {
			records, err = run(ctx, args.Convert(reflect.TypeFor[Args]()).Interface().(Args))
			return err
		})
		return listed(tabular.FromRecords(records...), err)
	}
	return Kinds.DefineOwn(name, &Kind{Name: name, Columns: columns, Fields: option.Fields(keyed), Args: keyed, Result: reflect.TypeFor[*listing](), call: call})
}

// withKeys returns a struct like args in which every field has a key: MinLength gets min_length.
func withKeys(args reflect.Type) (reflect.Type, error) {
	var fields []reflect.StructField
	for field := range args.Fields() {
		if !field.IsExported() || field.Anonymous {
			return nil, fmt.Errorf("its argument %s needs a name of its own that starts with a capital", field.Name)
		}
		if field.Tag.Get("key") == "" {
			field.Tag = reflect.StructTag(fmt.Sprintf("key:%q %s", option.KeyOf(field.Name), field.Tag))
		}
		fields = append(fields, field)
	}
	keyed := reflect.StructOf(fields)
	for _, f := range option.Fields(keyed) {
		isPlain := reflect.Bool <= f.Kind() && f.Kind() <= reflect.Float64 || f.Kind() == reflect.String
		if f.Key == "use" || f.Key == "sweep" || !isPlain && len(Makers(f)) == 0 {
			return nil, fmt.Errorf("its argument %s must be a number, a text, a bool or a step's result, and cannot be called Use or Sweep", f.Name)
		}
	}
	return keyed, nil
}
