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
		ext := filepath.Ext(p)
		if ext != ".txt" && !slices.Contains(annotationExtensions, ext) {
			continue
		}
		for _, other := range append([]string{".txt"}, annotationExtensions...) {
			companion := strings.TrimSuffix(p, ext) + other
			if info, err := os.Stat(companion); other != ext && err == nil && info.Mode().IsRegular() {
				all = append(all, companion)
			}
		}
	}
	return all
}
