package word2vec

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
)

// WriteText writes word2vec's text format, with the fewest digits that read
// back as the same values.
func (v *Vectors) WriteText(ctx context.Context, w io.Writer) error {
	return v.write(ctx, w, func(line []byte, vector []float32) []byte {
		for _, x := range vector {
			line = strconv.AppendFloat(append(line, ' '), float64(x), 'g', -1, 32)
		}
		return line
	})
}

// WriteBinary writes word2vec's binary format, with little-endian values.
func (v *Vectors) WriteBinary(ctx context.Context, w io.Writer) error {
	return v.write(ctx, w, func(line []byte, vector []float32) []byte {
		return appendValues(append(line, ' '), vector)
	})
}

// write refuses a word that could not be read back, before it writes anything.
func (v *Vectors) write(ctx context.Context, w io.Writer, appendVector func([]byte, []float32) []byte) error {
	for _, word := range v.words {
		if word == "" || strings.ContainsAny(word, " \t\r\n\x00") {
			return fault.Inputf("cannot save the word %q: in word2vec's formats a word is not empty and holds no space, tab or line end", word)
		}
	}
	bar := progress.Start(ctx, "writing vectors", int64(v.Len()))
	defer bar.Done()
	out := bufio.NewWriterSize(w, 1<<18)
	fmt.Fprintln(out, v.Len(), v.dim)
	var line []byte
	for i, word := range v.words {
		line = append(appendVector(append(line[:0], word...), v.Row(i)), '\n')
		if _, err := out.Write(line); err != nil {
			return err
		}
		if bar.Add(1); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return out.Flush()
}
