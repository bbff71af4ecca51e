//go:build full

package ontologies

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/lib/ontology"
)

// The counts are those of the files' own [Term], is_obsolete and is_a lines.
func TestFullOBOSamples(t *testing.T) {
	type counts struct{ terms, obsolete, links int }
	for name, want := range map[string]counts{
		"cio.obo":        {44, 0, 42},
		"doid.obo.gz":    {13982, 2481, 15995},
		"envo-basic.obo": {4323, 445, 3498},
		"ms.obo":         {2956, 282, 2829},
	} {
		o, warnings, err := read(t, Draft{}, filepath.Join(testenv.Need(t, "TERMHOOD_DATA_MIRROR"), "obo-samples", name))
		if err != nil {
			t.Fatal(err)
		}
		got := counts{terms: o.Len() + len(o.Obsolete()), obsolete: len(o.Obsolete())}
		for i := range o.Len() {
			got.links += len(o.Parents(i))
		}
		if got != want {
			t.Errorf("%s: got %+v, want %+v; warnings: %q", name, got, want, warnings)
		}
	}
}

func readSample(t *testing.T, name string) (*ontology.Ontology, string) {
	t.Helper()
	path := filepath.Join(testenv.Need(t, "TERMHOOD_DATA_MIRROR"), "obo-samples", name)
	o, _, err := read(t, Draft{}, path)
	if err != nil {
		t.Fatal(err)
	}
	return o, path
}

func TestFullThreeEditionsOfAnOntologyAgree(t *testing.T) {
	edition := func(name string) map[string]string {
		o, _ := readSample(t, name)
		byID := map[string]string{}
		for _, c := range concepts(o) {
			if !slices.Contains([]string{"ENVO:01000005", "ENVO:01000060", "ENVO:01000063"}, c.ID) { // The OBO edition leaves these unnamed.
				byID[c.ID] = fmt.Sprint(c.Label, slices.Sorted(strings.SplitSeq(describe(c), "|")), slices.Sorted(slices.Values(c.Parents)), c.Obsolete)
			}
		}
		return byID
	}
	for _, name := range []string{"envoPolar.owl", "envoPolar.json"} {
		if diff := cmp.Diff(edition("envoPolar.obo"), edition(name)); diff != "" {
			t.Errorf("%s (-OBO +this):\n%s", name, diff)
		}
	}
}

// countWithRDFLib prints the number of SKOS concepts or, if there are none, of named classes but for the OBO converter's own.
const countWithRDFLib = `import sys, rdflib
from rdflib.namespace import OWL, RDF, SKOS
g = rdflib.Graph().parse(sys.argv[1])
named = {s for kind in (OWL.Class, SKOS.Concept) for s in g.subjects(RDF.type, kind) if isinstance(s, rdflib.URIRef)} - {OWL.Thing}
named = {s for s in named if "oboInOwl#" not in s or g.value(s, rdflib.RDFS.label)}
concepts = set(g.subjects(RDF.type, SKOS.Concept))
print(len(concepts or named))`

func TestFullCountsAgreeWithRDFLib(t *testing.T) {
	for _, name := range []string{"iao.owl", "yso.ttl"} {
		o, path := readSample(t, name)
		out, err := exec.Command(testenv.Need(t, "TERMHOOD_PYTHON"), "-c", countWithRDFLib, path).Output()
		if got := strconv.Itoa(len(concepts(o))); err != nil || got != strings.TrimSpace(string(out)) {
			t.Errorf("%s has %s concepts, and for rdflib %s (error %v)", name, got, out, err)
		}
	}
}
