package textfile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var annotationExtensions = []string{".a1", ".a2", ".ann"}

// IsAnnotation reports whether the file holds standoff annotations.
func (f File) IsAnnotation() bool { return slices.Contains(annotationExtensions, f.Ext()) }

// Companions returns paths and, after each that names one file of a standoff
// document, that document's other files.
func Companions(paths ...string) []string {
	var all []string
	for _, p := range paths {
		all = append(all, p)
		for _, companion := range PossibleCompanions(p) {
			if info, err := os.Stat(companion); err == nil && info.Mode().IsRegular() {
				all = append(all, companion)
			}
		}
	}
	return all
}

// PossibleCompanions returns the files that would be read with path, if they existed.
func PossibleCompanions(path string) []string {
	ext, family := filepath.Ext(path), append([]string{".txt"}, annotationExtensions...)
	var others []string
	for _, other := range family {
		if other != ext && slices.Contains(family, ext) {
			others = append(others, strings.TrimSuffix(path, ext)+other)
		}
	}
	return others
}

// Hidden reports whether a file or folder of this name is passed over when its folder is read.
func Hidden(name string) bool { return hidden(name) }
