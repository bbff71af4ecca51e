package pipeline

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/termhood/termhood/internal/store"
)

func TestRecipeFollowsValuesNotAddresses(t *testing.T) {
	type options struct {
		Alpha *float64
		Words []string
		Watch func()
	}
	id := func(o options) store.Recipe { return recipe("stored", o) }
	if first, second := 1.0, 1.0; id(options{Alpha: &first}) != id(options{Alpha: &second}) {
		t.Error("equal options have different recipes")
	}
	if id(options{Watch: func() {}}).Storable() {
		t.Error("what a function gave would be stored, though it may give anything")
	}
	seen := map[store.Recipe]bool{recipe("claim", options{}): true, recipe("stored", options{}, digestID("x")): true}
	for _, o := range []options{{}, {Alpha: new(0.0)}, {Alpha: new(1.0)}, {Words: []string{"a", "b"}}, {Words: []string{"ab"}}} {
		if seen[id(o)] {
			t.Errorf("%+v shares its recipe", o)
		}
		seen[id(o)] = true
	}
}

func TestStoredComputesOnceAndKeepsNoFailure(t *testing.T) {
	ctx, id, failure := store.With(t.Context(), store.Open(t.TempDir())), digestID("once"), errors.New("failed")
	if _, err := stored(ctx, id, func() ([]int, error) { return []int{0}, failure }); !errors.Is(err, failure) {
		t.Fatalf("got error %v", err)
	}
	var calls atomic.Int32
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			got, err := stored(ctx, id, func() ([]int, error) { calls.Add(1); return []int{7}, nil })
			if err != nil || got[0] != 7 {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
	group.Wait()
	if calls.Load() != 1 {
		t.Errorf("computed %d times", calls.Load())
	}
}

func TestAnEntryThatCannotBeDecodedIsComputedAgain(t *testing.T) {
	s, id := store.Open(t.TempDir()), digestID("garbled")
	if err := s.Put(id, []byte("not gob")); err != nil {
		t.Fatal(err)
	}
	// The second call finds the entry that the first has put in its place.
	for _, computed := range []int{7, 8} {
		got, err := stored(store.With(t.Context(), s), id, func() (int, error) { return computed, nil })
		if err != nil || got != 7 {
			t.Errorf("got %v, %v; want 7", got, err)
		}
	}
}
