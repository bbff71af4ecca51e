package textfile

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"maps"
	"regexp"

	"github.com/termhood/termhood/internal/fault"
)

// Within reports whether the innermost open element has the name.
func Within(open []string, name string) bool { return len(open) > 0 && open[len(open)-1] == name }

const (
	// maxDepth is how deep XML elements may nest.
	maxDepth = 200
	// maxEntity is the most bytes that an entity may stand for. Ontologies use them to shorten addresses.
	maxEntity = 1000
)

// WalkXML visits each token with the elements that are open around it, and its line. It expands
// the entities that the document declares in place, and never one that names a file or an address.
func (t *Text) WalkXML(visit func(token xml.Token, open []string, line int) error) error {
	source := &budget{Text: t}
	d := xml.NewDecoder(source)
	d.Entity = xml.HTMLEntity
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var open []string
	for {
		source.left = MaxLine
		token, err := d.Token()
		line, _ := d.InputPos()
		switch token := token.(type) {
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.Directive:
			d.Entity, source.perEntity, err = declareEntities(string(token), d.Entity)
		}
		switch syntax, bad := errors.AsType[*xml.SyntaxError](err); {
		case errors.Is(err, io.EOF):
			return nil
		case bad:
			return fault.At(t.Name, syntax.Line, "this is not well-formed XML: %s", syntax.Msg)
		case fault.IsInput(err), errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
			return err
		case err != nil:
			return fault.At(t.Name, line, "%w", err)
		}

		if err := visit(token, open, line); err != nil {
			return err
		}
		if start, ok := token.(xml.StartElement); ok {
			if open = append(open, start.Name.Local); len(open) > maxDepth {
				return fault.At(t.Name, line, "elements nest deeper than the limit of %d", maxDepth)
			}
		}
	}
}

var (
	entityDeclaration = regexp.MustCompile(`<!ENTITY\s+([^\s%]\S*)\s+(?:"([^"]*)"|'([^']*)')`)
	entityReference   = regexp.MustCompile(`&[^\s&;]+;`)
)

// declareEntities adds the entities of a document type declaration, and returns the length of the longest.
func declareEntities(directive string, known map[string]string) (entities map[string]string, longest int, err error) {
	entities = maps.Clone(known)
	for _, m := range entityDeclaration.FindAllStringSubmatch(directive, -1) {
		value := m[2] + m[3]
		if len(value) <= maxEntity {
			value = entityReference.ReplaceAllStringFunc(value, func(reference string) string {
				if inner, ok := entities[reference[1:len(reference)-1]]; ok {
					return inner
				}
				return html.UnescapeString(reference)
			})
		}
		if len(value) > maxEntity {
			return nil, 0, fmt.Errorf("the entity %.40s stands for more than the limit of %d bytes", m[1], maxEntity)
		}
		entities[m[1]] = value
	}
	for _, value := range entities {
		longest = max(longest, len(value))
	}
	return entities, longest, nil
}

var errTooLong = fmt.Errorf("a tag or a text is longer than the limit of %d MiB", MaxLine>>20)

// A budget bounds what the XML decoder, which reads byte by byte, may hold of one token.
type budget struct {
	*Text
	left      int
	perEntity int // what each & is charged
}

func (b *budget) ReadByte() (byte, error) {
	c, err := b.Text.ReadByte()
	if b.left--; c == '&' {
		b.left -= b.perEntity
	}
	if b.left < 0 {
		return 0, errTooLong
	}
	return c, err
}
