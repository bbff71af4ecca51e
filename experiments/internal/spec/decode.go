package spec

import (
	"reflect"
	"strconv"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
)

// A decoder fills the types of this package from nodes, by their option tags.
type decoder struct {
	// lookup finds a $name, and returns nil to leave it as it is written.
	lookup func(name string) *Node
	values int
}

// DecodeInput reads what a step takes from another: an id, or a mapping.
func DecodeInput(n *Node, lookup func(name string) *Node) (Input, error) {
	var input Input
	if n.Shape == Scalar {
		input.From = n.Text
		return input, nil
	}
	err := (&decoder{lookup: lookup}).decode(n, reflect.ValueOf(&input).Elem(), "an input")
	return input, err
}

func (d *decoder) expand(n *Node) (*Node, error) {
	if d.values++; d.values > 2*maxValues {
		return nil, n.At.Errorf("more than %d values, with params expanded", maxValues)
	}
	return n.Expand(func(name string) (*Node, error) {
		if value := d.lookup(name); value != nil {
			return value, nil
		}
		return &Node{Shape: Scalar, Text: Text{"$" + name, n.At}}, nil
	})
}

func (d *decoder) decode(n *Node, v reflect.Value, what string) (err error) {
	switch target := v.Addr().Interface().(type) {
	case **Node:
		*target = n
		return nil
	case *Template:
		*target = Template(n.Text)
		return n.Want(Scalar, what)
	}
	if n, err = d.expand(n); err != nil {
		return err
	}
	switch target := v.Addr().Interface().(type) {
	case *Text:
		*target = n.Text
		return n.Want(Scalar, what)
	case *string:
		*target = n.Value
		return n.Want(Scalar, what)
	case *Check:
		target.At = n.At
	case *Operand:
		if target.Number, err = strconv.ParseFloat(n.Value, 64); err == nil {
			return nil
		}
	}
	switch {
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return d.decode(n, v.Elem(), what)
	case IsNamed(v.Type()):
		return d.named(n, v, what)
	case v.Kind() == reflect.Slice:
		items := n.Elements()
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
		for i := 0; i < len(items) && err == nil; i++ {
			err = d.decode(items[i], v.Index(i), what)
		}
		return err
	}
	return d.fields(n, v, what)
}

func (Named[T]) named() {}

// IsNamed reports whether t is a Named of some type.
func IsNamed(t reflect.Type) bool { return t.Implements(reflect.TypeFor[interface{ named() }]()) }

func (d *decoder) named(n *Node, v reflect.Value, what string) error {
	if err := n.Want(Mapping, what); err != nil {
		return err
	}
	v.Set(reflect.MakeSlice(v.Type(), len(n.Pairs), len(n.Pairs)))
	for i, pair := range n.Pairs {
		v.Index(i).FieldByName("Key").Set(reflect.ValueOf(pair.Key))
		if err := d.decode(pair.Value, v.Index(i).FieldByName("Value"), pair.Key.Value); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) fields(n *Node, v reflect.Value, what string) error {
	if err := n.Want(Mapping, what); err != nil {
		return err
	}
	fields := option.Fields(v.Type())
	for _, pair := range n.Pairs {
		f, err := Field(fields, pair.Key, "key")
		if err == nil && pair.Value.Shape != Null {
			err = d.field(pair.Value, v, f)
		}
		if err != nil {
			return err
		}
	}
	for _, f := range fields {
		if f.Required && v.FieldByIndex(f.Index).IsZero() {
			return n.At.Errorf("%s needs the key %q", what, f.Key)
		}
	}
	return option.Fill(v)
}

// Field finds the field that a key names. What says what kind of key it is, for the error.
func Field(fields []option.Field, key Text, what string) (option.Field, error) {
	keys := make([]string, len(fields))
	for i, f := range fields {
		if keys[i] = f.Key; f.Key == key.Value {
			return f, nil
		}
	}
	return option.Field{}, key.At.Errorf("unknown %s %q; %s", what, key.Value, fault.Suggest(key.Value, keys))
}

func (d *decoder) field(n *Node, v reflect.Value, f option.Field) error {
	if f.IsInput() {
		return d.decode(n, v.FieldByIndex(f.Index), f.Key)
	}
	var texts []string
	if err := d.decode(n, reflect.ValueOf(&texts).Elem(), f.Key); err != nil {
		return err
	}
	if err := f.Set(v, texts); err != nil {
		return n.At.Errorf("%w", err)
	}
	return nil
}
