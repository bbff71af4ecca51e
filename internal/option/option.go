// Package option reads the tags of an options struct, which are the one source
// of a parameter's name, default and bounds for Go, specs and flags alike.
//
//	Dim  int  `key:"dim" default:"200" min:"1" max:"4096"`
//	Arch Arch `key:"arch" default:"cbow" choices:"cbow,skipgram"`
//
// A field may be a bool, a number, a string, a slice of those, or a pointer to
// one where zero differs from the default. A slice's default is split at commas.
// Embedded structs are read through. The tag required:"true" refuses a field
// left out, and source:"true" marks the name of a dataset or file. A string type
// may give its choices by a method instead: Choices() []string. The tag
// with:"method=a,b" marks an option that only those methods use, and any other refuses.
package option

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/termhood/termhood/internal/fault"
)

// A Field is a tagged field of an options struct.
type Field struct {
	Key      string
	Default  string
	Min, Max string
	Required bool
	Optional bool // of an input, which is otherwise required
	Source   bool
	// Names, for an input, is the []string field that is given the name of each of its values.
	Names string
	// With lists the conditions, such as "method=a,b", under which the option is used.
	With []string

	Type  reflect.Type
	Owner reflect.Type // the struct that declares the field
	Name  string       // its name there
	Index []int        // its path from the outermost struct

	choices []string // from its tag
}

// Fields lists the fields of struct type t that have a key, in order.
func Fields(t reflect.Type) []Field {
	var fields []Field
	for i := range t.NumField() {
		sf := t.Field(i)
		key := sf.Tag.Get("key")
		if key == "" && sf.Anonymous && sf.Type.Kind() == reflect.Struct {
			for _, f := range Fields(sf.Type) {
				f.Index, f.With = append([]int{i}, f.Index...), append(strings.Fields(sf.Tag.Get("with")), f.With...)
				fields = append(fields, f)
			}
		} else if key != "" {
			fields = append(fields, Field{
				Key: key, Default: sf.Tag.Get("default"), Min: sf.Tag.Get("min"), Max: sf.Tag.Get("max"),
				choices: split(sf.Tag.Get("choices")), Optional: sf.Tag.Get("optional") == "true",
				Required: sf.Tag.Get("required") == "true", Source: sf.Tag.Get("source") == "true",
				Names: sf.Tag.Get("names"), With: strings.Fields(sf.Tag.Get("with")), Type: sf.Type, Owner: t, Name: sf.Name, Index: []int{i},
			})
		}
	}
	return fields
}

// Choices lists the values that the field takes, or is nil if it takes any. A type
// that lists its own is asked at each call, since users can define more.
func (f Field) Choices() []string {
	if t := element(f.Type); t.Kind() == reflect.String && f.choices == nil {
		if chooser, ok := reflect.TypeAssert[interface{ Choices() []string }](reflect.Zero(t)); ok {
			return chooser.Choices()
		}
	}
	return f.choices
}

