package notebook

import (
	"crypto/sha256"
	"fmt"
	"go/token"
	"go/types"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/instrument"
)

// symbols hands out the names that the worker knows things by.
//
// The invariant: one name never stands for two things. The dynamic loader binds
// equal names to the first that it loaded, so a breach would corrupt memory
// silently. Nothing here is ever taken back, even when a cell fails.
type symbols struct {
	numbers map[string]int
	// first holds the version of each type that has the user's name to itself.
	first map[string]string
	// places holds how many local types come before those of each version of a
	// function, and placed how many have a place.
	places map[string]int
	placed int
}

// place returns how many local types must precede a function's in any file.
// The compiler makes a local type's place in its file part of its identity.
func (s *symbols) place(version string, localTypes int) int {
	if _, ok := s.places[version]; !ok {
		s.places[version] = s.placed
		s.placed += localTypes
	}
	return s.places[version]
}

func (s *symbols) number(key string) int {
	if s.numbers[key] == 0 {
		s.numbers[key] = len(s.numbers) + 1
	}
	return s.numbers[key]
}

// marked returns an unexported name, since the worker would look for an exported one in vain.
func (s *symbols) marked(name, key string) string {
	return fmt.Sprint(cell.Mark, name, cell.Mark, s.number(name+" "+key))
}

// fresh returns a name that has never been used.
func (s *symbols) fresh(name string) string { return s.marked(name, fmt.Sprint("#", len(s.numbers))) }

// versions tells the versions of declarations apart.
type versions struct {
	scope   *scope
	methods map[string][]*decl
	known   map[*decl]string
}

func newVersions(s *scope) *versions { return &versions{s, s.methods(), map[*decl]string{}} }

// of hashes a declaration with all that it reaches, so that equal versions
// compile to interchangeable code.
func (v *versions) of(d *decl) string {
	if v.known[d] == "" {
		r := newReach(v.scope, v.methods)
		r.addDecl(d)
		hash := sha256.New()
		fmt.Fprintln(hash, d.key)
		for _, reached := range sortedDecls(r.decls) {
			fmt.Fprintf(hash, "%s %q\n", reached.key, reached.fingerprint)
		}
		for _, reached := range r.sortedVariables() {
			fmt.Fprintln(hash, reached.symbol)
		}
		v.known[d] = string(hash.Sum(nil))
	}
	return v.known[d]
}

// checkNaming is for files that are only type-checked.
type checkNaming struct {
	*symbols
	// users keeps the user's names for declarations, as the cell's own text needs.
	users bool
}

func (n checkNaming) decl(d *decl) string {
	if n.users {
		return d.key
	}
	return cell.Mark + d.key + cell.Mark + "0"
}

func (checkNaming) variable(v *variable) string     { return v.symbol }
func (n checkNaming) local(name, key string) string { return n.marked(name, key) }

func (n checkNaming) special(r ref) (string, bool) {
	if n.users && (r.kind == refDecl || r.kind == refEmbedded) {
		return r.name, true // it may be the cell's own, which no scope has yet
	}
	if r.kind == refContext {
		return "(*" + instrument.Runtime + ".Context())", true
	}
	return instrument.Runtime + "." + r.name, r.kind == refRuntime
}

// workerNaming is for the file that is compiled.
type workerNaming struct {
	checkNaming
	versions *versions
	// run is the name of the cell's function.
	run string
}

func (n workerNaming) decl(d *decl) string {
	switch {
	case d.kind == token.TYPE:
		version := n.versions.of(d)
		if n.first[d.key] == "" && types.Universe.Lookup(d.key) == nil {
			n.first[d.key] = version
		}
		if n.first[d.key] == version {
			return d.key
		}
		return fmt.Sprint(d.key, cell.Mark, n.number(version))
	case d.localTypes > 0:
		// Its local types keep their identity from cell to cell.
		return n.marked(d.key, n.versions.of(d))
	}
	// A copy for each cell has the right line numbers after the same text is run again.
	return n.marked(d.key, n.run)
}
