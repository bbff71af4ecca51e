package extract

import "strings"

// A dictionary numbers strings in their order of arrival.
type dictionary struct {
	ids   map[string]int32
	names []string
}

func (d *dictionary) id(name string) int32 {
	id, ok := d.ids[name]
	if !ok {
		if d.ids == nil {
			d.ids = map[string]int32{}
		}
		// A copy, lest one word keep its whole document in memory.
		name, id = strings.Clone(name), int32(len(d.names))
		d.ids[name], d.names = id, append(d.names, name)
	}
	return id
}

// foldForms returns the distinct results of fold, and each form's index among them.
func foldForms(forms []string, fold func(string) string) ([]string, []int32) {
	var d dictionary
	ids := make([]int32, len(forms))
	for i, form := range forms {
		ids[i] = d.id(fold(form))
	}
	return d.names, ids
}

// A phrasebook numbers sequences of tokens from 1. It is a trie over folded forms.
type phrasebook struct {
	words []int32 // by form
	// Most steps through the trie are its first, so these have a list of their own, by word.
	first   []int32
	next    map[[2]int32]int32
	phrases int32
}

func newPhrasebook(forms []string, fold func(string) string) *phrasebook {
	distinct, words := foldForms(forms, fold)
	return &phrasebook{words: words, first: make([]int32, len(distinct)), next: map[[2]int32]int32{}}
}

// add returns the number of a sequence, giving it one if need be.
func (b *phrasebook) add(tokens []Token) int32 {
	var phrase int32
	for _, token := range tokens {
		shorter, word := phrase, b.words[token.Form]
		if phrase = b.extend(shorter, token); phrase != 0 {
			continue
		}
		b.phrases++
		if phrase = b.phrases; shorter == 0 {
			b.first[word] = phrase
		} else {
			b.next[[2]int32{shorter, word}] = phrase
		}
	}
	return phrase
}

// extend returns the number of a phrase with one more token, or 0 if it has none.
func (b *phrasebook) extend(phrase int32, token Token) int32 {
	if phrase == 0 {
		return b.first[b.words[token.Form]]
	}
	return b.next[[2]int32{phrase, b.words[token.Form]}]
}

// find returns the number of a sequence, or 0 if it has none.
func (b *phrasebook) find(tokens []Token) int32 {
	var phrase int32
	for _, token := range tokens {
		if phrase = b.extend(phrase, token); phrase == 0 {
			break
		}
	}
	return phrase
}

// size returns one more than the highest number.
func (b *phrasebook) size() int { return int(b.phrases) + 1 }
