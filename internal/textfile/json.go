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
		t.header, t.Line = jsonHeader(text.Head, o), line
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

// values picks an object's wanted values. Any object may lack an optional key,
// and a key that the first one lacked is added to the header.
func (t *Table) values(o object, line int) (Row, error) {
	row := Row{Cells: make([]string, len(t.columns)), Line: line}
	keys := slices.Sorted(maps.Keys(o))
	folded := foldAll(keys)
	for i, c := range t.columns {
		k := c.find(folded)
		if k >= 0 && t.places[i] < 0 {
			t.places[i], t.header = len(t.header), append(t.header, keys[k])
		}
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
	for _, key := range t.header {
		cell := string(o[key])
		if cell != "" {
			if plain, ok := jsonCell(o[key], false); ok {
				cell = plain
			}
		}
		row.All = append(row.All, cell)
	}
	return row, nil
}

// jsonHeader returns the keys of the first object, in the order in which the head of the file has them.
func jsonHeader(head string, first object) []string {
	places := map[string]int{}
	for key := range first {
		places[key] = strings.Index(head, `"`+key+`"`)
	}
	return slices.SortedStableFunc(slices.Values(slices.Sorted(maps.Keys(first))), func(a, b string) int { return places[a] - places[b] })
}

// jsonCell writes a value as a cell. A list of texts becomes paragraphs, and any other "a|b".
func jsonCell(raw json.RawMessage, verbatim bool) (string, bool) {
	items, separator := []json.RawMessage{raw}, "|"
	if raw[0] == '[' {
		items = nil // The decoder would write the first item over raw.
		if json.Unmarshal(raw, &items) != nil {
			return "", false
		}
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
