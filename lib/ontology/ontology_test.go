package ontology

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAncestorsTakeTheShortestWay(t *testing.T) {
	o, err := New([]Concept{{ID: "d", Parents: []string{"c", "a"}}, {ID: "c", Parents: []string{"b"}}, {ID: "b", Parents: []string{"a"}}, {ID: "a"}, {ID: "e"}})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]Ancestor{{0, 1}, {1, 2}, {2, 1}, {3, 0}}, o.Ancestors(3)); diff != "" {
		t.Error(diff)
	}
	if !slices.Equal(o.Descendants(1), []int{1, 2, 3}) || !slices.Equal(o.Children(0), []int{1, 3}) || !slices.Equal(o.Roots(), []int{0, 4}) {
		t.Errorf("descendants %v, children %v, roots %v", o.Descendants(1), o.Children(0), o.Roots())
	}
}
