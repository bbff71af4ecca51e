package texts

import (
	"bufio"
	"context"
	"crypto/sha256"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/formats/documents"
)

// A converter takes the running text out of a whole file.
type converter func(ctx context.Context, name string, data []byte) (string, error)

var htmlStart = regexp.MustCompile(`(?i)\A\x{FEFF}?\s*(?:<[?!][^>]*>\s*)*<(?:!doctype html|html[\s>])`)

// converterOf returns the converter for a PDF, a Word file or a web page, and nil for any other file.
func converterOf(f textfile.File) converter {
	var head []byte
	if r, err := f.Open(); err == nil { // The error comes again when the file is read.
		head, _ = bufio.NewReader(r).Peek(1024)
		_ = r.Close()
	}
	switch ext := f.Ext(); {
	case ext == ".pdf", strings.HasPrefix(string(head), "%PDF-"):
		return readPDFOnce
	case ext == ".docx":
		return documents.DOCX
	case ext == ".html", ext == ".htm", ext == ".xhtml", htmlStart.Match(head):
		return func(_ context.Context, name string, data []byte) (string, error) { return documents.HTML(name, data) }
	}
	return nil
}

// readConverted reads such a file as one document. In a folder, one that cannot be read is passed over.
func (r *reader) readConverted(u unit, convert converter) error {
	if r.want != wantText {
		return otherKindf(u.file.Name, "this is a document, from which no %s can be read", r.want)
	}
	data, err := u.file.Bytes()
	if err != nil {
		return err
	}
	text, err := convert(r.ctx, u.file.Name, data)
	switch {
	case fault.IsInput(err):
		return otherKind{err}
	case err != nil:
		return err
	case text == "":
		return otherKindf(u.file.Name, "the document holds no running text")
	}
	return r.emit(corpus.Document{ID: u.id, Text: text})
}

func (r *reader) readJATS(t *textfile.Text, id string) error {
	return documents.JATS(t, func(text string) error { return r.emit(corpus.Document{ID: id, Text: text}) })
}

// pdfTexts keeps the text of the first PDFs that are read, since a corpus is read several times.
var pdfTexts struct {
	sync.Map
	bytes atomic.Int64
}

func readPDFOnce(ctx context.Context, name string, data []byte) (string, error) {
	const most = 256 << 20
	digest := sha256.Sum256(data)
	if text, ok := pdfTexts.Load(digest); ok {
		return text.(string), nil
	}
	text, err := documents.PDF(ctx, name, data)
	if err == nil && pdfTexts.bytes.Add(int64(len(text))) < most {
		pdfTexts.Store(digest, text)
	}
	return text, err
}
