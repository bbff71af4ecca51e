package annotate

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/termhood/termhood/lib/internal/annotate/nested"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/general"
	"github.com/termhood/termhood/lib/internal/hashing"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/internal/words"
	"github.com/termhood/termhood/lib/ontology"
)

// This file says what a finder sees of words and spans. A saved model holds
// weights under the hashes of these features, so they are part of its format.

// A trait is a kind of feature.
type trait hashing.Hash

// These are the traits of a word.
const (
	wordItself trait = iota + 1
	wordShape
	wordTag
	wordSuffix
	wordPrefix
	wordRarity
	wordHeads
	wordUses
	wordPair
	wordInName
	wordLongForm
)

// These are the traits of a span.
const (
	spanAny trait = iota + 100
	spanLength
	spanPhrase
	spanEnds
	spanTags
	spanNeighbours
	spanIsName
	spanNameKind
	spanConcept
	spanAncestor
	spanMemory
	spanHead
	spanLongForm
	spanDefines
	spanNesting
)

// of returns the feature of this kind that has some values.
func (t trait) of(values ...hashing.Hash) nested.Feature {
	h := hashing.Hash(t)
	for _, v := range values {
		h = h.With(v)
	}
	return nested.Feature(h.With(0))
}

// priors make a model that has seen nothing mark the names, and little else.
func priors() map[nested.Feature]float32 {
	return map[nested.Feature]float32{spanAny.of(): -5, spanIsName.of(flag(true)): 6}
}

func flag(b bool) hashing.Hash {
	if b {
		return 1
	}
	return 0
}

// magnitude puts counts into groups: 0, 1, 2 to 3, 4 to 7 and so on.
func magnitude(n int) hashing.Hash { return hashing.Hash(bits.Len(uint(max(n, 0)))) }

// A describer gives the features of one page.
type describer struct {
	*page
	names       *nameIndex
	memory, own map[uint32][2]int32
	tags        []hashing.Hash // by token

	named       map[extent][]link.Hit
	longest     map[extent]bool // the names that no other one holds
	inName      []hashing.Hash  // by token: whether it starts, continues or ends such a name
	definitions []words.Definition
	uses        map[string][]extent
	longForms   map[extent]extent // of each use of an acronym
	defining    map[int]extent    // the short form, by the end of its long form
}

