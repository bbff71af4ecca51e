package annotate

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/link"
)

// undecided stands for the concept of a name that the model has to settle.
const undecided = -1

// A name is a label, a synonym or a training mention.
type name struct {
	text    string
	concept int
	label   bool
	// acronym says that only its own letter case matches: ALL is a leukaemia, and "all" is not.
	acronym bool
}

// A lexicon finds names in a text, whatever their letter case, hyphens and plurals.
type lexicon struct {
	text  *extract.Text
	forms [][]string // the pieces of each of the text's forms

	// The names form a trie of pieces, whose root is node 0.
	edges map[edge]int
	names map[int][]name
	// heads counts the names that each piece heads. In a large ontology almost
	// any noun heads one, so there it takes several, or one that is the piece alone.
	heads  map[string]int
	enough int
}

type edge struct {
	from  int
	piece string
}

func newLexicon(text *extract.Text, model *link.Model) *lexicon {
	x := &lexicon{text: text, edges: map[edge]int{}, names: map[int][]name{}, heads: map[string]int{}, enough: 1 + len(model.Concepts())/conceptsPerHead}
	for _, form := range text.Forms {
		x.forms = append(x.forms, x.pieces(form))
	}
	for _, i := range model.Concepts() {
		c := model.Ontology().Concept(i)
		shouted := c.Label == strings.ToUpper(c.Label)
		x.add(name{c.Label, i, true, isAcronym(c.Label, shouted)})
		for _, synonym := range c.Synonyms {
			x.add(name{synonym.Text, i, false, isAcronym(synonym.Text, shouted)})
		}
	}
	for _, mention := range model.Mentions() {
		x.add(name{mention, undecided, false, isAcronym(mention, false)})
	}
	return x
}

// isAcronym reports whether s is a short word in capitals. Where labels are in
// capitals anyway, it has to be shorter.
func isAcronym(s string, shouted bool) bool {
	longest := 6
	if shouted {
		longest = 3
	}
	capitals := len(slices.DeleteFunc([]rune(s), func(r rune) bool { return !unicode.IsUpper(r) }))
	return len(s) <= longest && 2*capitals > len(s) || len(s) <= 2
}

var possessives = strings.NewReplacer("'s", "", "’s", "")

// pieces cuts s into singular lower-case words and single signs. Spaces, hyphens
// and apostrophes only separate, and a possessive s is dropped.
func (x *lexicon) pieces(s string) []string {
	var pieces []string
	s = possessives.Replace(strings.ToLower(s))
	for s != "" {
		end := strings.IndexFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
		if end < 0 {
			end = len(s)
		}
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case end > 0:
			pieces, size = append(pieces, x.singular(s[:end])), end
		case !unicode.IsSpace(r) && !unicode.Is(unicode.Pd, r) && !strings.ContainsRune("'’_", r):
			pieces = append(pieces, s[:size])
		}
		s = s[size:]
	}
	return pieces
}

var irregular = map[string]string{
	"children": "child", "men": "man", "women": "woman", "mice": "mouse", "lice": "louse", "geese": "goose", "teeth": "tooth", "feet": "foot",
	"leaves": "leaf", "calves": "calf", "wolves": "wolf", "hooves": "hoof", "shelves": "shelf", "knives": "knife", "oxen": "ox",
}

// singular gives one form to a word and its plural. For Latin words that form
// need not be the singular: "alga", "bacteria" and "fungi".
func (x *lexicon) singular(word string) string {
	if x.text.Language == "en" {
		if one, ok := irregular[word]; ok {
			return one
		}
		for _, ending := range [][2]string{{"ae", "a"}, {"ium", "ia"}, {"gus", "gi"}, {"lus", "li"}, {"cus", "ci"}} {
			if stem, ok := strings.CutSuffix(word, ending[0]); ok && len(stem) > 2 {
				return stem + ending[1]
			}
		}
	}
	return x.text.Singular(word)
}

func (x *lexicon) add(n name) {
	if !strings.ContainsFunc(n.text, unicode.IsLetter) || utf8.RuneCountInString(n.text) < 2 || !n.acronym && len(corpus.Words(n.text)) == 0 {
		return
	}
	pieces, node := x.pieces(n.text), 0
	for _, piece := range pieces {
		e := edge{node, piece}
		if x.edges[e] == 0 {
			x.edges[e] = len(x.edges) + 1
		}
		node = x.edges[e]
	}
	if !slices.Contains(x.names[node], n) && len(x.names[node]) < maxHomonyms {
		x.names[node] = append(x.names[node], n)
	}
	switch {
	case n.acronym || len(pieces) == 0:
	case len(pieces) == 1:
		x.heads[pieces[0]] += x.enough
	default:
		x.heads[x.head(pieces)]++
	}
}

// conceptsPerHead is how many concepts call for one more name before a head counts.
const conceptsPerHead = 1000

// maxHomonyms bounds the names that are kept for one spelling; two already call for the model.
const maxHomonyms = 16

// afterHead lists what ends the part of an English name that its head closes.
var afterHead = []string{"of", "with", "in", "for", "from", "to", "by", "on", ",", "("}

// head returns the word that says what kind of thing a name is.
func (x *lexicon) head(pieces []string) string {
	if x.text.Language == "fr" {
		return pieces[0]
	}
	if i := slices.IndexFunc(pieces, func(p string) bool { return slices.Contains(afterHead, p) }); i > 0 {
		return pieces[i-1]
	}
	return pieces[len(pieces)-1]
}

// hasKnownHead reports whether a term is of a kind that some name is.
func (x *lexicon) hasKnownHead(term string) bool {
	pieces := x.pieces(term)
	return len(pieces) > 0 && x.heads[x.head(pieces)] >= x.enough
}

// A match is a run of tokens that spells a name.
type match struct {
	to      int
	concept int
}

// matches returns the names that start at token from and end by token limit, the shortest first.
func (x *lexicon) matches(from, limit int) []match {
	var found []match
	node := 0
	for to := from + 1; to <= limit; to++ {
		pieces := x.forms[x.text.Tokens[to-1].Form]
		for _, piece := range pieces {
			if node = x.edges[edge{node, piece}]; node == 0 {
				return found
			}
		}
		if node == 0 {
			return nil
		}
		if concept, ok := x.choose(x.names[node], from, to); ok && len(pieces) > 0 {
			found = append(found, match{to, concept})
		}
	}
	return found
}

// choose returns the one concept that some names have, where a label outranks a synonym.
func (x *lexicon) choose(names []name, from, to int) (concept int, ok bool) {
	var best name
	for _, n := range names {
		if n.acronym {
			if written := strings.ReplaceAll(x.phrase(from, to), " ", ""); written != n.text && written != n.text+"s" {
				continue
			}
		}
		switch {
		case n.concept == undecided:
			return undecided, true
		case !ok, n.label && !best.label:
			best, ok = n, true
		case n.label == best.label && n.concept != best.concept:
			best.concept = undecided
		}
	}
	return best.concept, ok
}

// phrase writes out a run of tokens, with a space wherever the text has any.
func (x *lexicon) phrase(from, to int) string {
	var b strings.Builder
	for i, t := range x.text.Tokens[from:to] {
		if i > 0 && t.Start > x.text.Tokens[from+i-1].End {
			b.WriteByte(' ')
		}
		b.WriteString(x.text.Forms[t.Form])
	}
	return b.String()
}
