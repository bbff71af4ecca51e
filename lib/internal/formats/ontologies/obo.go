package ontologies

import (
	"iter"
	"regexp"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/ontology"
)

// An oboReader holds the state of reading one OBO file.
type oboReader struct {
	*Draft
	inHeader bool
	// addresses are the beginnings of IRIs, by the prefix that an idspace line gives them.
	addresses map[string]string

	term    *ontology.Concept // nil outside a [Term] stanza
	start   place
	parents []place
}

// readOBO reads the header and the [Term] stanzas of OBO 1.0 to 1.4. It looks
// only at the tags that it uses, so no other can make it fail.
func (d *Draft) readOBO(t *textfile.Text) error {
	r := &oboReader{Draft: d, inHeader: true, addresses: map[string]string{}}
	for line, err := range continuedLines(t) {
		if err != nil {
			return err
		}
		text := strings.TrimSpace(line.Text)
		tag, value, tagged := strings.Cut(text, ":")
		tag, value = strings.ToLower(strings.TrimSpace(tag)), strings.TrimSpace(value)
		switch {
		case text == "" || text[0] == '!':
		case text[0] == '[':
			if r.endStanza(); isTermHeader(text) {
				r.term, r.start = &ontology.Concept{}, d.at(line.Number)
			}
		case r.inHeader:
			r.setHeader(tag, value, line.Number)
		case r.term == nil:
		case !tagged:
			d.warn(line.Number, "this line is not \"tag: value\", and is passed over")
		case tag == "id" && r.term.ID != "":
			return fault.At(t.Name, line.Number, "%s has a second id; is a [Term] line missing?", r.term.ID)
		default:
			r.set(tag, value, line.Number)
		}
	}
	r.endStanza()
	return nil
}

// newClause matches the start of a line that cannot be the rest of the one before.
var newClause = regexp.MustCompile(`^(\[\w+\]\s*$|(id|name|namespace|def|comment|synonym|xref|is_a|alt_id|is_obsolete|replaced_by|relationship): )`)

