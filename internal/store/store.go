// Package store keeps costly results on disk under the hash of what made them,
// so that notebooks, specs and commands share them.
//
// There are no locks and no index, so any number of processes can share a store,
// on a network file system too. An entry is written under a unique name and then
// renamed, and it ends with its own hash: a damaged entry is a miss.
package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/uuid"

	"github.com/termhood/termhood/internal/home"
	"github.com/termhood/termhood/internal/outfile"
)

// header starts every entry, and gives the version of its format.
const header = "termhood store 1\n"

// A Recipe is the hash of all that determines a result: the code, the resolved
// parameters and the inputs.
type Recipe [sha256.Size]byte

// NewRecipe hashes parts, in order.
func NewRecipe(parts ...string) Recipe {
	h := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(h, "%d:%s", len(part), part)
	}
	return Recipe(h.Sum(nil)).inheriting(parts)
}

// String returns the recipe in hexadecimal.
func (r Recipe) String() string { return hex.EncodeToString(r[:]) }

// A Store is a folder of results, made when the first is put there.
type Store struct{ dir string }

// Open returns the store in dir.
func Open(dir string) *Store { return &Store{dir} }

// Dir returns the store's folder.
func (s *Store) Dir() string { return s.dir }

type storeKey struct{}

// With returns a context whose work keeps its results in s.
func With(ctx context.Context, s *Store) context.Context {
	return context.WithValue(ctx, storeKey{}, s)
}

// From returns the store given to [With], or else the one under [Home].
func From(ctx context.Context) (*Store, error) {
	if s, ok := ctx.Value(storeKey{}).(*Store); ok {
		return s, nil
	}
	home, err := home.Dir()
	if err != nil {
		return nil, err
	}
	return Open(filepath.Join(home, "store")), nil
}

func (s *Store) path(r Recipe) string {
	name := r.String()
	return filepath.Join(s.dir, name[:2], name)
}

// seal binds a result to its recipe, so that an entry under a wrong name is a miss too.
func seal(r Recipe, result []byte) []byte {
	h := sha256.New()
	h.Write(r[:])
	h.Write(result)
	return h.Sum(nil)
}

// Get returns the result of a recipe, if the store holds it intact.
func (s *Store) Get(r Recipe) (result []byte, ok bool) {
	entry, err := os.ReadFile(s.path(r))
	if err != nil || len(entry) < len(header)+sha256.Size || !bytes.HasPrefix(entry, []byte(header)) {
		return nil, false
	}
	end := len(entry) - sha256.Size
	if result = entry[len(header):end:end]; !bytes.Equal(seal(r, result), entry[end:]) {
		return nil, false
	}
	return result, true
}

// Put keeps the result of a recipe.
func (s *Store) Put(r Recipe, result []byte) error {
	if !r.Storable() {
		return nil
	}
	err := s.put(r, result)
	if errors.Is(err, fs.ErrNotExist) {
		// The store was emptied under the write, which then counts as cleaned too.
		return nil
	}
	return s.Explain(err)
}

// Explain words the error of a write to the store's folder, if there is one, and says how to move the store.
func (s *Store) Explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w (TERMHOOD_HOME can name another place for it)", outfile.Explain("to the store in "+s.dir, err))
}

func (s *Store) put(r Recipe, result []byte) error {
	path := s.path(r)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	f, err := os.Create(path + "." + uuid.NewString())
	if err != nil {
		return err
	}
	// Hashing a large result takes about as long as writing it, so the two go on together.
	sealed := make(chan []byte, 1)
	go func() { sealed <- seal(r, result) }()
	write := func(part []byte) {
		if err == nil {
			_, err = f.Write(part)
		}
	}
	write([]byte(header))
	write(result)
	write(<-sealed)
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
	}
	return err
}
