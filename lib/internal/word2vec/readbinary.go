package word2vec

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/termhood/termhood/internal/fault"
)

// readBinary reads a file whose header isBinary has seen. The original tool
// ends each vector with a line end, and gensim does not.
func (f *file) readBinary(ctx context.Context, in *bufio.Reader) error {
	header, err := in.ReadString('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	words, dim, _ := parseHeader(fields(nil, strings.TrimSuffix(header, "\n")))
	if err := f.setDim(dim, 1); err != nil {
		return err
	}
	f.promised = words
	vector := make([]float32, dim)
	for offset := len(header); ctx.Err() == nil; {
		record, err := in.Peek(maxWord + 1 + 4*dim)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if f.records == f.promised && len(bytes.TrimSpace(record)) == 0 {
			return nil
		}
		size, err := f.addBinary(record, vector)
		if err != nil {
			return fault.Inputf("%s: at byte %d: %w", f.name, offset, err)
		}
		offset += size
		_, _ = in.Discard(size) // they are in the buffer
	}
	return ctx.Err()
}

// addBinary adds the record that data starts with, and returns its size.
func (f *file) addBinary(data []byte, vector []float32) (int, error) {
	word, values, _ := bytes.Cut(data, []byte(" "))
	size := len(word) + 1 + 4*len(vector)
	word = bytes.TrimLeft(word, "\n")
	switch {
	case size-4*len(vector) > maxWord || bytes.ContainsAny(word, "\x00\n"):
		return 0, fmt.Errorf("no word starts here: the file is damaged, or its vectors do not have %d values of 4 bytes", len(vector))
	case len(values) < 4*len(vector) && f.records < f.promised:
		return 0, f.cutShort()
	case len(values) < 4*len(vector):
		return 0, errors.New("stray bytes follow the last vector")
	}
	_, _ = binary.Decode(values, binary.LittleEndian, vector) // there are enough
	return size, f.add(string(word), vector)
}
