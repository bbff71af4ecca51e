package word2vec

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/termhood/termhood/internal/fault"
)

// WriteText writes word2vec's text format, with the fewest digits that read
// back as the same values.
func (v *Vectors) WriteText(w io.Writer) error {
	return v.write(w, func(line []byte, vector []float32) []byte {
		for _, x := range vector {
			line = strconv.AppendFloat(append(line, ' '), float64(x), 'g', -1, 32)
		}
		return line
	})
}

// WriteBinary writes word2vec's binary format, with little-endian values.
func (v *Vectors) WriteBinary(w io.Writer) error {
	return v.write(w, func(line []byte, vector []float32) []byte {
		return appendValues(append(line, ' '), vector)
	})
}

// write refuses a word that could not be read back, before it writes anything.
func (v *Vectors) write(w io.Writer, appendVector func([]byte, []float32) []byte) error {
	for _, word := range v.words {
		if word == "" || strings.ContainsAny(word, " \t\r\n\x00") {
			return fault.Inputf("cannot save the word %q: in word2vec's formats a word is not empty and holds no space, tab or line end", word)
		}
	}
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, v.Len(), v.dim)
	var line []byte
	for i, word := range v.words {
		line = append(appendVector(append(line[:0], word...), v.Row(i)), '\n')
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return out.Flush()
}
