package texts

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
)

// The fields of a CoNLL-U line that are read.
const (
	conlluID, conlluForm, conlluLemma, conlluUPOS, conlluXPOS = 0, 1, 2, 3, 4
	conlluMisc, conlluFields                                  = 9, 10
)

const (
	noSpace        = "SpaceAfter=No"
	maxContraction = 20 // words
)

// A conllu is a CoNLL-U document being read.
type conllu struct {
	builder
	id        string
	offset    int
	universal []string // each token's UPOS
	penn      int      // tokens whose XPOS is a Penn Treebank tag
	// contraction is the line of a range such as "1-2 du", and then those of its words so far.
	contraction [][]string
}

func (r *reader) readCoNLLU(t *textfile.Text, id string) error {
	c := &conllu{id: id}
	documents := 0
	for line, err := range t.Lines() {
		if err != nil {
			return err
		}
		text := strings.TrimSpace(line.Text)
		comment, isComment := strings.CutPrefix(text, "#")
		name, starts := strings.CutPrefix(strings.TrimSpace(comment), "newdoc")
		switch {
		case text == "" && c.contraction != nil:
			return c.unfinished(t.Name, line.Number)
		case isComment && starts:
			err = c.flush(r)
			_, name, _ = strings.Cut(name, "=")
			documents++
			*c = conllu{id: cmp.Or(textfile.Clean(name), id+"-"+strconv.Itoa(documents))}
		case text == "" && c.text.Len() > partSize/4:
			err = c.flush(r)
		case text == "":
			c.endSentence()
		case !isComment:
			err = c.add(t.Name, line.Number, strings.Split(text, "\t"))
		}
		if err != nil {
			return err
		}
	}
	return c.flush(r)
}

func (c *conllu) add(file string, line int, fields []string) error {
	if len(fields) != conlluFields || strings.Trim(fields[conlluID], "0123456789.-") != "" {
		return fault.At(file, line, "a CoNLL-U line is a number and nine more fields, separated by tabs; this one has %d fields", len(fields))
	}
	id := fields[conlluID]
	if id == "1" && c.contraction == nil || strings.HasPrefix(id, "1-") {
		c.endSentence()
	}
	switch {
	case strings.Contains(id, "."): // an empty node
	case strings.Contains(id, "-") && c.contraction == nil:
		c.contraction = [][]string{fields}
	case c.contraction == nil:
		c.addWord(fields)
	case strings.Contains(id, "-") || len(c.contraction) > maxContraction:
		return c.unfinished(file, line)
	default:
		if c.contraction = append(c.contraction, fields); strings.HasSuffix(c.contraction[0][conlluID], "-"+id) {
			c.addContraction()
		}
	}
	return nil
}

func (c *conllu) unfinished(file string, line int) error {
	return fault.At(file, line, "the words of the range %s are not all there", c.contraction[0][conlluID])
}

// addContraction adds "don't" as "do" and "n't", but "du", which its words do
// not spell, as one token with the tags of "de".
func (c *conllu) addContraction() {
	whole, words, spelt := c.contraction[0], c.contraction[1:], ""
	for _, word := range words {
		spelt, word[conlluMisc] = spelt+word[conlluForm], noSpace
	}
	if spelt != whole[conlluForm] {
		words, words[0][conlluForm] = words[:1], whole[conlluForm]
	}
	words[len(words)-1][conlluMisc], c.contraction = whole[conlluMisc], nil
	for _, word := range words {
		c.addWord(word)
	}
}

func (c *conllu) addWord(fields []string) {
	given := func(i int) string { return strings.TrimSuffix(fields[i], "_") }
	c.token(fields[conlluForm], given(conlluXPOS), given(conlluLemma))
	c.glued = strings.Contains(fields[conlluMisc], noSpace)
	if c.universal = append(c.universal, strings.ToUpper(given(conlluUPOS))); slices.Contains(pennTags, given(conlluXPOS)) {
		c.penn++
	}
}

// flush emits what has been read, with its universal tags unless most of the
// language's own are the Penn Treebank's.
func (c *conllu) flush(r *reader) error {
	c.endSentence()
	length := c.length
	d, universal, usePenn := c.take(c.id), c.universal, 5*c.penn > 4*len(c.universal)
	d.Offset, c.offset, c.universal, c.penn = c.offset, c.offset+length, nil, 0
	for _, sentence := range d.Sentences {
		for i := range sentence {
			if !usePenn {
				sentence[i].Tag = universal[0]
			}
			universal = universal[1:]
		}
	}
	if len(d.Sentences) == 0 {
		return nil
	}
	return r.emit(d)
}
