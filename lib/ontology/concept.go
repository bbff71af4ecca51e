package ontology

import (
	"fmt"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
)

// A Concept is a class of an ontology.
type Concept struct {
	ID, Label string
	Synonyms  []Name
	// Definition says in words what the concept is. It may be empty.
	Definition string
	// Parents are the ids of the concepts that it is_a.
	Parents []string
	// AltIDs are other ids under which it is found.
	AltIDs []string
	// IRI is its address in RDF. It is empty if the file gives none, or if the
	// address follows from the id by the OBO Foundry's rule.
	IRI string
	// Obsolete marks a concept that is no longer to be used.
	Obsolete bool
	// ReplacedBy are the ids of the concepts to use in place of an obsolete one.
	ReplacedBy []string
}

// A Name is a label or a synonym of a concept.
type Name struct {
	Text  string
	Scope Scope
}

// Names returns the concept's label, if it has one, and then its synonyms.
func (c Concept) Names() []Name {
	names := make([]Name, 0, 1+len(c.Synonyms))
	if c.Label != "" {
		names = append(names, Name{c.Label, Label})
	}
	return append(names, c.Synonyms...)
}

// A Scope says how closely a name fits its concept. A closer scope is a
// smaller number, and the zero value is Exact.
type Scope int8

// These are the scope of a label, and OBO's four scopes of a synonym.
const (
	Label   Scope = iota - 1 // the preferred name
	Exact                    // a synonym that means the same
	Narrow                   // one that means something more specific
	Broad                    // one that means something more general
	Related                  // one that is only related
)

var scopeNames = []string{"label", "exact", "narrow", "broad", "related"}

// String returns "label", "exact", "narrow", "broad" or "related".
func (s Scope) String() string {
	if s < Label || s > Related {
		return fmt.Sprintf("Scope(%d)", s)
	}
	return scopeNames[s-Label]
}

// MarshalText writes the scope as String does.
func (s Scope) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a scope's name in any letter case.
func (s *Scope) UnmarshalText(text []byte) error {
	i := slices.Index(scopeNames, strings.ToLower(string(text)))
	if i < 0 {
		return fault.Inputf("there is no scope %q; %s", text, fault.Suggest(string(text), scopeNames))
	}
	*s = Label + Scope(i)
	return nil
}
