// Package dataset knows the corpora and ontologies that termhood can fetch by name.
//
// A source is a built-in name, such as "genia" or "bb3-2016/dev", or else the
// path of a file, folder or archive; write "./genia" for a folder of that name.
// A named dataset is downloaded on first use, from addresses pinned to a commit
// or from the folder or URL in TERMHOOD_DATA_MIRROR, and checked against its
// SHA-256 at every use. Only "sample", a small model-labelled teaching sample,
// is part of the program.
package dataset

import (
	"context"

	"github.com/termhood/termhood/lib/internal/load"
)

// Info describes a dataset: its Name, Parts, Title, Licence and Credit, and
// the Language and size in Bytes of the source that was looked up.
type Info = load.Info

// Names returns every built-in source: each dataset, and then its parts.
func Names() []string { return load.Names() }

// Lookup describes the dataset that a source names. It is not ok for a path.
func Lookup(source string) (Info, bool) { return load.Lookup(source) }

// Builtin reports whether a source is a name and not a path.
func Builtin(source string) bool { return load.Builtin(source) }

// Digest identifies a source's content. For a name it downloads nothing; for a
// path it hashes the files and their relative names, never their place or times.
func Digest(ctx context.Context, source string) (string, error) { return load.Digest(ctx, source) }

// Folder returns the folder that holds the fetched files. A copy of it serves as a mirror.
func Folder() (string, error) { return load.Folder() }

// Fetch puts the files of a built-in source under [Folder], unless they are there and intact.
func Fetch(ctx context.Context, source string) error { return load.Fetch(ctx, source) }

// Fetched reports whether a built-in source can be read without a download.
func Fetched(source string) bool { return load.Fetched(source) }
