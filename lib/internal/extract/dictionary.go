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
	next  map[[2]int32]int32
}

func newPhrasebook(forms []string, fold func(string) string) *phrasebook {
	_, words := foldForms(forms, fold)
	return &phrasebook{words: words, next: map[[2]int32]int32{}}
}

// add returns the number of a sequence, giving it one if need be.
func (b *phrasebook) add(tokens []Token) int32 {
	var phrase int32
	for _, token := range tokens {
		edge := [2]int32{phrase, b.words[token.Form]}
		if phrase = b.next[edge]; phrase == 0 {
			phrase = int32(b.size())
			b.next[edge] = phrase
		}
	}
	return phrase
}

// extend returns the number of a phrase with one more token, or 0 if it has none.
func (b *phrasebook) extend(phrase int32, token Token) int32 {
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
func (b *phrasebook) size() int { return len(b.next) + 1 }
