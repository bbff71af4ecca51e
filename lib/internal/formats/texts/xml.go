package texts

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
)

// within reports whether the innermost open element has the name.
func within(open []string, name string) bool { return len(open) > 0 && open[len(open)-1] == name }

// maxDepth is how deep XML elements may nest.
const maxDepth = 200

// walkXML visits each token with the elements that are open around it.
func walkXML(t *textfile.Text, visit func(token xml.Token, open []string) error) error {
	source := &budget{Text: t}
	d := xml.NewDecoder(source)
	d.Entity = xml.HTMLEntity
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var open []string
	for {
		source.left = textfile.MaxLine
		token, err := d.Token()
		if _, ok := token.(xml.EndElement); ok {
			open = open[:len(open)-1]
		}
		if err == nil {
			err = visit(token, open)
		}
		if start, ok := token.(xml.StartElement); ok && err == nil {
			if open = append(open, start.Name.Local); len(open) > maxDepth {
				err = errTooDeep
			}
		}
		line, _ := d.InputPos()
		switch syntax, bad := errors.AsType[*xml.SyntaxError](err); {
		case errors.Is(err, io.EOF):
			return nil
		case bad:
			return fault.At(t.Name, syntax.Line, "this is not well-formed XML: %s", syntax.Msg)
		case fault.IsInput(err), errors.Is(err, errStopped), isInterruption(err):
			return err
		case err != nil:
			return fault.At(t.Name, line, "%w", err)
		}
	}
}

var (
	errTooDeep = fmt.Errorf("elements nest deeper than the limit of %d", maxDepth)
	errTooLong = fmt.Errorf("a tag or a text is longer than the limit of %d MiB", textfile.MaxLine>>20)
)

func isInterruption(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// A budget bounds what the XML decoder, which reads byte by byte, may hold of one token.
type budget struct {
	*textfile.Text
	left int
}

func (b *budget) ReadByte() (byte, error) {
	if b.left--; b.left < 0 {
		return 0, errTooLong
	}
	return b.Text.ReadByte()
}
