// Package usercode keeps track of the Go code that users define methods with: how
// it enters the keys of results, and how it is called safely.
//
// Code comes in two ways. The files that a spec names are compiled into a copy of
// termhood, which knows their hash, so their results are stored like any other. A
// function from a notebook or a program may read variables that change at any time,
// so nothing that depends on it is stored.
package usercode

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"runtime/debug"
	"sync"

	"github.com/termhood/termhood/internal/store"
)

// The linker sets these in a copy of termhood that has a spec's files compiled in,
// to the hashes of those files and of termhood's own source. See [Files.Build].
var compiledFiles, compiledSource string

var definitions struct {
	sync.Mutex
	refused error // the first that failed
	// started is set once the compiled files have been initialised, and late by a
	// definition after that, which may hold values that the files' hash does not cover.
	started, late bool
}

// Defined notes the outcome of an attempt to define a method, and returns it.
func Defined(err error) error {
	definitions.Lock()
	defer definitions.Unlock()
	definitions.refused, definitions.late = cmp.Or(definitions.refused, err), definitions.started
	return err
}

// Recipe stands for the user's code in the key of a result that depends on it.
func Recipe() store.Recipe {
	definitions.Lock()
	defer definitions.Unlock()
	if compiledFiles == "" || definitions.late {
		return store.Unstored()
	}
	return store.NewRecipe(compiledFiles, compiledSource)
}

// A Name is the value of an option that names a method, such as a measure.
type Name interface {
	// IsOwn reports whether a user defined the method.
	IsOwn() bool
}

// KeyParts returns what a struct of options adds to a key beyond its spelling:
// nothing, unless it names a user's method or holds a function.
func KeyParts(opts reflect.Value) []string {
	var parts []string
	switch opts.Kind() {
	case reflect.Func:
		if !opts.IsNil() {
			parts = []string{store.Unstored().String()}
		}
	case reflect.String:
		// A copy is asked, since an unexported field's own methods cannot be called.
		if name, ok := reflect.TypeAssert[Name](reflect.ValueOf(opts.String()).Convert(opts.Type())); ok && name.IsOwn() {
			parts = []string{Recipe().String()}
		}
	case reflect.Pointer, reflect.Interface:
		parts = KeyParts(opts.Elem())
	case reflect.Struct:
		for _, field := range opts.Fields() {
			parts = append(parts, KeyParts(field)...)
		}
	case reflect.Slice, reflect.Array:
		for i := range opts.Len() {
			parts = append(parts, KeyParts(opts.Index(i))...)
		}
	}
	return parts
}

// A Guard makes the calls of one user's function. It makes them one at a time, so
// that the function may keep a cache in a plain map while a sweep runs on all cores.
type Guard struct {
	// What names the function in messages, such as "the measure mine".
	What  string
	mutex sync.Mutex
}

// Do calls f, and turns a panic in it into an error that shows where it happened.
func (g *Guard) Do(ctx context.Context, f func() error) (err error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	defer func() {
		if p := recover(); p != nil {
			// The kernel interrupts a cell's function by a panic.
			err = cmp.Or(ctx.Err(), fmt.Errorf("%s panicked: %v\n%s", g.What, p, debug.Stack()))
		}
	}()
	return f()
}
