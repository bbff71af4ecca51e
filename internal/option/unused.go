package option

import (
	"reflect"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
)

// IsSet reports whether the field has a value other than its default.
func (f Field) IsSet(opts reflect.Value) bool {
	values := f.Get(opts)
	return len(values) > 0 && !opts.FieldByIndex(f.Index).IsZero() && !slices.Equal(values, f.Defaults())
}

// unused returns an error if the field has a value other than its default
// that the other options in opts give no effect.
func (f Field) unused(opts reflect.Value, fields []Field) error {
	if len(f.With) == 0 || !f.IsSet(opts) {
		return nil
	}
	for _, condition := range f.With {
		key, list, _ := strings.Cut(condition, "=")
		choice := fields[slices.IndexFunc(fields, func(other Field) bool { return other.Key == key })]
		chosen := choice.Default
		if v := opts.FieldByIndex(choice.Index); !v.IsZero() {
			chosen = format(v)
		}
		if !slices.Contains(split(list), chosen) {
			return fault.Inputf("%s has no effect with %s %s; it is for %s", f.Key, key, chosen, strings.Join(split(list), " and "))
		}
	}
	return nil
}

func refuseUnused(opts reflect.Value) error {
	fields := Fields(opts.Type())
	for _, f := range fields {
		if err := f.unused(opts, fields); err != nil {
			return err
		}
	}
	return nil
}

// DropUnused gives its default to each option in opts that would have no effect, as a
// sweep over methods must for those that they share. It returns the refusal of each, by key.
func DropUnused(opts reflect.Value) map[string]error {
	fields, dropped := Fields(opts.Type()), map[string]error{}
	for _, f := range fields {
		if err := f.unused(opts, fields); err != nil {
			if opts.FieldByIndex(f.Index).SetZero(); f.Default != "" {
				_ = f.Set(opts, f.Defaults()) // A default is always valid.
			}
			dropped[f.Key] = err
		}
	}
	return dropped
}
