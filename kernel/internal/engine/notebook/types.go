package notebook

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/types"
	"io"
	"slices"
	"strings"
)

// layout hashes how a value of type t lies in memory, with all that it can
// point to or be called with. Methods and tags are left out: a value outlives
// a change to those.
func layout(t types.Type, main *types.Package) string {
	hash := sha256.New()
	l := &layoutWriter{hash, main, map[string]bool{}}
	l.write(t)
	return string(hash.Sum(nil))
}

type layoutWriter struct {
	out  io.Writer
	main *types.Package
	seen map[string]bool
}

func (l *layoutWriter) write(t types.Type) {
	t = types.Unalias(t)
	fmt.Fprintf(l.out, "%T(", t)
	switch t := t.(type) {
	case *types.Basic:
		fmt.Fprint(l.out, t.Kind())
	case *types.Array:
		fmt.Fprint(l.out, t.Len())
	case *types.Chan:
		fmt.Fprint(l.out, t.Dir())
	case *types.Signature:
		fmt.Fprint(l.out, t.Params().Len(), t.Variadic())
	case *types.Struct:
		for field := range t.Fields() {
			fmt.Fprint(l.out, field.Id(), field.Embedded(), ";")
		}
	case *types.Interface:
		for method := range t.Methods() {
			fmt.Fprint(l.out, method.Id(), ";")
		}
	case *types.Named:
		fmt.Fprint(l.out, t.Obj().Pkg(), t.Obj().Name())
		// A library cannot change while it is loaded, so only the notebook's types are opened.
		if name := types.TypeString(t, nil); t.Obj().Pkg() == l.main && !l.seen[name] {
			l.seen[name] = true
			l.write(t.Underlying())
		}
	}
	for _, part := range parts(t) {
		l.write(part)
	}
	fmt.Fprint(l.out, ")")
}

// parts returns the types that are written inside a type.
func parts(t types.Type) []types.Type {
	var list []types.Type
	switch t := t.(type) {
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case interface{ TypeArgs() *types.TypeList }:
		return slices.Collect(t.TypeArgs().Types())
	case *types.Struct:
		for field := range t.Fields() {
			list = append(list, field.Type())
		}
	case *types.Signature:
		for _, v := range slices.Concat(slices.Collect(t.Params().Variables()), slices.Collect(t.Results().Variables())) {
			list = append(list, v.Type())
		}
	case *types.Interface:
		for method := range t.Methods() {
			list = append(list, method.Type())
		}
	}
	return list
}

// nameable reports whether package main can write a type down.
func nameable(t types.Type, main *types.Package) bool {
	var names []types.Object
	switch t := t.(type) {
	case interface{ Obj() *types.TypeName }:
		names = append(names, t.Obj())
	case *types.Struct:
		for field := range t.Fields() {
			names = append(names, field)
		}
	case *types.Interface:
		for method := range t.ExplicitMethods() {
			names = append(names, method)
		}
		if slices.ContainsFunc(slices.Collect(t.EmbeddedTypes()), func(embedded types.Type) bool { return !nameable(embedded, main) }) {
			return false
		}
	}
	return !slices.ContainsFunc(names, func(o types.Object) bool { return o.Pkg() != nil && o.Pkg() != main && !o.Exported() }) &&
		!slices.ContainsFunc(parts(t), func(part types.Type) bool { return !nameable(part, main) })
}

// typeCode writes down a nameable type.
func typeCode(t types.Type, main *types.Package) code {
	const fence = "\x00" // a struct tag is quoted, and cannot hold it
	fields := strings.Split(types.TypeString(t, func(p *types.Package) string {
		return fence + p.Name() + fence + p.Path() + fence
	}), fence)
	c := text(fields[0])
	for ; len(fields) > 1; fields = fields[3:] {
		name, path, rest := fields[1], fields[2], fields[3]
		if path != main.Path() {
			c = slices.Concat(c, packageRef(name, path), text(rest))
			continue
		}
		end := strings.IndexAny(rest+" ", " ,;[]()}")
		kind, before := refDecl, strings.TrimSuffix(c[len(c)-1].text, "*")
		if strings.HasSuffix(before, "{") || strings.HasSuffix(before, "; ") {
			kind = refEmbedded
		}
		c = slices.Concat(c, reference(kind, rest[1:end]), text(rest[end:]))
	}
	return c
}

// completeTypes gives each variable that a step declares its type, or a witness of it.
func (t *translator) completeTypes(node ast.Node, declared []*variable) {
	left, right := sides(node)
	for i, name := range left {
		object := t.c.info.Defs[name]
		v := t.locals[object]
		switch {
		case v == nil || !slices.Contains(declared, v):
		case nameable(object.Type(), t.c.pkg):
			v.typ = typeCode(object.Type(), t.c.pkg)
		case len(right) == len(left):
			v.witness = t.witness(right[i], 0)
		default:
			v.witness = t.witness(right[0], i)
		}
	}
}

// witness returns an expression with the type of one of expr's values. It has
// stand-ins for the notebook's variables and functions, which may change.
func (t *translator) witness(expr ast.Expr, index int) code {
	var frozen code
	for _, p := range t.codeOf(expr, expr) {
		object := t.objects[p.offset]
		f, isFunction := object.(*types.Func)
		switch {
		case p.ref.kind == refBound && p.ref.bound.witness != nil:
			frozen = append(frozen, p.ref.bound.witness...)
		case p.ref.kind == refBound, p.ref.kind == refDecl && isFunction && f.Signature().TypeParams().Len() == 0:
			frozen = append(frozen, format("(*(*@)(nil))", typeCode(object.Type(), t.c.pkg))...)
		default:
			frozen = append(frozen, p)
		}
	}
	return format("(*@(@))", reference(refPick, fmt.Sprint(index)), frozen)
}
