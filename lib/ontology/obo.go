package ontology

import (
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
)

// readOBO reads the [Term] stanzas of OBO 1.0 to 1.4. It looks only at the
// tags that it uses, so no other can make it fail.
func readOBO(t *textfile.Text) (*draft, error) {
	d := &draft{file: t.Name}
	var term *entry
	for line, err := range t.Lines() {
		if err != nil {
			return nil, err
		}
		text := strings.TrimSpace(line.Text)
		if strings.HasPrefix(text, "[") {
			if term = nil; isTermHeader(text) {
				d.entries = append(d.entries, entry{line: line.Number})
				term = &d.entries[len(d.entries)-1]
			}
			continue
		}
		if term == nil || text == "" || text[0] == '!' {
			continue
		}
		tag, value, ok := strings.Cut(text, ":")
		if !ok {
			d.warn(line.Number, "this line is not \"tag: value\", and is passed over")
			continue
		}
		if err := d.set(term, strings.ToLower(strings.TrimSpace(tag)), strings.TrimSpace(value), line.Number); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func isTermHeader(line string) bool {
	name, _, _ := strings.Cut(line, "]")
	name, opened := strings.CutPrefix(strings.TrimSpace(name), "[")
	return opened && strings.EqualFold(strings.TrimSpace(name), "term")
}

func (d *draft) set(term *entry, tag, value string, line int) error {
	switch tag {
	case "id":
		if term.ID != "" {
			return fault.At(d.file, line, "%s has a second id; is a [Term] line missing?", term.ID)
		}
		term.ID = identifier(value)
	case "name":
		if term.Label == "" {
			term.Label = unquoted(value)
		} else {
			term.Synonyms = append(term.Synonyms, Name{Text: unquoted(value)})
		}
	case "synonym", "exact_synonym", "narrow_synonym", "broad_synonym", "related_synonym":
		if synonym, rest, ok := quoted(value); ok {
			term.Synonyms = append(term.Synonyms, Name{synonym, scopeOf(tag, rest)})
		} else {
			d.warn(line, "a synonym must stand between straight double quotes; this one is passed over")
		}
	case "is_a":
		term.links = append(term.links, link{identifier(value), line})
	case "alt_id":
		term.AltIDs = append(term.AltIDs, identifier(value))
	case "replaced_by":
		term.ReplacedBy = append(term.ReplacedBy, identifier(value))
	case "is_obsolete":
		term.Obsolete = strings.EqualFold(identifier(value), "true")
	}
	return nil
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
func scopeOf(tag, rest string) Scope {
	word, _, tagged := strings.Cut(tag, "_")
	if !tagged {
		word, _, _ = strings.Cut(strings.Join(strings.Fields(strings.ReplaceAll(rest, "[", " [")), " "), " ")
	}
	var scope Scope
	if scope.UnmarshalText([]byte(word)) != nil || scope == Label {
		return Related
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