// continuedLines joins each line that ends in a backslash to the next, as the format asks.
func continuedLines(t *textfile.Text) iter.Seq2[textfile.Line, error] {
	return func(yield func(textfile.Line, error) bool) {
		var held strings.Builder
		start := 0 // the line on which held began, or 0
		release := func() bool {
			line := textfile.Line{Text: held.String(), Number: start}
			held.Reset()
			start = 0
			return line.Number == 0 || yield(line, nil)
		}
		for line, err := range t.Lines() {
			if err == nil && held.Len() > textfile.MaxLine {
				err = fault.At(t.Name, start, "the continued line is longer than the limit of %d MiB", textfile.MaxLine>>20)
			}
			if err != nil {
				yield(line, err)
				return
			}
			if start > 0 && newClause.MatchString(line.Text) && !release() {
				return
			}
			// Of an even number of backslashes, each pair is one escaped backslash.
			continues := (len(line.Text)-len(strings.TrimRight(line.Text, `\`)))%2 == 1
			if start == 0 {
				start = line.Number
			}
			if continues {
				held.WriteString(line.Text[:len(line.Text)-1])
			} else if held.WriteString(line.Text); !release() {
				return
			}
		}
		release()
	}
}

func isTermHeader(line string) bool {
	name, _, _ := strings.Cut(line[1:], "]")
	return strings.EqualFold(strings.TrimSpace(name), "term")
}

func (r *oboReader) endStanza() {
	if r.term != nil {
		if prefix, local, ok := strings.Cut(r.term.ID, ":"); ok && r.addresses[prefix] != "" {
			r.term.IRI = r.addresses[prefix] + local
		}
		r.add(*r.term, r.start, r.parents)
	}
	r.inHeader, r.term, r.parents = false, nil, nil
}

func (r *oboReader) setHeader(tag, value string, line int) {
	switch fields := strings.Fields(value); {
	case tag == "import":
		r.imports = append(r.imports, imported{r.at(line), identifier(value)})
	case tag == "ontology":
		r.loaded = append(r.loaded, oboAddress+value+".owl", oboAddress+value+".obo")
	case tag == "idspace" && len(fields) > 1 && len(fields[1]) < maxAddress:
		r.addresses[fields[0]] = unescape(fields[1])
	}
}

const (
	// oboAddress begins the IRIs of the OBO Foundry's ontologies and of their concepts.
	oboAddress = "http://purl.obolibrary.org/obo/"
	// maxAddress is the most bytes that a prefix may stand for.
	maxAddress = 1000
)

// inContext matches the qualifier of a link that holds only in some context, such as one species.
var inContext = regexp.MustCompile(`^[^!{]*\{(.*,)?\s*gci_(relation|filler)\s*=`)

// set records one line of a [Term] stanza.
func (r *oboReader) set(tag, value string, line int) {
	term := r.term
	switch tag {
	case "id":
		term.ID = identifier(value)
	case "name":
		if term.Label == "" {
			term.Label = unquoted(value)
		} else {
			term.Synonyms = append(term.Synonyms, ontology.Name{Text: unquoted(value)})
		}
	case "def":
		term.Definition, _, _ = quoted(value)
	case "synonym", "exact_synonym", "narrow_synonym", "broad_synonym", "related_synonym":
		if synonym, rest, ok := quoted(value); ok {
			term.Synonyms = append(term.Synonyms, ontology.Name{Text: synonym, Scope: scopeOf(tag, rest)})
		} else {
			r.warn(line, "a synonym must stand between straight double quotes; this one is passed over")
		}
	case "is_a":
		if !strings.Contains(value, "gci_") || !inContext.MatchString(value) {
			term.Parents, r.parents = append(term.Parents, identifier(value)), append(r.parents, r.at(line))
		}
	case "alt_id":
		term.AltIDs = append(term.AltIDs, identifier(value))
	case "replaced_by":
		term.ReplacedBy = append(term.ReplacedBy, identifier(value))
	case "is_obsolete":
		term.Obsolete = strings.EqualFold(identifier(value), "true")
	}
}

// identifier returns a value up to its qualifiers or its comment.
func identifier(value string) string {
	if i := indexUnescaped(value, "!{"); i >= 0 {
		value = value[:i]
	}
	return strings.TrimSpace(unescape(value))
}

// unquoted returns a name without its comment and its qualifiers. Names hold
// bare "!" and braces too, so a comment needs a space before it, and
// qualifiers need one and must look like {key="value"}.
func unquoted(value string) string {
	for from := 0; ; from++ {
		i := indexUnescaped(value[from:], "!{")
		if i < 0 {
			return unescape(value)
		}
		from += i
		spaced := from == 0 || value[from-1] == ' ' || value[from-1] == '\t'
		if spaced && (value[from] == '!' || isQualifier(value[from+1:])) {
			return unescape(value[:from])
		}
	}
}

func isQualifier(s string) bool {
	i := strings.IndexAny(s, "={}")
	return i > 0 && s[i] == '='
}

// scopeOf returns the scope that a synonym's tag names, as in OBO 1.0, or the
// first word after its text. With neither, the format says that it is related.
func scopeOf(tag, rest string) ontology.Scope {
	word, _, tagged := strings.Cut(tag, "_")
	if !tagged {
		word, _, _ = strings.Cut(strings.Join(strings.Fields(strings.ReplaceAll(rest, "[", " [")), " "), " ")
	}
	var scope ontology.Scope
	if scope.UnmarshalText([]byte(word)) != nil || scope == ontology.Label {
		return ontology.Related
	}
	return scope
}

func quoted(value string) (text, rest string, ok bool) {
	inner, ok := strings.CutPrefix(value, `"`)
	end := indexUnescaped(inner, `"`)
	if !ok || end < 0 {
		return "", "", false
	}
	return unescape(inner[:end]), inner[end+1:], true
}

func indexUnescaped(s, chars string) int {
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' {
			i++
		} else if strings.IndexByte(chars, s[i]) >= 0 {
			return i
		}
	}
	return -1
}

func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '\\' && i+1 < len(s) {
			if i++; strings.IndexByte("nWt", s[i]) >= 0 {
				c = ' '
			} else {
				c = s[i]
			}
		}
		b.WriteByte(c)
	}
	return b.String()
}