func newDescriber(p *page, names *nameIndex, memory, own map[uint32][2]int32) *describer {
	d := &describer{
		page: p, names: names, memory: memory, own: own, inName: make([]hashing.Hash, len(p.tokens)), definitions: words.Definitions(p.Text),
		named: map[extent][]link.Hit{}, longest: map[extent]bool{}, longForms: map[extent]extent{}, defining: map[int]extent{},
	}
	for _, t := range p.tokens {
		d.tags = append(d.tags, hashing.Of(t.tag))
	}

	matches, end := names.Find(p.Text), 0
	slices.SortStableFunc(matches, func(a, b words.Match) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	for _, m := range matches {
		at := extent{m.Start, m.End}
		if d.named[at] = names.Resolve(m.Hits); at.end <= end {
			continue
		}
		d.longest[at], end = true, at.end
		from, to := p.tokensIn(at)
		for i := from; i < to; i++ {
			d.inName[i] = 1 + flag(i == from) + 2*flag(i == to-1)
		}
	}

	d.uses = usesOf(p, d.definitions)
	for _, definition := range slices.Backward(d.definitions) {
		for _, use := range d.uses[definition.Short] {
			d.longForms[use], d.defining[definition.LongEnd] = extent{definition.LongStart, definition.LongEnd}, use
		}
	}
	return d
}

// sentence describes the tokens from to to-1, and the spans of them that could be mentions.
func (d *describer) sentence(from, to int, marks map[extent]bool) nested.Sentence {
	var s nested.Sentence
	for i := from; i < to; i++ {
		s.Words = append(s.Words, d.word(i))
	}
	for first := from; first < to; first++ {
		depth := 0
		for end := first + 1; end <= min(first+nested.MaxWords, to); end++ {
			last := d.tokens[end-1]
			depth += int(flag(last.lower == "(")) - int(flag(last.lower == ")"))
			at := extent{d.tokens[first].Start, last.End}
			if marks[at] || d.named[at] != nil || depth == 0 && d.canBound(first) && (d.canBound(end-1) || last.lower == ")" || last.lower == "+") {
				span := nested.Span{From: int32(first - from), To: int32(end - from), Marked: marks[at]}
				span.Features, span.Nesting = d.span(at, first, end)
				s.Spans = append(s.Spans, span)
			}
		}
	}
	return s
}

// canBound reports whether a token can be the first or the last of a mention.
func (d *describer) canBound(i int) bool {
	t := d.tokens[i]
	return words.IsWord(t.lower) && (!d.language.IsFunctionWord(t.lower) || t.Text == strings.ToUpper(t.Text))
}

// at returns the hash of token i, or 0 beyond the page.
func (d *describer) at(i int) hashing.Hash {
	if i < 0 || i >= len(d.tokens) {
		return 0
	}
	return d.tokens[i].hash
}

func (d *describer) tagAt(i int) hashing.Hash {
	if i < 0 || i >= len(d.tokens) {
		return 0
	}
	return d.tags[i]
}

func (d *describer) word(i int) []nested.Feature {
	t := d.tokens[i]
	rarity := magnitude(int(general.Of(string(d.language)).Rate(t.lower)/general.Rarest)) / 2
	heads, uses := magnitude(d.names.heads[t.stem]), magnitude(d.names.uses[t.stem])
	features := []nested.Feature{
		wordItself.of(t.hash), wordShape.of(shapeOf(t.Text)), wordTag.of(d.tags[i]), wordTag.of(d.tags[i], d.tagAt(i+1)), wordRarity.of(rarity),
		wordHeads.of(heads), wordUses.of(uses), wordUses.of(uses/2, rarity), wordHeads.of(heads/2, uses/2),
		wordInName.of(d.inName[i]), wordPair.of(0, d.at(i-1), t.hash), wordPair.of(1, t.hash, d.at(i+1)),
	}
	for n := 2; n <= 5 && n < len(t.stem); n++ {
		features = append(features, wordSuffix.of(hashing.Of(t.stem[len(t.stem)-n:])), wordPrefix.of(hashing.Of(t.stem[:n+1])))
	}
	if long, ok := d.longForms[extent{t.Start, t.End}]; ok {
		_, end := d.tokensIn(long)
		features = append(features, wordLongForm.of(), wordLongForm.of(d.at(end-1)), wordLongForm.of(1, d.inName[max(end-1, 0)]))
	}
	return features
}

// shapeOf returns the same for words that have capitals, small letters and digits in the same order.
func shapeOf(word string) hashing.Hash {
	var shape hashing.Hash
	for _, r := range words.Shape(word) {
		shape = shape.With(hashing.Hash(r))
	}
	return shape
}

// recalled says how the training documents, the page aside, treat a phrase.
func (d *describer) recalled(from, to int) hashing.Hash {
	hash := d.phraseHash(from, to)
	all, own := d.memory[hash], d.own[hash]
	markedIn, heldBy := int(all[0]-own[0]), int(all[1]-own[1])
	if markedIn == 0 {
		return 0
	}
	return 1 + min(magnitude(markedIn), 3) + 4*hashing.Hash(3*markedIn/(markedIn+heldBy))
}

// span returns the features of a span wherever it stands, and those that count inside another mention.
func (d *describer) span(at extent, from, to int) (features, nesting []nested.Feature) {
	length, phrase, recalled := hashing.Hash(to-from), hashing.Hash(d.phraseHash(from, to)), d.recalled(from, to)
	head, pattern := d.headOf(from, to)
	heads, isName := magnitude(d.names.heads[d.tokens[head].stem]), flag(d.named[at] != nil)
	features = []nested.Feature{
		spanAny.of(), spanLength.of(length), spanPhrase.of(phrase), spanTags.of(pattern),
		spanEnds.of(d.at(from), d.at(to-1)), spanNeighbours.of(d.tagAt(from-1), d.tagAt(to)), spanNeighbours.of(1, d.at(from-1), d.at(to)),
		spanMemory.of(recalled), spanMemory.of(recalled, isName, min(length, 3)), spanMemory.of(1, 1, 1, d.recalled(from+1, to), min(length, 3)),
		spanHead.of(d.at(head)), spanHead.of(1, heads, flag(head == to-1)), spanHead.of(2, d.recalled(head, head+1), flag(head == to-1)),
	}
	if hits := d.named[at]; hits != nil {
		kind := hashing.Hash(hits[0].Scope - ontology.Label).With(flag(words.IsSymbol(hits[0].Text)))
		features = append(features, spanIsName.of(flag(d.longest[at])), spanNameKind.of(kind, min(length, 3)), spanConcept.of(hashing.Of(d.names.ontology.Concept(hits[0].Concept).ID)))
		for _, parent := range d.names.ontology.Concept(hits[0].Concept).Parents {
			features = append(features, spanAncestor.of(hashing.Of(parent)))
		}
	}
	if long, ok := d.longForms[at]; ok {
		first, end := d.tokensIn(long)
		longHead, _ := d.headOf(min(first, end-1), end)
		features = append(features, spanLongForm.of(flag(d.named[long] != nil), isName), spanLongForm.of(1, 1, d.recalled(first, end)),
			spanLongForm.of(2, 2, magnitude(d.names.heads[d.tokens[longHead].stem])), spanLongForm.of(d.at(longHead)))
	}
	if short, ok := d.defining[at.end]; ok {
		features = append(features, spanDefines.of(flag(d.longForms[short] == at), flag(d.named[short] != nil)))
	}
	return features, []nested.Feature{
		spanNesting.of(), spanNesting.of(phrase), spanNesting.of(1, recalled), spanNesting.of(2, isName), spanNesting.of(3, d.tagAt(from-1), d.tagAt(to)),
		spanNesting.of(4, d.at(from-1)), spanNesting.of(5, d.at(to)),
	}
}

// headOf returns the word that says what kind of thing a span is, and a hash of its parts of speech, without repeats.
func (d *describer) headOf(from, to int) (head int, pattern hashing.Hash) {
	head, closed, previous := from, d.language == words.French, extract.Class(255)
	for i := from; i < to; i++ {
		class := extract.ClassOf(d.tokens[i].tag)
		if closed = closed || class == extract.Preposition; !closed && len(d.tokens[i].lower) > 2 {
			head = i
		}
		if class != previous {
			pattern, previous = pattern.With(hashing.Hash(class)), class
		}
	}
	return head, pattern
}
