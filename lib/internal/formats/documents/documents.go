// Package documents takes the running text out of PDF, Word, HTML and JATS files. Each
// function returns paragraphs with an empty line between them, and opens nothing that the file names.
package documents

import (
	"strings"

	"github.com/termhood/termhood/internal/textfile"
)

// ligatures spells out the letters that typesetting joins.
var ligatures = strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "ﬅ", "st", "ﬆ", "st", "\x00", "")

// A prose gathers paragraphs.
type prose struct {
	done, open strings.Builder
}

func (p *prose) write(text string) { p.open.WriteString(text) }

// end ends the open paragraph, if it holds anything.
func (p *prose) end() {
	if text := textfile.Clean(ligatures.Replace(strings.ToValidUTF8(p.open.String(), ""))); text != "" {
		p.done.WriteString(text + "\n\n")
	}
	p.open.Reset()
}

func (p *prose) text() string {
	p.end()
	return strings.TrimSuffix(p.done.String(), "\n")
}
