// Package textfile is the one place where users' files become text: it opens
// files, folders, archives and standard input, decodes them, and reads them as
// lines or as tables with named columns.
package textfile

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/termhood/termhood/internal/fault"
)

const (
	// MaxLine is the most bytes in a line, a cell or a record.
	MaxLine = 16 << 20
	// maxBlank is the most empty lines in a row: twice the rows of a spreadsheet.
	maxBlank = 2 << 20
	// headSize is how much of a file decides its format.
	headSize = 64 << 10
)

// A Text is a file being read as UTF-8. Reading fails at bytes that do not
// decode, with their line, and once the context has ended.
type Text struct {
	*bufio.Reader
	// Name names the file in messages.
	Name string
	// Ext is its extension in lower case, with the dot and without ".gz".
	Ext string
	// Head is its beginning.
	Head string
	// IsSheet says that it was a workbook's sheet, so that its cells are surely parted by tabs.
	IsSheet bool

	io.Closer
	// foldedHead is Head as headers are compared, once that has been needed.
	foldedHead string
}

// Text opens the file as text in the options' encoding, or in UTF-8 if they name
// none. A byte-order mark overrides either. A workbook's sheet is read as a table.
func (f File) Text(ctx context.Context, opts Options) (*Text, error) {
	if f.isWorkbook() {
		return f.sheetText(ctx, settingFor(f.Name, opts.Sheet))
	}
	if f.isPacked() {
		return nil, fault.Inputf("%s: only running text is read from a %s file", f.Name, f.Ext())
	}
	if advice := f.Unreadable(); advice != "" {
		return nil, fault.Inputf("%s: %s", f.Name, advice)
	}
	raw, err := f.Open()
	if err != nil {
		return nil, err
	}
	t, err := Decode(ctx, f.Name, raw, opts.Encoding)
	if err != nil {
		return nil, errors.Join(err, raw.Close())
	}
	t.Ext, t.Closer = f.Ext(), raw
	return t, nil
}

// Decode reads r as the text of a file of the given name.
func Decode(ctx context.Context, name string, r io.Reader, encodingName string) (*Text, error) {
	c := &checker{ctx: ctx, name: name, encoding: "UTF-8", line: 1}
	var decoder transform.Transformer = transform.Nop
	if encodingName = settingFor(name, encodingName); encodingName != "" {
		e, err := htmlindex.Get(strings.NewReplacer("latin-", "latin", "utf-8-sig", "utf-8").Replace(strings.ToLower(encodingName)))
		if err != nil {
			return nil, fault.Inputf("ReadOptions.Encoding: unknown encoding %q; %s", encodingName, fault.Suggest(encodingName,
				[]string{"utf-8", "utf-16le", "utf-16be", "windows-1252", "iso-8859-1", "iso-8859-15", "macintosh", "shift_jis", "gb18030"}))
		}
		if e != xunicode.UTF8 {
			decoder, c.encoding, c.replaces = e.NewDecoder(), encodingName, true
		}
	}
	raw := bufio.NewReader(r)
	if mark, _ := raw.Peek(2); string(mark) == "\xff\xfe" || string(mark) == "\xfe\xff" {
		c.encoding, c.replaces = "UTF-16", true
	}
	c.from = transform.NewReader(raw, transform.Chain(xunicode.BOMOverride(decoder), encoding.UTF8Validator))
	t := &Text{Reader: bufio.NewReaderSize(c, headSize), Name: name, Ext: extension(name), Closer: io.NopCloser(nil)}
	head, err := t.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	t.Head = string(head)
	return t, nil
}

// settingFor picks a file's encoding or sheet from a setting: one name for all files, or
// PATH=NAME for a file, folder or archive, or several of those with commas between.
// The last PATH that fits decides.
func settingFor(file, setting string) string {
	var general, particular string
	for item := range strings.SplitSeq(setting, ",") {
		path, own, scoped := strings.Cut(item, "=")
		if !scoped {
			general = item
		} else if strings.Contains("/"+filepath.Clean(file)+"/", filepath.Join("/", path)+"/") {
			particular = own
		}
	}
	return cmp.Or(particular, general)
}

// ErrBinary is wrapped by the error for a file that holds a zero byte.
var ErrBinary = errors.New("this is not text")

// A checker counts lines, so that it can say where decoding failed.
type checker struct {
	ctx            context.Context
	from           io.Reader
	name, encoding string
	replaces       bool // the decoder writes U+FFFD for what it cannot decode
	line           int
}

