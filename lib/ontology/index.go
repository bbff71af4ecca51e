package ontology

import (
	"slices"
	"strings"
)

// Index returns the number of the concept with the given id. It also knows
// alternative ids, and obsolete ids that lead to one replacement.
//
// Where only one concept fits, the id may also be in another letter case, be
// its IRI ("…/obo/GO_0005623"), lack its prefix ("D003920" for "MESH:D003920")
// or, as brat writes it, follow the name of a database.
func (o *Ontology) Index(id string) (int, bool) {
	if i, ok := o.index[id]; ok {
		return i, true
	}
	o.looseOnce.Do(o.indexLooseForms)
	if i, ok := o.loose[looseID(id)]; ok && i != ambiguous {
		return i, true
	}
	_, inner, _ := strings.Cut(id, ":")
	i, ok := o.index[inner]
	return i, ok
}

// ambiguous stands in the loose index for a form that fits several concepts.
const ambiguous = -1

// looseID returns what the spellings of one id have in common.
func looseID(id string) string {
	if _, name, ok := strings.Cut(id, "/obo/"); ok {
		id = name
	}
	return strings.ToUpper(strings.ReplaceAll(strings.TrimSpace(id), "_", ":"))
}

// indexLooseForms fills the index of other spellings. It is as large as the
// rest of the ontology and seldom needed, so it waits for the first miss.
func (o *Ontology) indexLooseForms() {
	o.loose = make(map[string]int, 2*len(o.index))
	add := func(form string, i int) {
		if other, taken := o.loose[form]; taken && other != i {
			i = ambiguous
		}
		o.loose[form] = i
	}
	for id, i := range o.index {
		full := looseID(id)
		add(full, i)
		if _, bare, ok := strings.Cut(full, ":"); strings.Contains(full, "://") {
			add(full[strings.LastIndexAny(full, "/#")+1:], i)
		} else if ok && !strings.Contains(bare, ":") {
			add(bare, i)
		}
	}
	for i, c := range o.concepts {
		add(looseID(c.IRI), i)
	}
	delete(o.loose, "")
}

// indexIDs indexes the live concepts. An id wins over an equal alternative id.
func (b *builder) indexIDs() {
	b.index = make(map[string]int, b.Len())
	for i, c := range b.concepts {
		b.index[c.ID] = i
	}
	for i, c := range b.concepts {
		for _, alt := range c.AltIDs {
			b.claim(alt, i)
		}
	}
}

func (b *builder) claim(id string, i int) {
	if _, taken := b.index[id]; !taken {
		b.index[id] = i
	}
}

// indexReplacements lets the id of an obsolete concept find its replacement.
// That may be obsolete in turn, so each chain is followed to its end, once.
func (b *builder) indexReplacements() {
	places := make(map[string]int, len(b.obsolete))
	for k, c := range b.obsolete {
		for _, alt := range c.AltIDs {
			places[alt] = k
		}
	}
	for k, c := range b.obsolete {
		places[c.ID] = k
	}
	followed := make([]bool, len(b.obsolete))
	for start := range b.obsolete {
		var chain []int
		k, ok := start, true
		for ; ok && !followed[k]; k, ok = places[b.replacement(k)] {
			followed[k], chain = true, append(chain, k)
		}
		if at := slices.Index(chain, k); ok && at >= 0 {
			b.warnOfCycle(chain[at:])
		}
		for _, k := range slices.Backward(chain) {
			if i, live := b.index[b.replacement(k)]; live {
				for _, id := range append([]string{b.obsolete[k].ID}, b.obsolete[k].AltIDs...) {
					b.claim(id, i)
				}
			}
		}
	}
}

// replacement returns the id that replaces obsolete concept k, or "" unless there is exactly one.
func (b *builder) replacement(k int) string {
	if ids := b.obsolete[k].ReplacedBy; len(ids) == 1 {
		return ids[0]
	}
	return ""
}

func (b *builder) warnOfCycle(cycle []int) {
	var ids []string
	for _, k := range cycle {
		ids = append(ids, b.obsolete[k].ID)
	}
	b.warn(b.obsoleteSources[cycle[0]], -1, "replaced_by forms a cycle, so these ids have no replacement: %.300s", strings.Join(append(ids, ids[0]), " -> "))
}
