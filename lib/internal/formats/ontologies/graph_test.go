package ontologies

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const owlTurtle = `@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix obo: <http://purl.obolibrary.org/obo/> . @prefix in: <http://www.geneontology.org/formats/oboInOwl#> .
<http://e/o> a owl:Ontology ; owl:imports <http://e/other.owl> .
obo:X_1 a owl:Class ; rdfs:label "food"@en, "aliment"@fr .
obo:X_2 a owl:Class ; rdfs:label "milk", "Milch"@de ; in:hasBroadSynonym "drink" ; obo:IAO_0000115 "White." ;
  rdfs:subClassOf obo:X_1, [ a owl:Restriction ; owl:onProperty obo:P_1 ; owl:someValuesFrom obo:X_3 ] .
obo:X_3 a owl:Class ; rdfs:label "old" ; owl:deprecated true ; obo:IAO_0100001 obo:X_2 .`

func TestOWLGivesNamesParentsAndReplacements(t *testing.T) {
	for language, first := range map[string]string{"": "food", "fr": "aliment"} {
		o, warnings, err := tryParse(t, Draft{Language: language}, owlTurtle)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range concepts(o) {
			got = append(got, fmt.Sprint(c.ID, " ", describe(c), " ", c.Definition, c.Parents, c.ReplacedBy))
		}
		if want := "X:1 " + first + " [] []; X:2 milk|drink~broad White.[X:1] []; X:3 old [] [X:2]"; strings.Join(got, "; ") != want || !strings.Contains(warnings, "other.owl") {
			t.Errorf("got %q with the warnings %q, want %q", got, warnings, want)
		}
	}
}

// BenchmarkLargeOWL reads 500 MB of RDF/XML in which each class has a parent, a restriction, synonyms and an annotated definition.
func BenchmarkLargeOWL(b *testing.B) {
	var text strings.Builder
	text.WriteString(`<?xml version="1.0"?><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:obo="http://purl.obolibrary.org/obo/" xmlns:in="http://www.geneontology.org/formats/oboInOwl#">`)
	path := filepath.Join(b.TempDir(), "large.owl")
	file, err := os.Create(path)
	for i, size := 1, 0; size < 500e6 && err == nil; i++ {
		fmt.Fprintf(&text, `
<owl:Class rdf:about="http://purl.obolibrary.org/obo/X_%07[1]d">
  <rdfs:subClassOf rdf:resource="http://purl.obolibrary.org/obo/X_%07[2]d"/>
  <rdfs:subClassOf><owl:Restriction><owl:onProperty rdf:resource="http://purl.obolibrary.org/obo/BFO_0000050"/>
    <owl:someValuesFrom rdf:resource="http://purl.obolibrary.org/obo/X_%07[2]d"/></owl:Restriction></rdfs:subClassOf>
  <obo:IAO_0000115>A thing of the kind %[2]d that differs from the others of its kind in having the number %[1]d.</obo:IAO_0000115>
  <in:hasExactSynonym>item %[1]d</in:hasExactSynonym><in:hasDbXref>Y:%[1]d</in:hasDbXref><rdfs:label>thing number %[1]d</rdfs:label>
</owl:Class>
<owl:Axiom><owl:annotatedSource rdf:resource="http://purl.obolibrary.org/obo/X_%07[1]d"/>
  <owl:annotatedProperty rdf:resource="http://purl.obolibrary.org/obo/IAO_0000115"/>
  <owl:annotatedTarget>A thing of the kind %[2]d that differs from the others of its kind in having the number %[1]d.</owl:annotatedTarget></owl:Axiom>`, i, max(i/4, 1))
		size += text.Len()
		_, err = file.WriteString(text.String())
		text.Reset()
	}
	if _, end := file.WriteString("</rdf:RDF>"); err != nil || end != nil || file.Close() != nil {
		b.Fatal(err, end)
	}
	for b.Loop() {
		var d Draft
		if err := d.Read(b.Context(), path); err != nil {
			b.Fatal(err)
		}
		o, err := d.Build(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(o.Len()), "concepts")
		b.ReportMetric(float64(memory.Sys>>20), "MB")
	}
}
