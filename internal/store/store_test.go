package store

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func Example() {
	dir, _ := os.MkdirTemp("", "store")
	defer os.RemoveAll(dir)
	s := Open(dir)
	_ = s.Put(NewRecipe("square", "12"), []byte("144"))
	result, ok := s.Get(NewRecipe("square", "12"))
	_, other := s.Get(NewRecipe("square1", "2"))
	fmt.Println(string(result), ok, other)
	// Output: 144 true false
}

func TestAnyDamageIsAMiss(t *testing.T) {
	s, r := Open(t.TempDir()), NewRecipe("a")
	if err := s.Put(r, []byte("result")); err != nil {
		t.Fatal(err)
	}
	whole, _ := os.ReadFile(s.path(r))
	for i := range whole {
		flipped := append([]byte(nil), whole...)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:i]} {
			if err := os.WriteFile(s.path(r), damaged, 0o666); err != nil {
				t.Fatal(err)
			}
			if result, ok := s.Get(r); ok {
				t.Fatalf("served %q with damage at byte %d", result, i)
			}
		}
	}
}

func TestCleanRemovesOnlyOldEntries(t *testing.T) {
	s, old, fresh := Open(t.TempDir()), NewRecipe("old"), NewRecipe("fresh")
	thesis, longAgo := filepath.Join(s.Dir(), "thesis.tex"), time.Now().Add(-48*time.Hour)
	for _, err := range []error{
		s.Put(old, nil), s.Put(fresh, nil), os.WriteFile(thesis, nil, 0o666),
		os.Chtimes(s.path(old), longAgo, longAgo), os.Chtimes(thesis, longAgo, longAgo),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	removed, err := s.Clean(time.Hour)
	_, hasOld := s.Get(old)
	_, hasFresh := s.Get(fresh)
	_, lost := os.Stat(thesis)
	if err != nil || removed.Entries != 1 || hasOld || !hasFresh || lost != nil {
		t.Errorf("removed %v, error %v; old kept %v, fresh kept %v, other file: %v", removed, err, hasOld, hasFresh, lost)
	}
}