func element(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

func split(list string) []string {
	if list == "" {
		return nil
	}
	return strings.Split(list, ",")
}

// IsList reports whether the field takes any number of values.
func (f Field) IsList() bool { return f.Type.Kind() == reflect.Slice }

// Kind is the kind of the field's values, beneath any slice or pointer.
func (f Field) Kind() reflect.Kind { return element(f.Type).Kind() }

// IsInput reports whether the field takes the results of other work, not text.
func (f Field) IsInput() bool { return f.Kind() == reflect.Struct || f.Kind() == reflect.Interface }

// Defaults returns the values that the field has when it is left out.
func (f Field) Defaults() []string {
	if f.IsList() || f.Default == "" {
		return split(f.Default)
	}
	return []string{f.Default}
}

// Resolve returns opts with its zero fields set to their defaults, or an input
// error that names the first field out of bounds.
func Resolve[T any](opts T) (T, error) {
	err := Fill(reflect.ValueOf(&opts).Elem())
	return opts, err
}

// Fill is Resolve for an addressable struct whose type is known only at run time.
func Fill(opts reflect.Value) error {
	for _, f := range Fields(opts.Type()) {
		if f.IsInput() {
			continue
		}
		v := opts.FieldByIndex(f.Index)
		var err error
		switch {
		case !v.IsZero() && (!f.IsList() || v.Len() > 0):
			for _, e := range elements(v) {
				err = errors.Join(err, f.check(e))
			}
		case f.Default != "":
			err = f.assign(v, f.Defaults())
		case f.Required:
			err = fault.Inputf("%s is required", f.Key)
		}
		if err != nil {
			return err
		}
	}
	return refuseUnused(opts)
}

// Set parses texts into the field of opts, and checks them.
func (f Field) Set(opts reflect.Value, texts []string) error {
	v := opts.FieldByIndex(f.Index)
	if err := f.assign(v, texts); err != nil {
		return err
	}
	if len(texts) == 0 && f.Default != "" {
		return fault.Inputf("%s cannot be empty", f.Key)
	}
	// Fill would replace a zero by the default, which is not what was asked for.
	if v.IsZero() && f.Default != "" && f.Default != format(v) {
		return fault.Inputf("%s cannot be %q; leave it out for its default, %s", f.Key, texts[0], f.Default)
	}
	return nil
}

// Get returns the field's values in opts, each in its one canonical spelling.
func (f Field) Get(opts reflect.Value) []string {
	var texts []string
	for _, e := range elements(opts.FieldByIndex(f.Index)) {
		texts = append(texts, format(e))
	}
	return texts
}

func elements(v reflect.Value) []reflect.Value {
	switch v.Kind() {
	case reflect.Slice:
		all := make([]reflect.Value, v.Len())
		for i := range all {
			all[i] = v.Index(i)
		}
		return all
	case reflect.Pointer:
		if v.IsNil() {
			return nil
		}
		return []reflect.Value{v.Elem()}
	default:
		return []reflect.Value{v}
	}
}

func format(v reflect.Value) string {
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits())
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	}
	return v.String()
}

func (f Field) assign(v reflect.Value, texts []string) error {
	switch {
	case f.IsList():
		v.Set(reflect.MakeSlice(v.Type(), len(texts), len(texts)))
	case len(texts) != 1:
		return fault.Inputf("%s takes one value, not a list", f.Key)
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
	}
	for i, e := range elements(v) {
		if err := f.parse(e, texts[i]); err != nil {
			return err
		}
		if err := f.check(e); err != nil {
			return err
		}
	}
	return nil
}

func (f Field) parse(v reflect.Value, text string) error {
	want := ""
	switch {
	case v.CanInt():
		n, err := strconv.ParseInt(text, 10, v.Type().Bits())
		if v.SetInt(n); err != nil {
			want = "a whole number"
		}
	case v.CanUint():
		n, err := strconv.ParseUint(text, 10, v.Type().Bits())
		if v.SetUint(n); err != nil {
			want = "a whole number, 0 or more"
		}
	case v.CanFloat():
		x, err := strconv.ParseFloat(text, v.Type().Bits())
		if v.SetFloat(x); err != nil {
			want = "a number"
		}
	case v.Kind() == reflect.Bool:
		b, err := strconv.ParseBool(text)
		if v.SetBool(b); err != nil {
			want = "true or false"
		}
	default:
		if i := slices.IndexFunc(f.Choices(), func(c string) bool { return strings.EqualFold(c, text) }); i >= 0 {
			text = f.Choices()[i]
		}
		v.SetString(text)
	}
	if want != "" {
		return fault.Inputf("%s must be %s, not %q", f.Key, want, text)
	}
	return nil
}

func (f Field) check(v reflect.Value) error {
	text := format(v)
	if f.Choices() != nil && !slices.Contains(f.Choices(), text) {
		return fault.Inputf("unknown %s %q; %s", f.Key, text, fault.Suggest(text, f.Choices()))
	}
	if !v.CanInt() && !v.CanUint() && !v.CanFloat() {
		return nil
	}
	switch x := number(text); {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return fault.Inputf("%s must be a finite number, not %s", f.Key, text)
	case f.Min != "" && x < number(f.Min):
		return fault.Inputf("%s must be at least %s, not %s", f.Key, f.Min, text)
	case f.Max != "" && x > number(f.Max):
		return fault.Inputf("%s must be at most %s, not %s", f.Key, f.Max, text)
	}
	return nil
}

func number(text string) float64 {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic(fmt.Sprintf("option: bound %q is not a number", text))
	}
	return x
}

// wordBreak matches the letters on both sides of a place where a word of a Go name
// ends: the "nI" of MentionID, or the "PLo" of APLow.
var wordBreak = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z])`)

// KeyOf returns the key or column that a Go field stands for: mention_id for MentionID.
func KeyOf(field string) string {
	return strings.ToLower(wordBreak.ReplaceAllString(field, "${1}${3}_${2}${4}"))
}
