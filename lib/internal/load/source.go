// Package load reads sources. A source is the name of a built-in dataset, which
// is downloaded on first use, or else the path of a file, folder or archive.
package load

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/textfile"
)

// Info describes a dataset.
type Info struct {
	// Name is the dataset's name, without any part.
	Name string
	// Parts are the names that may follow it after a slash.
	Parts   []string
	Title   string
	Licence string
	// Credit names those who made and labelled it.
	Credit string
	// Language is that of the source looked up: "en" or "fr".
	Language string
	// Type is the type of mention that its task is about, or empty for all.
	Type string
	// Bytes is the size of the files that the source needs.
	Bytes int64
}

// List returns every built-in dataset.
func List() []Info {
	infos := make([]Info, len(catalogue))
	for i, d := range catalogue {
		infos[i], _ = Lookup(d.Name)
	}
	return infos
}

// Names returns every built-in source, parts included.
func Names() []string {
	var names []string
	for _, d := range catalogue {
		names = append(names, d.Name)
		for _, part := range d.Parts {
			names = append(names, d.Name+"/"+part)
		}
	}
	return names
}

// Builtin reports whether source is a name and not a path.
func Builtin(source string) bool {
	_, ok := resolve(source)
	return ok
}

// Lookup describes the dataset that source names, if it is a name.
func Lookup(source string) (Info, bool) {
	s, ok := resolve(source)
	if !ok {
		return Info{}, false
	}
	info := s.Info
	info.Parts, info.Language = slices.Clone(info.Parts), "en"
	if strings.HasSuffix(s.part, "-fr") {
		info.Language = "fr"
	}
	for _, f := range s.files() {
		info.Bytes += f.size
	}
	return info, true
}

// Root returns the id of the concept above all those of a type of mention in a
// built-in source's ontology, or "" if there is none.
func Root(source, mentionType string) string {
	if s, ok := resolve(source); ok {
		return s.roots[strings.ToLower(mentionType)]
	}
	return ""
}

// A selection is a dataset, or one part of it.
type selection struct {
	*dataset
	layout
	part string
}

func resolve(source string) (selection, bool) {
	name, part, hasPart := strings.Cut(source, "/")
	for _, d := range catalogue {
		if d.Name == name && (!hasPart || slices.Contains(d.Parts, part)) {
			return selection{d, d.layout(part), part}, true
		}
	}
	return selection{}, false
}

// Digest identifies a source's content. For a name it downloads nothing; for a
// path it hashes the files and their relative names, never their place or times.
func Digest(ctx context.Context, source string) (string, error) {
	sum := sha256.New()
	if s, ok := resolve(source); ok {
		fmt.Fprintf(sum, "name %q\n", source)
		for _, f := range s.files() {
			fmt.Fprintln(sum, f.path, f.sha256)
		}
		if s.Name == sampleName {
			fmt.Fprint(sum, sampleOntology, sampleText, sampleTerms)
		}
		return fmt.Sprintf("%x", sum.Sum(nil)), nil
	}
	for _, path := range textfile.Companions(source) {
		files, err := textfile.Stored(ctx, path)
		if err != nil {
			return "", suggestName(source, err)
		}
		for _, f := range files {
			content, err := hash(ctx, f.Raw)
			if err != nil {
				return "", err
			}
			fmt.Fprintf(sum, "file %q %t %s\n", f.Path, f.Member, content)
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)), nil
}

// hash returns the SHA-256 of what open gives, in hexadecimal.
func hash(ctx context.Context, open func() (io.ReadCloser, error)) (string, error) {
	r, err := open()
	if err != nil {
		return "", err
	}
	defer func() { _ = r.Close() }()
	sum := sha256.New()
	for err == nil {
		if _, err = io.CopyN(sum, r, 16<<20); err == nil {
			err = ctx.Err()
		}
	}
	if !errors.Is(err, io.EOF) {
		return "", err
	}
	return fmt.Sprintf("%x", sum.Sum(nil)), nil
}
