package texts

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
)

// Documents reads text from plain files, tables with a text column, PubMed's
// exports, CoNLL-U and the annotated formats. A repeated PubMed record is
// passed over, and any other repeated id is changed as by [Join].
func Documents(ctx context.Context, opts textfile.Options, paths ...string) iter.Seq2[corpus.Document, error] {
	return stream(ctx, wantText, opts, paths)
}

// Mentions reads documents with their mentions from BioNLP or brat standoff,
// PubTator, a table with a mention column, or a list of one mention a line.
func Mentions(ctx context.Context, opts textfile.Options, paths ...string) iter.Seq2[corpus.Document, error] {
	return stream(ctx, wantMentions, opts, paths)
}

// Terms reads the distinct terms, in order and with their letter case, of a
// list, of a table with a term column, or of an annotated corpus.
func Terms(ctx context.Context, opts textfile.Options, paths ...string) ([]string, error) {
	var terms []string
	seen := map[string]bool{}
	for d, err := range stream(ctx, wantTerms, opts, paths) {
		if err != nil {
			return nil, err
		}
		for _, m := range d.Mentions {
			if !seen[m.Text] {
				seen[m.Text] = true
				terms = append(terms, m.Text)
			}
		}
	}
	return terms, nil
}

// A want is what the caller reads files for. It decides what a table or a plain file is.
type want string

const (
	wantText     want = "text"
	wantMentions want = "mentions"
	wantTerms    want = "terms"
)

// A reader passes the documents of a set of files to yield.
type reader struct {
	ctx   context.Context
	want  want
	opts  textfile.Options
	yield func(corpus.Document, error) bool

	records map[string]bool // the PubMed ids met
	// beside holds, by id, the texts that a table's offsets point into, and named those that its rows name.
	beside  map[string]textfile.File
	named   map[string]bool
	repeats int // of those
}

var errStopped = errors.New("the caller wants no more documents")

func stream(ctx context.Context, w want, opts textfile.Options, paths []string) iter.Seq2[corpus.Document, error] {
	return Join(func(yield func(corpus.Document, error) bool) {
		r := &reader{ctx: ctx, want: w, opts: opts, yield: yield, records: map[string]bool{}}
		if err := r.readAll(paths); err != nil && !errors.Is(err, errStopped) {
			yield(corpus.Document{}, err)
		}
	})
}

func (r *reader) readAll(paths []string) error {
	set, err := textfile.Open(r.ctx, textfile.Companions(paths...)...)
	if err != nil {
		return err
	}
	defer set.Close()
	units := r.setTextsAside(r.group(set.Files))
	var skipped []error
	for _, u := range units {
		if err := r.readUnit(u); u.file.Member && isOtherKind(err) {
			skipped = append(skipped, err)
		} else if err != nil {
			return err
		}
	}
	if len(skipped) > 0 && len(skipped) == len(units) {
		return skipped[0]
	}
	if err := r.readUnnamedTexts(); err != nil {
		return err
	}
	r.report(skipped)
	if len(units) == 0 {
		progress.Warn(r.ctx, strings.Join(paths, ", ")+": there are no files to read")
	}
	return nil
}

func (r *reader) report(skipped []error) {
	const listed = 100
	for _, err := range skipped[:min(len(skipped), listed)] {
		progress.Warn(r.ctx, "passed over "+err.Error())
	}
	if len(skipped) > listed {
		progress.Warn(r.ctx, fmt.Sprintf("passed over %d more files", len(skipped)-listed))
	}
	if r.repeats > 0 {
		progress.Warn(r.ctx, fmt.Sprintf("passed over %d records whose PubMed id came before", r.repeats))
	}
}

// An otherKind is the error for a file that does not hold what is wanted. It
// is only a warning if the file lies among others in a folder.
type otherKind struct{ error }

func (e otherKind) Unwrap() error { return e.error }

func otherKindf(name, format string, args ...any) error {
	return otherKind{fault.Inputf("%s: %s", name, fmt.Sprintf(format, args...))}
}

func isOtherKind(err error) bool { return errors.As(err, new(otherKind)) }

// A unit is a file, or the text and annotation files of one standoff document.
type unit struct {
	id          string
	file        textfile.File
	annotations []textfile.File
	// foreign says that its extension is not one for text, while others' are known.
	foreign bool
	// bare says that it is a text without annotations, among texts that have them.
	bare bool
}

