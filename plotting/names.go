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
// data calls by its key or by its label.
func (s *sheet) name(name string) string {
	i := slices.IndexFunc(s.labels, func(l label) bool { return l.text == name })
	if i < 0 {
		i = slices.IndexFunc(s.labels, func(l label) bool { return l.key == name })
	}
	known := label{name, name}
	if i >= 0 {
		known = label{s.labels[i].key, cmp.Or(s.labels[i].text, name)}
	}
	shown := s.rename(known.key, known.text)
	if s.parent != nil {
		shown = s.parent.rename(known.key, known.text, shown)
	}
	return shown
}

// rename returns what Names has for the first of a thing's names that it knows,
// or else the last of those names. It notes them all for checkNames.
func (s *sheet) rename(names ...string) string {
	for _, name := range names {
		s.named[name] = true
	}
	for _, name := range names {
		if renamed, ok := s.Names[name]; ok {
			return renamed
		}
	}
	return names[len(names)-1]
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

// A roster numbers the series of a figure, and a series' number chooses its
// colour, dash and marker. Panels share their seats, so that a name looks the same in each.
type roster struct {
	seats map[seat]int
	seen  map[string]int // how often this sheet has asked for each name
}

// A seat is a name, and the number of earlier series of that name in the same panel.
type seat struct {
	name    string
	earlier int
}

func newRoster() roster { return roster{map[seat]int{}, map[string]int{}} }

// seat returns the number of a sheet's next series.
func (r roster) seat(name string) int {
	key := seat{name, r.seen[name]}
	r.seen[name]++
	if _, taken := r.seats[key]; !taken {
		r.seats[key] = len(r.seats)
	}
	return r.seats[key]
}
