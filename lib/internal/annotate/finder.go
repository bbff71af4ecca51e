package annotate

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/annotate/nested"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/internal/words"
)

// A Finder is what was learned from annotated text about where mentions are. The zero value knows nothing.
type Finder struct {
	Language string `json:"language"`
	// Spans gives each span its probability. It is nil if there were too few mentions to learn that from.
	Spans *nested.Model `json:"spans,omitempty"`
	// Memory counts, for the hash of each phrase that is marked anywhere, the documents that mark it and those that only hold it.
	Memory map[uint32][2]int32 `json:"memory,omitempty"`
	// Rejected holds phrases that are no mentions, each with a neighbouring word or alone.
	Rejected map[string]bool `json:"rejected,omitempty"`
}

// isEnough reports whether a model of spans beats matching names after so much training, as it did
// in cross-validation on both benchmarks' training parts. A few long documents serve as many short ones do.
func isEnough(documents, mentions int) bool {
	return documents >= 12 && mentions >= 100 || mentions >= 400
}

// training holds the settings that did best in that cross-validation.
var training = nested.Settings{Passes: 12, Rate: 0.05, Damping: 0.1, Dropout: 0.15, Priors: priors()}

// Learn learns from what some documents mark and from what they leave unmarked.
func Learn(ctx context.Context, documents []corpus.Document, model *link.Model) (*Finder, error) {
	text, err := extract.ReadGuessing(ctx, func(yield func(corpus.Document, error) bool) {
		for i := 0; i < len(documents) && yield(documents[i], nil); i++ {
		}
	})
	if err != nil {
		return nil, err
	}
	f := &Finder{Language: text.Language, Rejected: map[string]bool{}}
	pages, marks, count := make([]*page, len(documents)), make([]map[extent]bool, len(documents)), 0
	for i, d := range documents {
		pages[i] = newPage(d, text, int32(i))
		marks[i] = marked(pages[i])
		count += len(marks[i])
	}

	learnsSpans := isEnough(len(documents), count)
	names := newNameIndex(words.Language(f.Language), model, !learnsSpans)
	f.noteRejections(pages, marks, names, !learnsSpans)
	if !learnsSpans {
		return f, ctx.Err()
	}

	own := f.memorize(pages, marks)
	var sentences []nested.Sentence
	for i, p := range pages {
		d := newDescriber(p, names, f.Memory, own[i])
		for from, to := range p.eachSentence {
			sentences = append(sentences, d.sentence(from, to, marks[i]))
		}
	}
	f.Spans, err = nested.Train(ctx, sentences, training)
	return f, err
}

// marked returns the extents of a page's mentions that are in one piece, and cross no earlier one.
func marked(p *page) map[extent]bool {
	var extents []extent
	text := []rune(p.Text)
	for _, m := range p.Mentions {
		if spans := joinFragments(m.Spans, text); len(spans) == 1 {
			extents = append(extents, p.extentOf(spans[0]))
		}
	}
	return setOf(withoutCrossing(extents))
}

func setOf(extents []extent) map[extent]bool {
	set := make(map[extent]bool, len(extents))
	for _, e := range extents {
		set[e] = true
	}
	return set
}

// withoutCrossing drops each extent that crosses one before it in the list.
func withoutCrossing(extents []extent) []extent {
	var kept []extent
	byBoundary := map[int][]extent{}
	const block = 256 // bytes; only the extents that touch the same blocks are compared
	for _, e := range extents {
		if slices.ContainsFunc(slices.Concat(byBoundary[e.start/block], byBoundary[e.end/block]), e.crosses) {
			continue
		}
		for b := e.start / block; b <= e.end/block; b++ {
			byBoundary[b] = append(byBoundary[b], e)
		}
		kept = append(kept, e)
	}
	return kept
}

// surroundings returns the ways in which a place can be like another: it has the same
// phrase after the same word, or before the same word. With neither, only the phrase is left.
func surroundings(p *page, at extent) (phrase string, contexts []string) {
	from, to := p.tokensIn(at)
	phrase = p.language.Key(p.phrase(at))
	if before := p.contentWord(from - 1); before != "" {
		contexts = append(contexts, before+" ["+phrase+"]")
	}
	if after := p.contentWord(to); after != "" && extract.ClassOf(p.tokens[to].tag) == extract.Noun {
		contexts = append(contexts, "["+phrase+"] "+after)
	}
	return "[" + phrase + "]", contexts
}

