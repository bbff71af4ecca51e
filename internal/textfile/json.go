package textfile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
)

var jsonHead = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`)

// IsJSON reports whether the file holds JSON records.
func (t *Text) IsJSON() bool {
	return slices.Contains([]string{".json", ".jsonl", ".ndjson"}, t.Ext) || jsonHead.MatchString(t.Head)
}

type object = map[string]json.RawMessage

// startJSON reads objects, one after another or in an array. The first one's keys serve as the header.
func (t *Table) startJSON(ctx context.Context, text *Text) error {
	r := &jsonReader{name: text.Name, from: text, line: 1}
	r.decoder = json.NewDecoder(r)
	if strings.HasPrefix(strings.TrimSpace(text.Head), "[") {
		if _, err := r.decoder.Token(); err != nil {
			return r.explain(err)
		}
		r.inArray = true
	}
	o, line, err := r.next()
	if err == nil {
		t.header, t.Line = slices.Sorted(maps.Keys(o)), line
		err = t.place(ctx)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	started := false
	t.next = func() (Row, error) {
		if started {
			o, line, err = r.next()
		}
		if started = true; err != nil {
			return Row{}, err
		}
		return t.values(o, line)
	}
	return nil
}

// values picks an object's wanted values. Any object may lack an optional key.
func (t *Table) values(o object, line int) (Row, error) {
	row := Row{make([]string, len(t.columns)), line}
	keys := slices.Sorted(maps.Keys(o))
	folded := foldAll(keys)
	for i, c := range t.columns {
		k := c.find(folded)
		if k < 0 && c.Required {
			return row, fault.At(t.name, line, "the record has no key %q", c.wanted())
		} else if k < 0 {
			continue
		}
		cell, ok := jsonCell(o[keys[k]], c.Verbatim)
		if !ok {
			return row, fault.At(t.name, line, "%q must be a string, a number or a list of them", keys[k])
		}
		row.Cells[i] = c.clean(cell)
	}
	return row, nil
}

// jsonCell writes a value as a cell. A list of texts becomes paragraphs, and any other "a|b".
func jsonCell(raw json.RawMessage, verbatim bool) (string, bool) {
	items, separator := []json.RawMessage{raw}, "|"
	if raw[0] == '[' && json.Unmarshal(raw, &items) != nil {
		return "", false
	}
	if verbatim {
		separator = "\n\n"
	}
	parts := make([]string, len(items))
	for i, item := range items {
		switch item[0] {
		case '{', '[':
			return "", false
		case '"', 'n':
			if json.Unmarshal(item, &parts[i]) != nil {
				return "", false
			}
		default:
			parts[i] = string(item)
		}
	}
	return strings.Join(parts, separator), true
}

// A jsonReader keeps the bytes that its decoder has read ahead, to count lines.
type jsonReader struct {
	name    string
	from    io.Reader
	decoder *json.Decoder
	inArray bool
	ahead   []byte
	counted int64 // offset of ahead in the file
	line    int   // at that offset
}

func (r *jsonReader) Read(p []byte) (int, error) {
	if len(r.ahead) > MaxLine {
		return 0, fault.At(r.name, r.line, "the record is longer than the limit of %d MiB", MaxLine>>20)
	}
	n, err := r.from.Read(p)
	r.ahead = append(r.ahead, p[:n]...)
	return n, err
}

// advance counts the lines up to the next value.
func (r *jsonReader) advance() {
	rest := bytes.TrimLeft(r.ahead[max(0, r.decoder.InputOffset()-r.counted):], " \t\r\n,")
	n := len(r.ahead) - len(rest)
	r.line += bytes.Count(r.ahead[:n], []byte{'\n'})
	r.ahead, r.counted = rest, r.counted+int64(n)
}

func (r *jsonReader) next() (object, int, error) {
	more := r.decoder.More()
	r.advance()
	if r.inArray && !more {
		if _, err := r.decoder.Token(); err != nil {
			return nil, r.line, r.explain(err)
		}
		r.inArray = false
	}
	var o object
	if err := r.decoder.Decode(&o); errors.Is(err, io.EOF) && !r.inArray {
		return nil, r.line, err
	} else if err != nil {
		return nil, r.line, r.explain(err)
	}
	return o, r.line, nil
}

func (r *jsonReader) explain(err error) error {
	switch {
	case errors.As(err, new(*json.UnmarshalTypeError)):
		return fault.At(r.name, r.line, "each JSON record must be an object with named values")
	case errors.As(err, new(*json.SyntaxError)):
		return fault.At(r.name, r.line, "this is not valid JSON: %v", err)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fault.At(r.name, r.line, "the JSON is cut short")
	}
	return err
}
