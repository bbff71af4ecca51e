package extract

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/termhood/termhood/lib/internal/words"
)

// None stands for no candidate.
const None = -1

// A Role is the place of a phrase in a longer one.
type Role uint8

// The roles. A candidate that is a head in one term and a modifier in another
// counts as a modifier.
const (
	Root Role = iota // nested in no other term
	Head
	Modifier
	// Loose marks an occurrence that lies in no tree; see [Options.Spans].
	Loose
)

func (r Role) String() string { return [...]string{"root", "head", "modifier", "loose"}[r] }

// A Candidate is a phrase that may be a term.
type Candidate struct {
	Term      string   // in lower case; the most frequent form, if there are variants
	Variants  []string // the other forms grouped with it
	Length    int      // |t|: its tokens, prepositions and articles included
	Frequency int      // f(t): its occurrences, nested ones included
	Alone     int      // its occurrences as a whole chunk
	Documents int      // the documents in which it occurs
	Role      Role
	// Parents is T_t, the candidates of which it is directly head or modifier.
	Parents []int32
	// Head and Modifier are its parts where it was first parsed, or None.
	Head, Modifier int32
	// First is its first occurrence in the form Term.
	First Occurrence
}

// An Occurrence is a place where a candidate stands.
type Occurrence struct {
	Candidate int32
	From, To  int32 // bounds in Text.Tokens
	Role      Role
}

// A Set is the candidates of a corpus, in order of first occurrence.
type Set struct {
	Text       *Text
	Options    Options
	Candidates []Candidate
	// Occurrences are in the order of the text, the longest first.
	Occurrences []Occurrence
}

// Key returns the form in which two terms are compared: in lower case, with
// plain hyphens and apostrophes, and without white space, so that a term
// matches however it was tokenised.
func Key(term string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, lower(norm.NFC.String(term)))
}

// Find returns the index of the candidate that is written as term or, failing
// that, has its Key; or None.
func (s *Set) Find(term string) int {
	written := strings.Join(strings.Fields(lower(norm.NFC.String(term))), " ")
	if i := slices.IndexFunc(s.Candidates, func(c Candidate) bool { return c.Term == written }); i >= 0 {
		return i
	}
	key := Key(term)
	same := func(form string) bool { return Key(form) == key }
	return slices.IndexFunc(s.Candidates, func(c Candidate) bool { return same(c.Term) || slices.ContainsFunc(c.Variants, same) })
}

// Tokens returns those of a candidate's first occurrence.
func (s *Set) Tokens(candidate int) []Token {
	first := s.Candidates[candidate].First
	return s.Text.Tokens[first.From:first.To]
}

// Stem returns the form that a term shares with its spelling and plural
// variants: "Tumour necrosis factors" and "tumor-necrosis factor" have one.
func (s *Set) Stem(term string) string {
	return cmp.Or(words.Language(s.Text.Language).Key(term), term)
}

// Written returns an occurrence as the text has it, with one space wherever that has any.
func (s *Set) Written(o Occurrence) string {
	var b strings.Builder
	tokens := s.Text.Tokens[o.From:o.To]
	for i, t := range tokens {
		if i > 0 && t.Start > tokens[i-1].End {
			b.WriteByte(' ')
		}
		b.WriteString(s.Text.Forms[t.Form])
	}
	return b.String()
}
