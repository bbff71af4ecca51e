package corpus

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestSentences(t *testing.T) {
	// A bar marks the start of each sentence but the first.
	for _, c := range []struct{ language, marked string }{
		{"en", "E. coli and S. aureus were seen by Lee et al. in 1999. |IL-2 binds NF-κB in CD4+ T cells. |p53 does not."},
		{"en", "See Smith et al. (2001), Fig. 3 and e.g. Table 2. |J. R. Smith grew Bacillus sp. ATCC 6633 at pH 7.5 vs. pH 4."},
		{"en", "It binds protein A. |The rest was given i.v. to mice. |Why? |Nobody knows!"},
		{"en", "all in lower case, with e. coli in it. |salmonella spp. were rare in milk. |soil was not."},
		{"en", "He said \"stop.\" |Then (as agreed.) |We left."},
		{"en", "A title with no stop\n|The text has red blood\r\ncells in it.\n\n|and a new paragraph"},
		{"en", "This paragraph was wrapped by an editor just where Listeria\nMonocytogenes stands, as such paragraphs often are. |Short.\n|- An item\n|- Another"},
		{"en", "red blood cell\n|white blood cell\r|soil"},
		{"fr", "M. Dupont lutte contre la corruption (cf. art. 3). |Qu'en est-il ? |« Rien. » |Les États l'ont dit."},
		{"en", "𝛼 is é.\r\n|Next one."},
	} {
		var want, got []string
		for piece := range strings.SplitSeq(c.marked, "|") {
			want = append(want, strings.TrimSpace(piece))
		}
		for _, s := range Sentences(strings.ReplaceAll(c.marked, "|", ""), c.language) {
			got = append(got, s.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestWords(t *testing.T) {
	if got, want := Words("The patient's CD4+ T-cells of Cre\u0300me, NF-κB"), []string{"patient", "cd4", "t", "cells", "crème", "nf", "κb"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Sentences must be where they say they are, and leave out only white space.
func FuzzSentences(f *testing.F) {
	f.Add("𝛼 is é.\r\nE. coli (et al.) grew. \"Ok?\" no.\n\n- a\n- b ... c")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		rest := []rune(text)
		for _, s := range Sentences(text, "en") {
			place := rest[s.Start : s.Start+utf8.RuneCountInString(s.Text)]
			if s.Text == "" || string(place) != s.Text {
				t.Fatalf("%q is not at %d", s.Text, s.Start)
			}
			copy(place, []rune(strings.Repeat(" ", len(place))))
		}
		if slices.ContainsFunc(rest, func(r rune) bool { return !unicode.IsSpace(r) }) {
			t.Fatalf("%q is in no sentence", string(rest))
		}
	})
}
