package plotting

import (
	"cmp"
	"maps"
	"slices"

	"github.com/termhood/termhood/internal/fault"
)

// A label is the text that a figure shows for a key of its data, such as "CBOW" for "cbow".
type label struct{ key, text string }

// Label records that the series, reference or category with this key is shown
// as text. [Figure.Names] can then rename it by either. It suits a function that
// makes a figure for others; to restyle a figure, use Names.
func (f *Figure) Label(key, text string) { f.labels = append(f.labels, label{key, text}) }

// name returns the text to draw for a series, reference or category, which the
// data calls by its key or by its label. It notes both as names that this figure has.
func (s *sheet) name(name string) string {
	i := slices.IndexFunc(s.labels, func(l label) bool { return l.text == name })
	if i < 0 {
		i = slices.IndexFunc(s.labels, func(l label) bool { return l.key == name })
	}
	known := label{name, name}
	if i >= 0 {
		known = label{s.labels[i].key, cmp.Or(s.labels[i].text, name)}
	}
	s.named[known.key], s.named[known.text] = true, true

	for _, candidate := range []string{known.key, known.text} {
		if renamed, ok := s.Names[candidate]; ok {
			return renamed
		}
	}
	return known.text
}

// checkNames refuses a key of Names that renamed nothing in the drawing.
func (s *sheet) checkNames() error {
	for _, key := range slices.Sorted(maps.Keys(s.Names)) {
		if !s.named[key] {
			delete(s.named, "")
			return fault.Inputf("Names has the key %q, but nothing in the figure is called that; %s", key, fault.List(slices.Sorted(maps.Keys(s.named))))
		}
	}
	return nil
}
