package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// A record is one run of a cell, with what it read and wrote.
type record struct {
	Cell
	// parts names the pieces of code in it, as the checker knows them.
	parts []string
	// sources holds, for each name that it read, the run that had written that name.
	sources map[string]*record
	reads   []string
	// writes holds what it left under each name: a declaration's text or a value's digest. That is empty if it cannot be told.
	writes  map[string]string
	symbols map[string]string // of the variables among those
	// replaced tells that the cell has since been run again or deleted.
	replaced bool
	// announced tells that the user has been told that it is out of date.
	announced bool
}

func newRecord(c Cell) *record {
	return &record{Cell: c, sources: map[string]*record{}, writes: map[string]string{}, symbols: map[string]string{}}
}

// add takes in one more piece of the cell. Nearly every cell sets err and ctx anew, so those tie no cells together.
func (r *record) add(e wire.Effects) {
	r.parts = append(r.parts, e.Name)
	for _, name := range e.Reads {
		if _, own := r.writes[name]; !own && name != "err" && name != "ctx" {
			r.reads = append(r.reads, name)
		}
	}
	maps.Copy(r.writes, e.Declares)
	for name, symbol := range e.Assigns {
		if name != "err" && name != "ctx" {
			r.writes[name], r.symbols[name] = "", symbol
		}
	}
}

func (r *record) String() string { return fmt.Sprintf("In[%d]", r.Count) }

// A ledger knows which run of which cell gave each name its meaning, and so which cells are out of date.
type ledger struct {
	// cells holds the latest run of each cell, in the order in which the cells first ran.
	cells   []*record
	writers map[string]*record
}

func (l *ledger) find(id string) int {
	return slices.IndexFunc(l.cells, func(r *record) bool { return id != "" && r.ID == id })
}

// enter records a run, in place of the cell's earlier one.
func (l *ledger) enter(r *record) {
	if l.writers == nil {
		l.writers = map[string]*record{}
	}
	at := l.find(r.ID)
	for _, name := range r.reads {
		source := l.writers[name]
		// A cell such as "n++" that is run again still rests on the cell that declared n.
		if at >= 0 && source == l.cells[at] && source.sources[name] != nil {
			source = source.sources[name]
		}
		if source != nil {
			r.sources[name] = source
		}
	}
	for name := range r.writes {
		l.writers[name] = r
	}
	if at < 0 {
		l.cells = append(l.cells, r)
		return
	}

	// Whoever read a name that has come out the same has as good as read it from the new run.
	old := l.cells[at]
	old.replaced, l.cells[at] = true, r
	for _, reader := range l.cells {
		for name, source := range reader.sources {
			if source == old && reader != r && r.writes[name] != "" && r.writes[name] == old.writes[name] {
				reader.sources[name] = r
			}
		}
	}
	l.moveSourcesBefore(r)
}

// moveSourcesBefore puts a cell that was added later, but that r needs, where it must be in the notebook.
func (l *ledger) moveSourcesBefore(r *record) {
	for _, name := range slices.Sorted(maps.Keys(r.sources)) {
		source, at := r.sources[name], slices.Index(l.cells, r)
		writes := func(other *record) bool { _, ok := other.writes[name]; return ok }
		if from := slices.Index(l.cells, source); from > at && !slices.ContainsFunc(l.cells[:at], writes) {
			l.cells = slices.Insert(slices.Delete(l.cells, from, from+1), at, source)
		}
	}
}

// remove forgets a deleted cell, and says what it leaves behind, if anything.
func (l *ledger) remove(id string) string {
	at := l.find(id)
	if at < 0 {
		return ""
	}
	r := l.cells[at]
	r.replaced, l.cells = true, slices.Delete(l.cells, at, at+1)
	names := l.orphans(func(writer *record) bool { return writer == r })
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("%s was deleted, but what it set is still here, as it would not be after a restart: %s.", r, strings.Join(names, ", "))
}

// orphans lists the names that were last written by a run that is no longer in the notebook, and that passes a test.
func (l *ledger) orphans(test func(writer *record) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.writers)), func(name string) bool { return !l.writers[name].replaced || !test(l.writers[name]) })
}

// outdated reports whether a run's source for a name has been run again, and has written that name otherwise.
func (l *ledger) outdated(reader *record, name string) bool {
	source := reader.sources[name]
	at := l.find(source.ID)
	if !source.replaced || at < 0 || l.cells[at] == reader {
		return false
	}
	_, rewritten := l.cells[at].writes[name]
	return rewritten
}

// stale returns the cells that are out of date, in order, with the names that make each so.
func (l *ledger) stale() (cells []*record, names map[*record][]string) {
	names = map[*record][]string{}
	for _, r := range l.cells {
		for _, name := range slices.Sorted(maps.Keys(r.sources)) {
			if l.outdated(r, name) || names[r.sources[name]] != nil {
				names[r] = append(names[r], name)
			}
		}
		if names[r] != nil {
			cells = append(cells, r)
		}
	}
	return cells, names
}

// news returns a line that names the cells that are out of date, if any has not been named before.
func (l *ledger) news() string {
	cells, _ := l.stale()
	if !slices.ContainsFunc(cells, func(r *record) bool { return !r.announced }) {
		return ""
	}
	labels := make([]string, len(cells))
	for i, r := range cells {
		labels[i], r.announced = r.String(), true
	}
	return "Now out of date: " + strings.Join(labels, ", ") + ". %refresh runs them again."
}

// displaced returns a cell that must run again before r does, because a later one has overwritten what r takes from it.
func (l *ledger) displaced(r *record) *record {
	position := slices.Index(l.cells, r)
	for _, name := range slices.Sorted(maps.Keys(r.sources)) {
		if at := l.find(r.sources[name].ID); 0 <= at && at < position && l.writers[name] != l.cells[at] {
			if _, writes := l.cells[at].writes[name]; writes {
				return l.cells[at]
			}
		}
	}
	return nil
}

// program returns the pieces of code that make up the notebook as it stands. A run that
// is no longer in the notebook is among them only if a cell still reads what it wrote.
func (l *ledger) program() []string {
	var parts []string
	listed := map[*record]bool{}
	var list func(r *record)
	list = func(r *record) {
		listed[r] = true
		for _, name := range slices.Sorted(maps.Keys(r.sources)) {
			if source := r.sources[name]; !listed[source] {
				list(source)
			}
		}
		parts = append(parts, r.parts...)
	}
	for _, r := range l.cells {
		if !listed[r] {
			list(r)
		}
	}
	return parts
}
