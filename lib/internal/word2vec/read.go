package word2vec

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
)

const (
	maxDim  = 4096
	maxWord = 4096 // bytes
	// headSize is how much of a file decides its format: a whole first record.
	headSize = 256 << 10
)

// Read reads word2vec's text or binary format, or GloVe's, which is the text
// format without its header. The content decides which; name is for messages.
// Text is decoded from encoding, or from UTF-8 if that is empty. Accents are
// composed, and of two vectors for one word the first is kept, with a warning.
func Read(ctx context.Context, name string, r io.Reader, encoding string) (*Vectors, error) {
	in := bufio.NewReaderSize(r, headSize)
	head, err := in.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	f := &file{name: name, bar: progress.Start(ctx, "reading "+path.Base(name), 0), promised: -1}
	defer f.bar.Done()
	f.index = map[string]int32{}
	switch {
	case isBinary(name, head):
		err = f.readBinary(ctx, in)
	case isModel(head):
		err = fault.Inputf("%s: this is a model of gensim or fastText, or a NumPy array; export its vectors in word2vec's format (save_word2vec_format, or the .vec file)", name)
	default:
		err = f.readText(ctx, in, encoding)
	}
	if err != nil {
		return nil, err
	}
	if f.Len() == 0 {
		return nil, fault.Inputf("%s: holds no vectors", name)
	}
	if repeats := f.records - f.Len(); repeats > 0 {
		progress.Warn(ctx, fmt.Sprintf("%s: %q has more than one vector; the first is kept (repeats in all: %d)", name, f.firstRepeat, repeats))
	}
	f.counts = make([]uint64, f.Len())
	return &f.Vectors, nil
}

// isBinary reports whether a header is followed by something other than a line of text.
func isBinary(name string, head []byte) bool {
	first, rest, _ := bytes.Cut(head, []byte("\n"))
	_, dim, ok := parseHeader(fields(nil, string(first)))
	if !ok {
		return false
	}
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	if isRecord(string(line), dim) && bytes.IndexByte(rest, 0) < 0 {
		return false
	}
	isControl := func(b byte) bool { return b < ' ' && b != '\t' && b != '\n' && b != '\r' }
	return strings.HasSuffix(strings.TrimSuffix(strings.ToLower(name), ".gz"), ".bin") || slices.ContainsFunc(rest, isControl)
}

func isRecord(line string, dim int) bool {
	cells := fields(nil, line)
	return len(cells) > 1 && len(cells)-1 == dim && !slices.ContainsFunc(cells[1:], func(cell string) bool { return !isNumber(cell) })
}

// isModel knows the first bytes of a Python pickle, a fastText model and a NumPy array.
func isModel(head []byte) bool {
	return slices.ContainsFunc([]string{"\x80\x02", "\x80\x03", "\x80\x04", "\x80\x05", "\xba\x16\x4f\x2f", "\x93NUMPY"},
		func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) })
}

func parseHeader(cells []string) (words, dim int, ok bool) {
	if len(cells) != 2 {
		return 0, 0, false
	}
	words, wordsErr := strconv.Atoi(cells[0])
	dim, dimErr := strconv.Atoi(cells[1])
	return words, dim, wordsErr == nil && dimErr == nil && words >= 0
}

// A file is vectors being read. It grows with what is there, never with what
// the header promises.
type file struct {
	Vectors
	name        string
	bar         progress.Bar
	promised    int // by the header, or -1
	records     int
	firstRepeat string
}

func (f *file) setDim(dim, line int) error {
	if dim < 1 || dim > maxDim {
		return fault.At(f.name, line, "vectors have from 1 to %d dimensions, not %d", maxDim, dim)
	}
	f.dim = dim
	return nil
}

// add returns an error that still needs its place in the file.
func (f *file) add(word string, vector []float32) error {
	if f.records == f.promised {
		return fmt.Errorf("the header promises %d words, and more follow", f.promised)
	}
	if i := slices.IndexFunc(vector, notFinite); i >= 0 {
		return fmt.Errorf("value %d of %q is %v", i+1, word, vector[i])
	}
	f.records++
	f.bar.Add(1)
	word = strings.Clone(norm.NFC.String(word))
	if _, repeated := f.index[word]; repeated {
		if f.firstRepeat == "" {
			f.firstRepeat = word
		}
		return nil
	}
	f.index[word] = int32(f.Len())
	f.words, f.data = append(f.words, word), append(f.data, vector...)
	return nil
}

func (f *file) cutShort() error {
	return fmt.Errorf("the file is cut short: it ends after %d of the %d words that its header promises", f.records, f.promised)
}
