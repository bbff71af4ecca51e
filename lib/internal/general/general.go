// Package general says how frequent a word is in general English or French. A
// word that a corpus uses far more often than that belongs to the corpus's field.
//
// The tables come from wordfreq 3.1.1 by Robyn Speer, under the licence
// CC BY-SA 4.0. Each begins with its full credit, and make_tables.py writes them.
package general

import (
	"compress/gzip"
	"embed"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/termhood/termhood/lib/internal/numeric/exact"
)

// Rarest is the rate of the rarest words in a table: once in ten million words.
const Rarest = 1e-7

// A Table holds the words of one language. They are in lower case, with composed
// accents, and hold letters only: a hyphen or an apostrophe parts two words.
type Table struct{ rates map[string]float64 }

// Rate returns the share of general text that is the given word, such as 0.054
// for "the". It is 0 for a word that the table lacks.
func (t *Table) Rate(word string) float64 { return t.rates[word] }

// Of returns the table of the language "en" or "fr", and an empty one for any
// other. A table is read when it is first asked for.
func Of(language string) *Table {
	if load, ok := tables[language]; ok {
		return load()
	}
	return &Table{}
}

//go:embed en.txt.gz fr.txt.gz
var files embed.FS

var tables = map[string]func() *Table{"en": lazily("en.txt.gz"), "fr": lazily("fr.txt.gz")}

func lazily(name string) func() *Table {
	return sync.OnceValue(func() *Table {
		t, err := read(name)
		if err != nil {
			panic(fmt.Sprintf("general: the embedded table %s is damaged: %v", name, err))
		}
		return t
	})
}

// read decodes an embedded table, whose format make_tables.py describes.
func read(name string) (*Table, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	if _, err := io.Copy(&text, unzipped); err != nil {
		return nil, err
	}

	t := &Table{make(map[string]float64, strings.Count(text.String(), " "))}
	for line := range strings.Lines(text.String()) {
		number, words, _ := strings.Cut(strings.TrimSpace(line), " ")
		if number == "#" {
			continue
		}
		band, err := strconv.Atoi(number)
		if err != nil {
			return nil, err
		}
		rate := exact.Pow(10, -float64(band)/100)
		for word := range strings.SplitSeq(words, " ") {
			t.rates[word] = rate
		}
	}
	return t, nil
}
