package extract

import (
	"encoding/binary"
	"errors"
)

// MarshalBinary encodes the set for the result store, several times as fast as encoding/gob goes
// over millions of small structs. The form needs no version, since its code is part of the entry's key.
func (s *Set) MarshalBinary() ([]byte, error) {
	const usualToken, usualOccurrence, usualCandidate = 8, 7, 56 // bytes
	c := coder{data: make([]byte, 0, usualToken*len(s.Text.Tokens)+usualOccurrence*len(s.Occurrences)+usualCandidate*len(s.Candidates))}
	c.set(s)
	return c.data, nil
}

// UnmarshalBinary decodes what MarshalBinary wrote.
func (s *Set) UnmarshalBinary(data []byte) error {
	c := coder{data: data, reading: true}
	*s = Set{Text: new(Text)}
	if c.set(s); c.damaged || len(c.data) > 0 {
		return errors.New("the encoded candidates are cut short or damaged")
	}
	return nil
}

// A coder either appends values to its data or fills them from it, so that one
// list of the fields serves both ways. It changes no value that it writes.
type coder struct {
	data             []byte
	reading, damaged bool
	lastStart        int32 // of the last token or occurrence
}

func (c *coder) set(s *Set) {
	for _, flag := range []*bool{&s.Options.NoPrepositions, &s.Options.Variants, &s.Options.Spans, &s.Options.Wide} {
		c.flag(flag)
	}
	c.text(&s.Text.Language)
	list(c, &s.Text.Forms, c.text)
	list(c, &s.Text.Tags, c.text)
	list(c, &s.Text.Documents, c.text)
	list(c, &s.Text.Sentences, c.index)
	list(c, &s.Text.Tokens, c.token)
	list(c, &s.Occurrences, c.occurrence)
	list(c, &s.Candidates, c.candidate)
}

// token codes a place as its distance from the last one and a length, which take about a byte each.
func (c *coder) token(t *Token) {
	row := [...]int32{t.Form, t.Tag, t.Document, t.Start - c.lastStart, t.End - t.Start}
	c.indices(row[:])
	if c.lastStart += row[3]; c.reading {
		*t = Token{Form: row[0], Tag: row[1], Document: row[2], Start: c.lastStart, End: c.lastStart + row[4]}
	}
}

// occurrence codes a place as token does.
func (c *coder) occurrence(o *Occurrence) {
	row := [...]int32{o.Candidate, int32(o.Role), o.From - c.lastStart, o.To - o.From}
	c.indices(row[:])
	if c.lastStart += row[2]; c.reading {
		*o = Occurrence{Candidate: row[0], Role: Role(row[1]), From: c.lastStart, To: c.lastStart + row[3]}
	}
}

// indices codes a fixed number of values.
func (c *coder) indices(row []int32) {
	if c.reading {
		for i := range row {
			number(c, &row[i])
		}
		return
	}
	data := c.data
	for _, x := range row {
		data = binary.AppendVarint(data, int64(x))
	}
	c.data = data
}

func (c *coder) candidate(t *Candidate) {
	c.text(&t.Term)
	list(c, &t.Variants, c.text)
	for _, count := range [...]*int{&t.Length, &t.Frequency, &t.Alone, &t.Documents} {
		number(c, count)
	}
	number(c, &t.Role)
	list(c, &t.Parents, c.index)
	number(c, &t.Head)
	number(c, &t.Modifier)
	c.occurrence(&t.First)
}

func (c *coder) index(i *int32) { number(c, i) }

func (c *coder) flag(b *bool) {
	bit := 0
	if *b {
		bit = 1
	}
	if number(c, &bit); c.reading {
		*b = bit == 1
	}
}

func (c *coder) text(s *string) {
	if n := c.length(len(*s)); c.reading {
		*s, c.data = string(c.data[:n]), c.data[n:]
	} else {
		c.data = append(c.data, *s...)
	}
}

// length writes n, or reads a length that the rest of the data can hold.
func (c *coder) length(n int) int {
	if number(c, &n); c.reading && (n < 0 || n > len(c.data)) {
		c.damaged = true
		return 0
	}
	return n
}

func list[T any](c *coder, items *[]T, code func(*T)) {
	if n := c.length(len(*items)); c.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := range *items {
		code(&(*items)[i])
	}
}

func number[T int | int32 | Role](c *coder, x *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*x))
	} else if value, size := binary.Varint(c.data); size > 0 {
		*x, c.data = T(value), c.data[size:]
	} else {
		c.damaged = true
	}
}
