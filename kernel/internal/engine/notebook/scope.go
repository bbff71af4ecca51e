package notebook

import (
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
)

// A decl is one constant, type, function or method.
type decl struct {
	// key is its name, or "T.name" for a method of the type in receiver.
	key, receiver string
	kind          token.Token
	// head is all of it but a function's body.
	head, body code
	// parameters and arguments are "[K comparable]" and "[K]" for a generic type.
	parameters code
	arguments  string
	// aliasOf is the name on the right of a plain alias.
	aliasOf string
	// passing tells that it lasts only for its cell, as init does.
	passing, noinline bool
	// localTypes counts the types that a function defines.
	localTypes int

	doc         string
	source      *cell.Source
	offset      int
	fingerprint string
}

// A variable is a package-level variable of the worker.
type variable struct {
	name, symbol string
	// typ is its type. If that cannot be written down, as for
	// binary.LittleEndian, witness is an expression of that type, which is never evaluated.
	typ, witness code
	// layout describes the memory of all that the value can point to.
	layout string
	// shown is the type as the user would write it.
	shown   string
	isError bool
	// hides tells that a declaration of the same name lives on, as in "point := point{}".
	hides bool
	// yields tells that a package of the same name was imported later.
	yields bool
}

// A scope is what a notebook has declared. Once committed, it never changes.
type scope struct {
	decls map[string]*decl
	// suspended holds the declarations that no longer compile, with the reason.
	// They come back when what they need does.
	suspended map[string]string
	variables map[string]*variable
	// imports maps names to paths, and dots lists the paths imported with a dot.
	imports map[string]string
	dots    []string
	// incomplete tells that names were taken away unchecked, so that suspended may lack some.
	incomplete bool
}

func newScope() *scope {
	return &scope{decls: map[string]*decl{}, suspended: map[string]string{}, variables: map[string]*variable{}, imports: map[string]string{}}
}

func (s *scope) clone() *scope {
	return &scope{maps.Clone(s.decls), maps.Clone(s.suspended), maps.Clone(s.variables), maps.Clone(s.imports), slices.Clone(s.dots), false}
}

// active returns the declaration with a key, unless it is suspended.
func (s *scope) active(key string) *decl {
	if _, suspended := s.suspended[key]; suspended {
		return nil
	}
	return s.decls[key]
}

func (s *scope) activeDecls() []*decl {
	var decls []*decl
	for _, key := range slices.Sorted(maps.Keys(s.decls)) {
		if d := s.active(key); d != nil {
			decls = append(decls, d)
		}
	}
	return decls
}

func (s *scope) sortedVariables() []*variable {
	return slices.SortedFunc(maps.Values(s.variables), func(a, b *variable) int { return strings.Compare(a.name, b.name) })
}

// resolve returns what a reference means now. A name that was a function's may
// have become a variable's, and the reverse.
func (s *scope) resolve(r ref) (*decl, *variable) {
	switch r.kind {
	case refBound:
		return nil, r.bound
	case refVariable, refDecl, refEmbedded:
		d, v := s.active(r.name), s.variables[r.name]
		if v != nil && (d == nil || r.kind == refVariable) {
			return nil, v
		}
		return d, nil
	}
	return nil, nil
}

// remove forgets a declaration, and a type's methods.
func (s *scope) remove(key string) {
	maps.DeleteFunc(s.decls, func(k string, d *decl) bool { return k == key || d.receiver == key })
}

// assign makes a name mean a variable.
func (s *scope) assign(v *variable) {
	if s.variables[v.name] = v; !v.hides {
		s.remove(v.name)
	}
}

// A reach is all that some code needs: declarations, the methods of their types, and variables.
type reach struct {
	scope     *scope
	methods   map[string][]*decl
	decls     map[*decl]bool
	variables map[string]*variable // by symbol
}

func (s *scope) methods() map[string][]*decl {
	methods := map[string][]*decl{}
	for key, d := range s.decls {
		if d.receiver != "" && s.active(key) != nil {
			methods[d.receiver] = append(methods[d.receiver], d)
		}
	}
	return methods
}

func newReach(s *scope, methods map[string][]*decl) *reach {
	return &reach{s, methods, map[*decl]bool{}, map[string]*variable{}}
}

func (r *reach) add(c code) {
	for _, p := range c {
		if d, v := r.scope.resolve(p.ref); d != nil {
			r.addDecl(d)
		} else if v != nil && r.variables[v.symbol] == nil {
			r.variables[v.symbol] = v
			r.add(v.typ)
			r.add(v.witness)
		}
	}
}

func (r *reach) addDecl(d *decl) {
	if r.decls[d] {
		return
	}
	r.decls[d] = true
	r.add(d.head)
	r.add(d.body)
	for _, method := range r.methods[d.key] {
		r.addDecl(method)
	}
}

func (r *reach) sortedVariables() []*variable {
	return slices.SortedFunc(maps.Values(r.variables), func(a, b *variable) int { return strings.Compare(a.symbol, b.symbol) })
}
