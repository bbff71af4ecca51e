package learn

import (
	"math/bits"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/hashing"
)

// Knows reports whether a text seems to be of the first training corpus's
// domain: whether its share of new nouns is at most 1.5 times that expected.
func (m *Model) Knows(text *extract.Text) bool {
	seen, words := m.Background.Corpora[0].Words, wordKeys(text)
	return nounShare(text, func(t extract.Token) bool { return seen[words[t.Form]] == 0 }) <= 1.5*m.Novelty
}

// expectedNovelty is the share of a text's nouns that occur in only one tenth of it.
func expectedNovelty(text *extract.Text) float64 {
	words, tenths := wordKeys(text), map[key]uint16{}
	for i, token := range text.Tokens {
		tenths[words[token.Form]] |= 1 << (i * 10 / len(text.Tokens))
	}
	return nounShare(text, func(t extract.Token) bool { return bits.OnesCount16(tenths[words[t.Form]]) == 1 })
}

// wordKeys returns the key of each form's word.
func wordKeys(text *extract.Text) []key {
	keys := make([]key, len(text.Forms))
	for i, form := range text.Forms {
		keys[i] = key(hashing.Of(text.Singular(form)))
	}
	return keys
}

func nounShare(text *extract.Text, counts func(extract.Token) bool) float64 {
	var nouns, counted int32
	for _, token := range text.Tokens {
		if extract.ClassOf(text.Tags[token.Tag]) == extract.Noun {
			nouns, counted = nouns+1, counted+count(counts(token))
		}
	}
	return share(counted, nouns)
}
