package registry

import (
	"slices"
	"testing"

	"github.com/termhood/termhood/internal/fault"
)

func TestASecondDefinitionReplacesTheFirst(t *testing.T) {
	r := New[int]("number")
	r.Define("two", 3)
	r.Define("one", 1)
	r.Define("two", 2)
	if got, err := r.Find("two"); got != 2 || err != nil || !slices.Equal(r.Names(), []string{"one", "two"}) {
		t.Errorf("two is %d (error: %v), among %q", got, err, r.Names())
	}
	if _, err := r.Find("tow"); !fault.IsInput(err) || err.Error() != `no number is called "tow"; did you mean "two"?` {
		t.Errorf("a slip gives %v", err)
	}
}
