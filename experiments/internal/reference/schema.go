package main

import (
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/termhood/termhood/experiments/internal/report"
	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/usercode"
)

// A schema is the part of JSON Schema (draft 7) that specs need.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Ref         string             `json:"$ref,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Minimum     *float64           `json:"minimum,omitempty"`
	Maximum     *float64           `json:"maximum,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Others      *schema            `json:"additionalProperties,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
	AllOf       []*schema          `json:"allOf,omitempty"`
	Not         *schema            `json:"not,omitempty"`
	If          *schema            `json:"if,omitempty"`
	Then        *schema            `json:"then,omitempty"`
	Definitions definitions        `json:"definitions,omitempty"`
}

// definitions holds the schemas that others refer to, by name.
type definitions map[string]*schema

var (
	anything = &schema{}
	scalar   = ref("scalar")
	// A $name can stand for any value, and null removes one from an extended spec.
	indirect = ref("indirect")
)

func ref(name string) *schema { return &schema{Ref: "#/definitions/" + name} }

func schemaFile() ([]byte, error) {
	defs := definitions{
		"scalar":   {Type: []string{"string", "number", "boolean"}},
		"indirect": {Type: []string{"string", "null"}, Pattern: `\$`},
	}
	root := defs.object(option.Fields(reflect.TypeFor[spec.Spec]()))
	root.Dialect, root.Description, root.Required = "http://json-schema.org/draft-07/schema#", "A termhood spec.", []string{"version"}
	root.Properties["steps"] = defs.steps()
	defs["Figure"].Properties["kind"] = &schema{Enum: report.Kinds()}
	root.Definitions = defs
	data, err := json.MarshalIndent(root, "", " ")
	return append(data, '\n'), err
}

// steps checks a step's keys by the kind that it uses, or else that its id names.
func (defs definitions) steps() *schema {
	uses := &schema{Type: []string{"object"}, Required: []string{"use"}}
	defs["step"] = &schema{Type: []string{"object", "null"}, Properties: map[string]*schema{"use": {AnyOf: []*schema{{Enum: steps.Kinds.Names()}, scalar}}}}
	all := &schema{Type: []string{"object"}, Properties: map[string]*schema{}, Others: ref("step")}
	for _, name := range steps.Kinds.Names() {
		kind := defs.object(steps.Kinds.Get(name).Fields)
		kind.Description, kind.Type = sentence(steps.Kinds.Get(name).Doc()), []string{"object", "null"}
		kind.Properties["use"], kind.Properties["sweep"] = scalar, &schema{Type: []string{"object", "null"}}
		if name == steps.CommandName {
			kind.Properties["with"] = &schema{Type: []string{"object"}}
		}
		defs["step."+name] = kind
		usesIt := &schema{AllOf: []*schema{uses, {Properties: map[string]*schema{"use": {Enum: []string{name}}}}}}
		defs["step"].AllOf = append(defs["step"].AllOf, &schema{If: usesIt, Then: ref("step." + name)})
		all.Properties[name] = &schema{AllOf: []*schema{ref("step"), {If: &schema{Not: uses}, Then: ref("step." + name)}}}
	}
	return all
}

func (defs definitions) object(fields []option.Field) *schema {
	s := &schema{Type: []string{"object"}, Properties: map[string]*schema{}, Others: &schema{Not: anything}}
	for _, f := range fields {
		s.Properties[f.Key] = &schema{Description: meaning(f), AnyOf: []*schema{defs.field(f), indirect}}
	}
	return s
}

func (defs definitions) field(f option.Field) *schema {
	one := &schema{Type: []string{jsonType(f)}, Enum: f.Choices(), Minimum: bound(f.Min), Maximum: bound(f.Max)}
	switch {
	case !f.IsList() && f.Type.Implements(reflect.TypeFor[usercode.Name]()):
		one = &schema{AnyOf: []*schema{one, scalar}} // It may be a name of the user's own.
	case f.IsInput() && f.Owner.PkgPath() == reflect.TypeFor[spec.Spec]().PkgPath():
		return defs.of(f.Type)
	case f.IsInput():
		one = &schema{AnyOf: []*schema{scalar, defs.of(reflect.TypeFor[spec.Input]())}}
	case f.Kind() == reflect.String && f.Choices() == nil:
		one = scalar
	}
	if f.IsList() {
		return oneOrList(one)
	}
	return one
}

func oneOrList(one *schema) *schema {
	return &schema{AnyOf: []*schema{one, {Type: []string{"array"}, Items: &schema{AnyOf: []*schema{one, indirect}}}}}
}

// of returns the schema of one of package spec's types.
func (defs definitions) of(t reflect.Type) *schema {
	switch {
	case t == reflect.TypeFor[*spec.Node]():
		return anything
	case t.Kind() == reflect.String || t.ConvertibleTo(reflect.TypeFor[spec.Text]()):
		return scalar
	case t == reflect.TypeFor[*spec.Operand]():
		return &schema{AnyOf: []*schema{{Type: []string{"number"}}, defs.of(t.Elem())}}
	case spec.IsNamed(t):
		value, _ := t.Elem().FieldByName("Value")
		return &schema{Type: []string{"object"}, Others: &schema{AnyOf: []*schema{defs.of(value.Type), indirect}}}
	case t.Kind() == reflect.Slice:
		return oneOrList(defs.of(t.Elem()))
	}
	if defs[t.Name()] == nil {
		defs[t.Name()] = defs.object(option.Fields(t))
	}
	return ref(t.Name())
}

func jsonType(f option.Field) string {
	switch f.Kind() {
	case reflect.String:
		return "string"
	case reflect.Bool:
		return "boolean"
	case reflect.Float32, reflect.Float64:
		return "number"
	default:
		return "integer"
	}
}

func bound(text string) *float64 {
	if x, err := strconv.ParseFloat(text, 64); err == nil {
		return &x
	}
	return nil
}