var textExtensions = []string{"", ".txt", ".text", ".md", ".rst", ".csv", ".tsv", ".tab", ".json", ".jsonl", ".ndjson",
	".xlsx", ".xlsm", ".pdf", ".docx", ".html", ".htm", ".xhtml"}

func hasTextExtension(f textfile.File) bool {
	return slices.Contains(textExtensions, f.Ext()) || strings.Trim(f.Ext(), ".0123456789") == ""
}

// isKnown reports whether the file's extension is that of anything that we read.
func isKnown(f textfile.File) bool {
	return hasTextExtension(f) || f.IsAnnotation() || slices.ContainsFunc(formats, func(k format) bool { return slices.Contains(k.extensions, f.Ext()) })
}

// group joins standoff files to their texts, and names each unit by its base
// name or, where several share one, by its path.
func (r *reader) group(files []textfile.File) []unit {
	var units []unit
	at, seen := map[string]int{}, map[string]bool{}
	annotated, anyKnown := false, false
	for _, f := range files {
		if f.IsNotice() || seen[f.Name] {
			continue
		}
		seen[f.Name], anyKnown = true, anyKnown || isKnown(f)
		key := f.Name
		if f.IsAnnotation() || f.Ext() == ".txt" {
			key = path.Join(path.Dir(f.Name), path.Base(f.Stem())) + "\x00"
		}
		i, ok := at[key]
		if !ok || f.Ext() == ".txt" && units[i].file.Ext() == ".txt" {
			i, at[key], units = len(units), len(units), append(units, unit{file: f})
		}
		if f.IsAnnotation() {
			units[i].annotations, annotated = append(units[i].annotations, f), true
		} else {
			units[i].file = f
		}
	}
	bases := map[string]int{}
	for _, u := range units {
		bases[path.Base(u.file.Stem())]++
	}
	for i := range units {
		u := &units[i]
		if u.id = path.Base(u.file.Stem()); bases[u.id] > 1 {
			u.id = u.file.Stem()
		}
		u.foreign = u.file.Member && anyKnown && !hasTextExtension(u.file)
		u.bare = annotated && u.file.Ext() == ".txt" && u.annotations == nil
	}
	return units
}

func (r *reader) readUnit(u unit) error {
	switch advice := u.file.Unreadable(); {
	case advice != "":
		return otherKindf(u.file.Name, "%s", advice)
	case u.annotations != nil && (r.want != wantText || u.file.IsAnnotation()):
		return r.readStandoff(u)
	}
	if convert := converterOf(u.file); convert != nil && u.annotations == nil {
		return r.readConverted(u, convert)
	}
	t, err := u.file.Text(r.ctx, r.opts)
	if err != nil && u.foreign && fault.IsInput(err) {
		return otherKind{err}
	} else if err != nil {
		return err
	}
	defer func() { _ = t.Close() }()
	if u.annotations != nil {
		return r.readPlain(t, u.id)
	}
	return r.readFile(t, u)
}

// readFile reads a file in the first format that recognises it.
func (r *reader) readFile(t *textfile.Text, u unit) error {
	for _, f := range formats {
		if !slices.Contains(f.extensions, t.Ext) && (!strings.Contains(t.Head, f.clue) || !f.head.MatchString(t.Head)) {
			continue
		}
		if f.read == nil || r.want != wantText && !f.annotated {
			return otherKindf(t.Name, "this is %s, from which no %s can be read%s", f.name, r.want, f.advice)
		}
		return f.read(r, t, u.id)
	}
	switch {
	case u.foreign:
		return otherKindf(t.Name, "%s is not an extension for text; name the file itself to read it", t.Ext)
	case r.want == wantText:
		return r.readText(t, u.id)
	case u.bare:
		return otherKindf(t.Name, "there is no .ann or .a1 file for it")
	case r.want == wantMentions:
		return r.readMentions(t, u.id)
	}
	return r.readTerms(t, u.id)
}

func (r *reader) emit(d corpus.Document) error {
	if !r.yield(d, nil) {
		return errStopped
	}
	return r.ctx.Err()
}

// emitRecord is emit for a document whose id is a PubMed id.
func (r *reader) emitRecord(d corpus.Document) error {
	if r.records[d.ID] {
		r.repeats++
		return nil
	}
	r.records[strings.Clone(d.ID)] = true
	return r.emit(d)
}

func (r *reader) warn(file string, line int, format string, args ...any) {
	progress.Warn(r.ctx, fault.At(file, line, format, args...).Error())
}