// noteRejections remembers the places that a curator rejected and, if unmarked
// is set, the names that were left unmarked. What is marked elsewhere is not held against a phrase.
func (f *Finder) noteRejections(pages []*page, marks []map[extent]bool, names *nameIndex, unmarked bool) {
	accepted := map[string]bool{}
	for i, p := range pages {
		for at := range marks[i] {
			phrase, contexts := surroundings(p, at)
			for _, like := range append(contexts, phrase) {
				accepted[like] = true
			}
		}
	}
	reject := func(p *page, at extent, explicit bool) {
		phrase, contexts := surroundings(p, at)
		for _, like := range contexts {
			f.Rejected[like] = f.Rejected[like] || explicit || !accepted[like]
		}
		// With no neighbour to blame, the phrase is rejected where it stands alone, or everywhere if it is never marked.
		if contexts == nil && (explicit || !accepted[phrase]) {
			f.Rejected[phrase] = f.Rejected[phrase] || !accepted[phrase]
			f.Rejected[exactly(p, at)] = true
		}
	}
	for i, p := range pages {
		for _, span := range p.Rejected {
			reject(p, p.extentOf(span), true)
		}
		if !unmarked {
			continue
		}
		covered := make([]bool, len(p.Text)+1)
		for at := range marks[i] {
			for b := at.start; b < at.end; b++ {
				covered[b] = true
			}
		}
		for _, m := range names.Find(p.Text) {
			if !slices.Contains(covered[m.Start:m.End], true) {
				reject(p, extent{m.Start, m.End}, false)
			}
		}
	}
	maps.DeleteFunc(f.Rejected, func(_ string, rejected bool) bool { return !rejected })
}

// exactly returns a place's phrase between the two tokens on each side of it.
func exactly(p *page, at extent) string {
	from, to := p.tokensIn(at)
	var around []string
	for _, t := range p.tokens[max(from-2, 0):min(to+2, len(p.tokens))] {
		around = append(around, t.lower)
	}
	return strings.Join(around, " ")
}

// rejects reports whether a place is like one that was rejected.
func (f *Finder) rejects(p *page, at extent) bool {
	if len(f.Rejected) == 0 {
		return false
	}
	phrase, contexts := surroundings(p, at)
	return slices.ContainsFunc(append(contexts, phrase, exactly(p, at)), func(like string) bool { return f.Rejected[like] })
}

// memorize fills the memory, and returns each page's own part in it. A page must not see that
// part in training, or the model would trust a list that is never so complete for a new text.
func (f *Finder) memorize(pages []*page, marks []map[extent]bool) []map[uint32][2]int32 {
	const markedIn, heldBy = 0, 1
	f.Memory = map[uint32][2]int32{}
	own := make([]map[uint32][2]int32, len(pages))
	for i, p := range pages {
		own[i] = map[uint32][2]int32{}
		for at := range marks[i] {
			own[i][p.phraseHash(p.tokensIn(at))] = [2]int32{markedIn: 1}
		}
		for hash := range own[i] {
			f.Memory[hash] = [2]int32{markedIn: f.Memory[hash][markedIn] + 1}
		}
	}
	for i, p := range pages {
		for from := range p.tokens {
			for to := from + 1; to <= min(from+nested.MaxWords, len(p.tokens)); to++ {
				hash := p.phraseHash(from, to)
				if counts, known := f.Memory[hash]; known && own[i][hash] == [2]int32{} {
					counts[heldBy]++
					f.Memory[hash], own[i][hash] = counts, [2]int32{heldBy: 1}
				}
			}
		}
	}
	return own
}

// find returns the places of a page that are probably mentions, in order, with their concepts undecided.
func (f *Finder) find(p *page, names *nameIndex, least float64) []place {
	const negligible = 0.002
	d := newDescriber(p, names, f.Memory, nil)
	var places []place
	for from, to := range p.eachSentence {
		s := d.sentence(from, to, nil)
		for i, probability := range f.Spans.Probabilities(&s) {
			if probability > negligible {
				at := extent{p.tokens[from+int(s.Spans[i].From)].Start, p.tokens[from+int(s.Spans[i].To)-1].End}
				places = append(places, place{Link{Concept: undecided, Basis: ByLearning}, at, probability})
			}
		}
	}
	places = d.agreeOnAcronyms(places)

	// Of two that cross, the likelier stays.
	places = slices.DeleteFunc(places, func(at place) bool { return at.confidence < least })
	slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(b.confidence, a.confidence) })
	extents := make([]extent, len(places))
	for i, at := range places {
		if extents[i] = at.extent; at.Basis == ByLearning && d.named[at.extent] != nil {
			places[i].Basis = ByName
		}
	}
	kept := setOf(withoutCrossing(extents))
	places = slices.DeleteFunc(places, func(at place) bool { return !kept[at.extent] })
	slices.SortFunc(places, func(a, b place) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	return places
}

// agreeOnAcronyms moves the probability of each use of an acronym halfway toward that of its long form.
func (d *describer) agreeOnAcronyms(places []place) []place {
	ending, within := map[int]float64{}, map[extent]int{}
	for i, at := range places {
		ending[at.end], within[at.extent] = min(ending[at.end]+at.confidence, 1), i
	}
	for _, definition := range d.definitions {
		for _, use := range d.uses[definition.Short] {
			if i, ok := within[use]; ok && places[i].Basis != ByAcronym {
				places[i].confidence, places[i].Basis = (places[i].confidence+ending[definition.LongEnd])/2, ByAcronym
			}
		}
	}
	return places
}
