// Package registry keeps definitions by name. Ranking measures, normalizers, steps,
// kinds of figure and commands each have a registry, which holds the built-in
// ones and a user's alike.
package registry

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/termhood/termhood/internal/fault"
)

// A Registry holds definitions of one kind. It is safe to share between goroutines.
type Registry[Definition any] struct {
	kind   string
	mutex  sync.RWMutex
	byName map[string]Definition
	own    map[string]bool // the names that a user defined
}

// New returns an empty registry. Kind is what messages call a definition, such as "measure".
func New[Definition any](kind string) *Registry[Definition] {
	return &Registry[Definition]{kind: kind, byName: map[string]Definition{}, own: map[string]bool{}}
}

// Define gives a name its definition, in place of any that it had. It returns
// true, so that a file can call it at the top level:
//
//	var _ = measures.Define("frequency", frequency)
func (r *Registry[Definition]) Define(name string, d Definition) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.byName[name] = d
	return true
}

// ownName matches the names that can stand in a spec, a flag and a table's key as they are.
var ownName = regexp.MustCompile(`^\pL[\pL\pN_-]*$`)

// longestName is in letters. It is no part of ownName, which would then take milliseconds to compile at every start.
const longestName = 100

// DefineOwn is Define for a user's definition. It refuses the name of a built-in one,
// which saved models and the papers' specs rely on to mean one thing.
func (r *Registry[Definition]) DefineOwn(name string, d Definition) error {
	if !ownName.MatchString(name) || utf8.RuneCountInString(name) > longestName {
		return fault.Inputf("%q cannot name a %s: use letters, digits, _ and -, with a letter first", name, r.kind)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for taken := range r.byName {
		// Specs and flags take a name in any letter case.
		if replaces := taken == name && r.own[name]; strings.EqualFold(taken, name) && !replaces {
			return fault.Inputf("there is a %s called %s already: give yours another name, such as %q", r.kind, taken, "my_"+name)
		}
	}
	r.byName[name], r.own[name] = d, true
	return nil
}

// IsOwn reports whether a name was given by [Registry.DefineOwn].
func (r *Registry[Definition]) IsOwn(name string) bool {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return r.own[name]
}

// Get returns the definition of a name, or the zero value if there is none.
func (r *Registry[Definition]) Get(name string) Definition {
	d, _ := r.lookup(name)
	return d
}

// Find returns the definition of a name, or an input error that suggests another name.
func (r *Registry[Definition]) Find(name string) (Definition, error) {
	d, ok := r.lookup(name)
	if !ok {
		return d, fault.Inputf("no %s is called %q; %s", r.kind, name, fault.Suggest(name, r.Names()))
	}
	return d, nil
}

func (r *Registry[Definition]) lookup(name string) (Definition, bool) {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	d, ok := r.byName[name]
	return d, ok
}

// Names lists the defined names in alphabetical order.
func (r *Registry[Definition]) Names() []string {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return slices.Sorted(maps.Keys(r.byName))
}
