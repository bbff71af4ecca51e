package documents

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io/fs"
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/office"
	"github.com/termhood/termhood/internal/textfile"
)

// DOCX returns the text of a Word file's body, and then of its notes. It leaves out
// headers, footers, comments, field codes and text that is marked as deleted.
func DOCX(ctx context.Context, name string, data []byte) (string, error) {
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return "", fault.Inputf("%s: the document is locked by a password, or is in the old .doc format; save it as a plain .docx", name)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return "", fault.Inputf("%s: this is not a Word file, or it is damaged", name)
	}
	// Text packs to about a tenth. The zip reader holds each part to the size that it states.
	most := min(office.MaxUnpacked, 16<<20+200*int64(len(data)))

	var p prose
	for i, part := range []string{"word/document.xml", "word/footnotes.xml", "word/endnotes.xml"} {
		switch info, err := fs.Stat(archive, part); {
		case errors.Is(err, fs.ErrNotExist) && i > 0:
			continue
		case err != nil:
			return "", fault.Inputf("%s: this is not a Word file: it lacks %s", name, part)
		case info.Size() > most || info.Size() < 0:
			return "", fault.Inputf("%s: it unpacks to more than the limit of %d MiB", name, most>>20)
		}
		if err := p.readWordPart(ctx, name+"/"+part, archive, part); err != nil {
			return "", err
		}
	}
	return p.text(), nil
}

func (p *prose) readWordPart(ctx context.Context, name string, archive fs.FS, part string) error {
	file, err := archive.Open(part)
	if err != nil {
		return fault.Inputf("%s: %w", name, err)
	}
	defer func() { _ = file.Close() }() // It was only read.
	t, err := textfile.Decode(ctx, name, file, "")
	if err != nil {
		return fault.Inputf("%w", err)
	}
	return t.WalkXML(func(token xml.Token, open []string, _ int) error {
		// A fallback repeats a text box for older programs.
		if slices.ContainsFunc(open, func(element string) bool { return element == "Fallback" || element == "moveFrom" || element == "oMath" }) {
			return nil
		}
		switch token := token.(type) {
		case xml.CharData:
			if textfile.Within(open, "t") {
				p.write(string(token))
			}
		case xml.EndElement:
			switch token.Name.Local {
			case "p":
				p.end()
			case "tab", "br", "cr":
				p.write(" ")
			case "noBreakHyphen":
				p.write("-")
			}
		}
		return nil
	})
}
