package extract

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/unicode/norm"

	"github.com/termhood/termhood/lib/corpus"
)

func stream(documents ...corpus.Document) iter.Seq2[corpus.Document, error] {
	return func(yield func(corpus.Document, error) bool) {
		for _, d := range documents {
			if !yield(d, nil) {
				return
			}
		}
	}
}

// tagged makes a document of sentences written as word/TAG.
func tagged(sentences ...string) corpus.Document {
	var d corpus.Document
	at := 0
	for _, sentence := range sentences {
		var tokens []corpus.Token
		for field := range strings.FieldsSeq(sentence) {
			word, tag, _ := strings.Cut(field, "/")
			end := at + utf8.RuneCountInString(word)
			tokens, at = append(tokens, corpus.Token{Text: word, Tag: tag, Start: at, End: end}), end+1
		}
		d.Sentences = append(d.Sentences, tokens)
	}
	return d
}

func extracted(t testing.TB, language string, opts Options, documents ...corpus.Document) *Set {
	t.Helper()
	text, err := Read(t.Context(), stream(documents...), language, nil)
	if err != nil {
		t.Fatal(err)
	}
	set, err := Extract(t.Context(), text, opts)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// trees writes each chunk as [head | modifier].
func trees(s *Set) (all []string) {
	var write func(i int32) string
	write = func(i int32) string {
		c := s.Candidates[i]
		if c.Head == None {
			return c.Term
		}
		return fmt.Sprintf("[%s | %s]", write(c.Head), write(c.Modifier))
	}
	for _, o := range s.Occurrences {
		if o.Role == Root {
			all = append(all, write(o.Candidate))
		}
	}
	return all
}

func candidate(t *testing.T, s *Set, term string) Candidate {
	t.Helper()
	i := s.Find(term)
	if i == None {
		t.Fatalf("%q is not a candidate; the chunks are %q", term, trees(s))
	}
	return s.Candidates[i]
}

func TestChunksAndTrees(t *testing.T) {
	for _, c := range []struct {
		name, language, sentence string
		opts                     Options
		want                     []string
	}{
		{"leftmost cut", "en", "red/JJ blood/NN cell/NN", Options{}, []string{"[[cell | blood] | red]"}},
		{"island, in the plural", "en", "T/NN cell/NN receptor/NN on/IN T/NN cells/NNS", Options{}, []string{"[receptor | [cell | t]]", "[cells | t]"}},
		{"first preposition", "en", "loss/NN of/IN the/DT control/NN of/IN growth/NN", Options{}, []string{"[loss | [control | growth]]"}},
		{"no prepositions", "en", "loss/NN of/IN the/DT control/NN", Options{NoPrepositions: true}, []string{"loss", "control"}},
		{"trimmed", "en", "capable/JJ of/IN growth/NN is/VBZ cell/NN free/JJ", Options{}, []string{"growth", "cell"}},
		{"to after an adjective", "en", "cells/NNS similar/JJ to/TO yeast/NN", Options{}, []string{"cells", "yeast"}},
		{"vague word and sign", "en", "other/JJ genes/NNS %/NN yield/NN", Options{}, []string{"genes", "yield"}},
		{"a side without a noun", "en", "cells/NNS free/JJ of/IN virus/NN", Options{}, nil},
		{"too long", "en", strings.Repeat("a/NN ", maxChunk+1), Options{}, nil},
		{"universal tags", "en", "the/DET wind/NOUN farm/NOUN turns/VERB", Options{}, []string{"[farm | wind]"}},
		{"head first", "fr", "la/DET responsabilité/NOUN pénale/ADJ des/ADP personnes/NOUN morales/ADJ", Options{}, []string{"[[responsabilité | pénale] | [personnes | morales]]"}},
		{"adjective before", "fr", "grande/ADJ corruption/NOUN publique/ADJ", Options{}, []string{"[[corruption | publique] | grande]"}},
		{"possessive", "fr", "abus/NOUN de/ADP sa/DET fonction/NOUN", Options{}, []string{"abus", "fonction"}},
	} {
		if diff := cmp.Diff(c.want, trees(extracted(t, c.language, c.opts, tagged(c.sentence)))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
	}
}

func TestCountsAndRoles(t *testing.T) {
	s := extracted(t, "en", Options{}, tagged("Blood/NN cell/NN", "red/JJ blood/NN cell/NN"), tagged("red/JJ blood/NN cell/NN", "cell/NN wall/NN"))
	for term, want := range map[string]string{
		"red blood cell": "root f=2 alone=2 documents=2 parents=0",
		"blood cell":     "head f=3 alone=1 documents=2 parents=1",
		"cell":           "modifier f=4 alone=0 documents=2 parents=2",
	} {
		c := candidate(t, s, term)
		if got := fmt.Sprintf("%s f=%d alone=%d documents=%d parents=%d", c.Role, c.Frequency, c.Alone, c.Documents, len(c.Parents)); got != want {
			t.Errorf("%s: %s, want %s", term, got, want)
		}
	}
}

func TestScientificWordsSurviveWhole(t *testing.T) {
	s := extracted(t, "en", Options{}, corpus.Document{Text: "Smith et al. grew E. coli with IL-2 (or NF-κB) in CD4+ T cells. " +
		"They bind Ca(2+), cyclosporin A and the 5' region (NF-kappa B)—unlike Tat."})
	if n := len(s.Text.Sentences); n != 2 {
		t.Errorf("got %d sentences, want 2", n)
	}
	for _, term := range []string{"e. coli", "il-2", "nf-κb", "cd4+ t cells", "ca(2+)", "cyclosporin a", "nf-kappa b", "tat"} {
		if got := candidate(t, s, term).Term; got != term {
			t.Errorf("%q is written %q", term, got)
		}
	}
}

func TestNamesOfTwoTokensAreNotParted(t *testing.T) {
	for _, c := range []struct {
		language, text string
		want           []string
	}{
		{"en", "We grew B. subtilis spores in type 2 diabetes and in Crohn’s disease.", []string{"[spores | b. subtilis]", "[diabetes | type 2]", "[disease | crohn's]"}},
		{"en", "They lack the vitamin D. with the patient's food for 2 weeks.", []string{"[d. | vitamin]", "patient", "food", "weeks"}},
		{"fr", "Le diabète de type 2 est connu.", []string{"[diabète | type 2]"}},
	} {
		if diff := cmp.Diff(c.want, trees(extracted(t, c.language, Options{}, corpus.Document{Text: c.text}))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.text, diff)
		}
	}
}

func TestOffsetsCountTheFilesCharacters(t *testing.T) {
	text := "The cafe\u0301 has 𝛼.\r\nIt sells a protein\r\nkinase."
	s := extracted(t, "en", Options{}, corpus.Document{ID: "a", Text: "A cell. "}, corpus.Document{ID: "a", Text: text, Offset: 8})
	for term, want := range map[string]string{"café": "cafe\u0301", "protein kinase": "protein\r\nkinase"} {
		tokens := s.Tokens(s.Find(term))
		if got := string([]rune("A cell. " + text)[tokens[0].Start:tokens[len(tokens)-1].End]); got != want {
			t.Errorf("%s stands at %q", term, got)
		}
	}
	if len(s.Text.Documents) != 1 {
		t.Errorf("the parts of one file made %d documents", len(s.Text.Documents))
	}
}

func TestRawFrench(t *testing.T) {
	s := extracted(t, "fr", Options{}, corpus.Document{Text: "Le blanchiment d’argent finance le crime organisé. Il menace les marchés publics."})
	if diff := cmp.Diff([]string{"[blanchiment | argent]", "[crime | organisé]", "[marchés | publics]"}, trees(s)); diff != "" {
		t.Error(diff)
	}
	if got := candidate(t, s, "blanchiment d' argent").Term; got != "blanchiment d'argent" {
		t.Errorf("the term is written %q", got)
	}
}

func TestVariants(t *testing.T) {
	s := extracted(t, "en", Options{Variants: true},
		tagged("tumour-cell/NN", "tumor/NN cells/NNS", "Tumor/NN cells/NNS", "tumor/NN cell/NN", "CD4/NN", "CD4-/NN", "status/NN", "statu/NN"))
	c := candidate(t, s, "tumour-cell")
	if want := []string{"tumour-cell", "tumor cell"}; c.Term != "tumor cells" || c.Frequency != 4 || !slices.Equal(c.Variants, want) {
		t.Errorf("got %+v", c)
	}
	if s.Find("cd4") == s.Find("cd4-") || s.Find("status") == s.Find("statu") {
		t.Error("different words were grouped")
	}
}

func TestSpansAddToTheTrees(t *testing.T) {
	d := tagged("they/PRP bribe/VBP the/DT managing/VBG director/NN for/IN type/NN 2/CD work/NN ,/, now/RB")
	trees, spans := extracted(t, "en", Options{}, d), extracted(t, "en", Options{Spans: true}, d)
	for _, term := range []string{"bribe", "managing director", "director for type", "type 2"} {
		if trees.Find(term) != None || candidate(t, spans, term).Alone != 0 {
			t.Errorf("%q should be a span only", term)
		}
	}
	if spans.Find("director for") != None || spans.Find("work , now") != None || candidate(t, spans, "director").Frequency != 1 {
		t.Error("a span ended in a preposition, crossed a comma, or repeated an occurrence")
	}
}

func TestIndexFindsWordsWhateverTheirTags(t *testing.T) {
	s := extracted(t, "en", Options{}, tagged("red/JJ blood/NN cell/NN", "Blood/VB cell/VB"))
	index, want := s.Index(), int32(s.Find("blood cell"))
	if got := index.Candidate(s.Text.Tokens[3:5]); got != want {
		t.Errorf("got candidate %d, want %d", got, want)
	}
	if inner := index.Inner(s.Find("red blood cell")); len(inner) != 4 || !slices.Contains(inner, want) {
		t.Errorf("inner candidates: %v", inner)
	}
}

func TestTrainedTaggerChangesTheCandidates(t *testing.T) {
	lesson := tagged("the/DT very/NN gene/NN acts/VBZ", "a/DT very/NN protein/NN binds/VBZ", "cells/NNS grow/VBP")
	tagger, err := TrainTagger(t.Context(), stream(lesson), "en", 10, 0)
	if err != nil || tagger.Check() != nil {
		t.Fatal(err, tagger.Check())
	}
	raw := corpus.Document{Text: "the very protein acts"}
	text, err := Read(t.Context(), stream(raw), "en", tagger)
	if err != nil {
		t.Fatal(err)
	}
	var tags []string
	for _, token := range text.Tokens {
		tags = append(tags, text.Tags[token.Tag])
	}
	if got := strings.Join(tags, " "); got != "DT NN NN VBZ" {
		t.Errorf("tags: %s", got)
	}
	if _, err := TrainTagger(t.Context(), stream(raw), "en", 1, 0); err == nil {
		t.Error("a tagger was trained on no tags")
	}
}

func TestReadStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, stream(corpus.Document{Text: "A cell."}), "en", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzExtract(f *testing.F) {
	for _, seed := range []string{"", "of the .", "E. coli (Ca(2+)) 5'-end--IL-2's 50% B).", "l’abus de l'État-ci … « é »", "a\u00ad\r\n\u00ad cell", strings.Repeat("a)", 300)} {
		f.Add(seed, uint8(len(seed)))
	}
	f.Fuzz(func(t *testing.T, text string, flags uint8) {
		if !utf8.ValidString(text) {
			t.Skip("readers refuse such text")
		}
		opts := Options{NoPrepositions: flags&2 != 0, Variants: flags&4 != 0, Spans: flags&8 != 0}
		s := extracted(t, []string{"en", "fr"}[flags&1], opts, corpus.Document{Text: text})
		characters := []rune(text)
		for _, token := range s.Text.Tokens {
			got := norm.NFC.String(string(characters[token.Start:token.End]))
			// A name of two tokens has one space, whatever parts them in the text.
			spelt := strings.Join(strings.FieldsFunc(got, isBlank), " ")
			if spelt != s.Text.Forms[token.Form] || got == "" || got != strings.TrimFunc(got, isBlank) {
				t.Fatalf("token %q stands at %q", s.Text.Forms[token.Form], got)
			}
		}
		for _, c := range s.Candidates {
			if c.Frequency < max(1, c.Alone, c.Documents) || (c.Role == Root) != (len(c.Parents) == 0) || Key(c.Term) == "" {
				t.Fatalf("inconsistent candidate %+v", c)
			}
		}
	})
}
