// Package registry keeps definitions by name. Ranking measures, normalizers, steps,
// kinds of figure and commands each have a registry, which holds the built-in
// ones and a user's alike.
package registry

import (
	"maps"
	"slices"
	"sync"

	"github.com/termhood/termhood/internal/fault"
)

// A Registry holds definitions of one kind. It is safe to share between goroutines.
type Registry[Definition any] struct {
	kind   string
	mutex  sync.RWMutex
	byName map[string]Definition
}

// New returns an empty registry. Kind is what messages call a definition, such as "measure".
func New[Definition any](kind string) *Registry[Definition] {
	return &Registry[Definition]{kind: kind, byName: map[string]Definition{}}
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