func (c *checker) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	// A scanner searches its whole line again after each read, so reads must be full.
	var n int
	var err error
	for n < len(p) && err == nil {
		var more int
		more, err = c.from.Read(p[n:])
		n += more
	}
	if i := bytes.Index(p[:n], []byte("\uFFFD")); c.replaces && i >= 0 {
		n, err = i, encoding.ErrInvalidUTF8
	}
	if i := bytes.IndexByte(p[:n], 0); i >= 0 {
		n, err = i, ErrBinary
	}
	c.line += bytes.Count(p[:n], []byte{'\n'})
	switch {
	case errors.Is(err, ErrBinary):
		err = fault.At(c.name, c.line, "%w: it holds a zero byte (if it is UTF-16, give ReadOptions.Encoding utf-16le or utf-16be)", err)
	case errors.Is(err, encoding.ErrInvalidUTF8):
		example := "windows-1252"
		if c.replaces {
			example = "utf-8"
		}
		err = fault.At(c.name, c.line, "these bytes are not %s; name the file's encoding with ReadOptions.Encoding: for example ReadOptions.Encoding %s=%s, "+
			"or ReadOptions.Encoding %[3]s if every file has it", c.encoding, c.name, example)
	}
	return n, err
}

// A Line is a line of a file without its end.
type Line struct {
	Text   string
	Number int
}

// Lines returns the lines that have not been read. A line ends at LF, CRLF or CR.
func (t *Text) Lines() iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		for lines := t.lines(); ; {
			line, err := lines.next()
			if errors.Is(err, io.EOF) || !yield(line, err) || err != nil {
				return
			}
		}
	}
}

// A lineReader reads lines, and takes back those that were read too soon.
type lineReader struct {
	name       string
	scanner    *bufio.Scanner
	number     int
	lastFilled int // the number of the last line that was not empty
	pending    []Line
}

func (t *Text) lines() *lineReader { return &lineReader{name: t.Name, scanner: scanLines(t)} }

func scanLines(r io.Reader) *bufio.Scanner {
	s := bufio.NewScanner(r)
	s.Buffer(nil, MaxLine)
	s.Split(splitLines)
	return s
}

func (r *lineReader) next() (Line, error) {
	if len(r.pending) > 0 {
		line := r.pending[0]
		r.pending = r.pending[1:]
		return line, nil
	}
	more := r.scanner.Scan()
	switch err := r.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return Line{}, fault.At(r.name, r.number+1, "the line is longer than the limit of %d MiB", MaxLine>>20)
	case err != nil:
		return Line{}, err
	case !more:
		return Line{}, io.EOF
	}
	if r.number++; len(r.scanner.Bytes()) > 0 {
		r.lastFilled = r.number
	} else if r.number-r.lastFilled > maxBlank {
		return Line{}, fault.At(r.name, r.number, "more empty lines follow each other than the limit of %d", maxBlank)
	}
	// Files that were joined end to end keep their byte-order marks.
	return Line{strings.TrimPrefix(r.scanner.Text(), "\uFEFF"), r.number}, nil
}

func (r *lineReader) unread(lines []Line) {
	if len(lines) > 0 {
		r.pending = append(lines[:len(lines):len(lines)], r.pending...)
	}
}

func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	i := bytes.IndexAny(data, "\r\n")
	switch {
	case i < 0 && atEOF && len(data) > 0:
		return len(data), data, nil
	case i < 0, data[i] == '\r' && i+1 == len(data) && !atEOF:
		return 0, nil, nil
	case bytes.HasPrefix(data[i:], []byte("\r\n")):
		return i + 2, data[:i], nil
	}
	return i + 1, data[:i], nil
}

// HeadLines returns up to n of the first lines that are not blank, or if n is negative all those of Head.
func (t *Text) HeadLines(n int) []string {
	var lines []string
	for line := range strings.FieldsFuncSeq(t.Head, func(r rune) bool { return r == '\r' || r == '\n' }) {
		if strings.TrimSpace(line) != "" {
			if lines = append(lines, line); len(lines) == n {
				break
			}
		}
	}
	return lines
}

// Clean returns a name or a phrase with composed accents, single plain spaces
// inside it, none around it, and no invisible characters.
func Clean(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' || r > unicode.MaxASCII }) {
		return s
	}
	return norm.NFC.String(strings.Join(strings.Fields(invisible.Replace(s)), " "))
}

var invisible = strings.NewReplacer("\u200B", "", "\uFEFF", "", "\u00AD", "", "\u2060", "")
