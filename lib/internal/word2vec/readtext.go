package word2vec

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
)

func (f *file) readText(ctx context.Context, r io.Reader, encoding string) error {
	text, err := textfile.Decode(ctx, f.name, r, encoding)
	if err != nil {
		return err
	}
	var cells []string
	var vector []float32
	last := 0
	for line, err := range text.Lines() {
		if err != nil {
			return err
		}
		if cells, last = fields(cells[:0], line.Text), line.Number; len(cells) == 0 {
			continue
		}
		if f.dim == 0 {
			isHeader, err := f.begin(cells, last)
			if err != nil {
				return err
			}
			if vector = make([]float32, f.dim); isHeader {
				continue
			}
		}
		word, err := parseRecord(cells, vector)
		if err == nil {
			err = f.add(word, vector)
		}
		if err != nil {
			return fault.At(f.name, last, "%w", err)
		}
	}
	if f.records < f.promised {
		return fault.At(f.name, last, "%w", f.cutShort())
	}
	return nil
}

// begin takes the number of dimensions from the first line, header or not.
func (f *file) begin(cells []string, line int) (isHeader bool, err error) {
	if words, dim, ok := parseHeader(cells); ok {
		f.promised = words
		return true, f.setDim(dim, line)
	}
	if !slices.ContainsFunc(cells[1:], isNumber) {
		return false, fault.At(f.name, line, "expected a header such as \"5000 200\", or a word and its values with decimal points and spaces between them, but found %.40q",
			strings.Join(cells, " "))
	}
	return false, f.setDim(len(cells)-1, line)
}

// parseRecord fills vector from the last cells, and returns the rest as the word.
// GloVe's own files have a few words with spaces, such as ". . .", so there may be
// several, but a number among them is a value too many.
func parseRecord(cells []string, vector []float32) (word string, err error) {
	first := len(cells) - len(vector)
	if first < 1 || slices.ContainsFunc(cells[1:first], isNumber) {
		return "", fmt.Errorf("%.40q has %d values, not %d", cells[0], len(cells)-1, len(vector))
	}
	for i, cell := range cells[first:] {
		x, err := strconv.ParseFloat(cell, 32)
		switch {
		case errors.Is(err, strconv.ErrRange):
			return "", fmt.Errorf("%.40q is too large for a vector", cell)
		case err != nil && strings.Contains(cell, ","):
			return "", fmt.Errorf("%.40q is not a number: values take a decimal point, and spaces between them", cell)
		case err != nil:
			return "", fmt.Errorf("%.40q is not a number", cell)
		}
		vector[i] = float32(x)
	}
	return strings.Join(cells[:first], " "), nil
}

// fields appends line's cells to cells. Only ASCII separates them: a no-break
// space is a word in fastText's files.
func fields(cells []string, line string) []string {
	return slices.AppendSeq(cells, strings.FieldsFuncSeq(line, func(r rune) bool { return r == ' ' || r == '\t' || r == '\r' }))
}

func isNumber(cell string) bool {
	_, err := strconv.ParseFloat(cell, 64)
	return err == nil
}
