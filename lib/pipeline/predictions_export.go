package pipeline

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/tabular"
)

// A2 returns, by file name, a BioNLP .a2 file for each document: a line
// "N1<tab>OntoBiotope Annotation:T3 Referent:OBT:000427" for each predicted concept.
func (p *Predictions) A2() (map[string][]byte, error) {
	files, lines := map[string][]byte{}, map[string]int{}
	for _, document := range p.documents {
		files[document+".a2"] = []byte{}
	}
	for _, m := range p.list {
		name := m.mention.Document + ".a2"
		for _, id := range m.concepts {
			if strings.ContainsAny(m.mention.ID+id, " \t\r\n") {
				return nil, fault.Inputf("an .a2 file cannot hold the mention %q with the concept %q: an id has a space", m.mention.ID, id)
			}
			resource, _ := splitCURIE(id)
			if resource == "OBT" {
				resource = "OntoBiotope"
			}
			lines[name]++
			files[name] = fmt.Appendf(files[name], "N%d\t%s Annotation:%s Referent:%s\n", lines[name], resource, m.mention.ID, id)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !filepath.IsLocal(name) {
			return nil, fault.Inputf("the document %q cannot name a file inside a folder", strings.TrimSuffix(name, ".a2"))
		}
	}
	return files, nil
}

var curiePattern = regexp.MustCompile(`^([A-Za-z_][\w.-]*):([^\s/]\S*)$`)

// ownPrefix is the prefix that exports give to an id that has none.
const ownPrefix = "concept"

func splitCURIE(id string) (prefix, local string) {
	if parts := curiePattern.FindStringSubmatch(id); parts != nil {
		return parts[1], parts[2]
	}
	return ownPrefix, url.QueryEscape(id)
}

// prefixAddress expands a prefix, by the rule of the OBO format unless it is known to be otherwise.
func prefixAddress(prefix string) string {
	switch prefix {
	case ownPrefix, "mention":
		return "urn:termhood:" + prefix + ":"
	case "MESH":
		return "http://id.nlm.nih.gov/mesh/"
	case "OMIM":
		return "https://omim.org/entry/"
	}
	return "http://purl.obolibrary.org/obo/" + prefix + "_"
}

// iri returns the address of the concept with an id: the one that its file gave, or else the one that its prefix implies.
func (o *Ontology) iri(id string) string {
	if c, ok := o.graph.Index(id); ok && o.graph.Concept(c).IRI != "" {
		return o.graph.Concept(c).IRI
	}
	if strings.Contains(id, "://") {
		return id
	}
	prefix, local := splitCURIE(id)
	return prefixAddress(prefix) + local
}

// A curieMap gives each prefix the address that it stands for.
type curieMap map[string]string

var lastName = regexp.MustCompile(`([A-Za-z][A-Za-z0-9]*)[^A-Za-z]*$`)

// shorten returns a prefixed id that expands to a concept's address, and adds its prefix to the map.
func (m curieMap) shorten(id, iri string) string {
	prefix, local := splitCURIE(id)
	base, fits := strings.CutSuffix(iri, local)
	if !fits || strings.Contains(id, "://") {
		cut := strings.LastIndexAny(iri, "/#_=:") + 1
		base, local, prefix = iri[:cut], iri[cut:], "ns"
		if name := lastName.FindStringSubmatch(base); name != nil {
			prefix = name[1]
		}
	}
	for n, wanted := 2, prefix; m[prefix] != "" && m[prefix] != base; n++ {
		prefix = fmt.Sprint(wanted, n)
	}
	m[prefix] = base
	return prefix + ":" + local
}

func sssomJustification(method link.Method) string {
	switch method {
	case link.Exact:
		return "semapv:LexicalMatching"
	case link.TFIDF:
		return "semapv:LexicalSimilarityThresholdMatching"
	case link.CONTES:
		return "semapv:SemanticSimilarityThresholdMatching"
	case link.Baseline, "":
		return "semapv:UnspecifiedMatching"
	}
	return "semapv:CompositeMatching"
}

// WriteSSSOM writes an SSSOM/TSV mapping set, in which each mention is a close
// match of each of its concepts. A mention with no concept has no row.
func (p *Predictions) WriteSSSOM(w io.Writer) error {
	t := tabular.New("subject_id", "subject_label", "predicate_id", "object_id", "object_label", "mapping_justification", "confidence")
	prefixes := curieMap{"mention": prefixAddress("mention")}
	for _, m := range p.list {
		subject := "mention:" + url.QueryEscape(m.mention.Document) + "/" + url.QueryEscape(m.mention.ID)
		for i, id := range m.concepts {
			var confidence tabular.Cell
			if m.scores != nil {
				confidence = tabular.Number(min(max(m.scores[i], 0), 1))
			}
			t.Add(tabular.Text(subject), tabular.Text(m.mention.Text), tabular.Text("skos:closeMatch"), tabular.Text(prefixes.shorten(id, p.ontology.iri(id))),
				tabular.Text(p.ontology.label(id)), tabular.Text(sssomJustification(p.method)), confidence)
		}
	}
	var rows bytes.Buffer
	if err := t.WriteTSV(&rows); err != nil {
		return err
	}
	header := []byte("#curie_map:\n")
	for _, prefix := range slices.Sorted(maps.Keys(prefixes)) {
		header = fmt.Appendf(header, "#  %q: %q\n", prefix, prefixes[prefix])
	}
	header = fmt.Appendf(header, "#mapping_set_id: urn:termhood:mappings:%.8x\n", sha256.Sum256(rows.Bytes()))
	header = append(header, "#license: https://w3id.org/sssom/license/unspecified\n#mapping_tool: termhood\n"...)
	_, err := w.Write(append(header, rows.Bytes()...))
	return err
}
