package store

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strings"
)

// unstoredMark starts every recipe that the store must not keep. It is long
// enough that no hash starts with it by chance.
const unstoredMark = "\x00not stored\x00"

var unstoredText = hex.EncodeToString([]byte(unstoredMark))

// Unstored returns the recipe of something that cannot be hashed, such as a function
// in a notebook's cell. The store neither keeps nor finds its result, nor that of any
// recipe that has it as a part, so nothing made from it can ever be served stale.
func Unstored() Recipe { return NewRecipe(unstoredText) }

// Storable reports whether the store keeps the recipe's result.
func (r Recipe) Storable() bool { return !bytes.HasPrefix(r[:], []byte(unstoredMark)) }

// inheriting returns r, marked as unstored if one of its parts is.
func (r Recipe) inheriting(parts []string) Recipe {
	if slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(part, unstoredText) }) {
		copy(r[:], unstoredMark)
	}
	return r
}
