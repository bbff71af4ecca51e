package texts

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
)

// describe writes a document as id«text», then its tags and its mentions.
func describe(d corpus.Document) string {
	s := fmt.Sprintf("%s«%s»", d.ID, d.Text)
	for _, sentence := range d.Sentences {
		for _, t := range sentence {
			s += " " + string([]rune(d.Text)[t.Start:t.End]) + "/" + t.Tag
		}
		s += ";"
	}
	for _, m := range d.Mentions {
		s += fmt.Sprintf(" {%s %s %q %v %v}", m.ID, m.Type, m.Text, m.Spans, m.Concepts)
	}
	return s
}

// read reads a folder of files, or the one file if there is only one.
func read(t *testing.T, w want, opts textfile.Options, files ...string) (documents, warnings string, err error) {
	ctx, warned := testenv.Warnings(t)
	dir := testenv.Folder(t, files...)
	path := dir
	if len(files) == 2 {
		path = filepath.Join(dir, files[0])
	}
	var all []string
	for d, err := range stream(ctx, w, opts, []string{path}) {
		if err != nil {
			return "", "", err
		}
		all = append(all, describe(d))
	}
	return strings.Join(all, " "), strings.ReplaceAll(warned(), dir+"/", ""), nil
}

const (
	nbib      = "PMID- 1\nTI  - Raw\n      milk.\nAB  - It is good.\nAU  - Lee A\nOAB - Il est bon.\n\nPMID- 2\nTI  - Soil.\n"
	xmlExport = `<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE PubmedArticleSet PUBLIC "x" "y"><PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><ArticleTitle><i>Raw</i> milk.</ArticleTitle><Abstract><AbstractText>It is good.</AbstractText></Abstract></Article>
<OtherAbstract><AbstractText>Il est bon.</AbstractText></OtherAbstract><CommentsCorrections><PMID>9</PMID></CommentsCorrections></MedlineCitation></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID>2</PMID><ArticleTitle>Soil.</ArticleTitle></MedlineCitation></PubmedArticle><DeleteCitation><PMID>8</PMID></DeleteCitation></PubmedArticleSet>`
	citations = "1«Raw milk.\n\nIt is good.» 2«Soil.»"
	conlluEN  = "# newdoc id = d\n1\tRaw\traw\tADJ\tJJ\t_\t2\tamod\t_\t_\n2\tmilk\tmilk\tNOUN\tNN\t_\t0\troot\t_\tSpaceAfter=No\n2.1\tis\t_\t_\t_\t_\t_\t_\t_\t_\n3\t.\t.\tPUNCT\t.\t_\t2\tpunct\t_\t_\n\n"
	conlluFR  = "1-2\tdu\t_\t_\t_\t_\t_\t_\t_\t_\n1\tde\tde\tADP\tP\t_\t3\tcase\t_\t_\n2\tle\tle\tDET\tD\t_\t3\tdet\t_\t_\n3\tlait\tlait\tNOUN\tN\t_\t0\troot\t_\t_\n"
	geniaXML  = `<set><article><bibliomisc>MEDLINE:7</bibliomisc><sentence><cons sem="G#x"><cons sem="G#y">IL-2</cons> gene</cons>s, <cons>B</cons>.</sentence></article></set>`
	geniaTags = "UI/LS -/: 7/CD\nTI/LS -/: a/b/JJ|NN cells/NNS NF-\n"
	vertical  = "<doc id=\"d\" title=\"t\">\n<s>\n<term class=\"tech\">\nweb\tweb\tNN\nsites\tsite\tNNS\n</term>\n<term class=\"x\">\n-LRB-\t-LRB-\t-LRB-\n<g/>\na\ta\tDT\n</s>\n</doc>\n"
	pubTator  = "1|t|Café.\n1|a|Raw milk\n1\t6\t14\tRaw milk\tFood\t D1|D2+OMIM:3\n1\t0\t4\tCafé\tFood\t-1\n1\tCID\tD1\tD2\n\n"
)

func TestFormats(t *testing.T) {
	for _, c := range []struct {
		want            want
		opts            textfile.Options
		files           []string
		result, warning string
	}{
		{want: wantText, files: []string{"a.txt", "\uFEFFText, images and more.\r\n"}, result: "a«Text, images and more.\r\n»"},
		{want: wantText, files: []string{"a.txt", ""}, result: "a«»"},
		{want: wantText, files: []string{"x/a.txt", "1", "y/a.txt", "2", "y/b", "3", "README.md", "no"}, result: "x/a«1» y/a«2» b«3»"},
		{want: wantText, files: []string{"a.abs", "1", "b.abs", "2"}, result: "a«1» b«2»"},
		{want: wantText, files: []string{"a.txt", "1", "b.py", "2"}, result: "a«1»", warning: "passed over b.py: .py is not an extension for text"},
		{want: wantText, files: []string{"a.txt", "1", "b.pdf", "2"}, result: "a«1»", warning: "passed over b.pdf: this is not a PDF"},
		{want: wantText, files: []string{"a.txt", "1", "gold.csv", "term\nx"}, result: "a«1»", warning: `passed over gold.csv:1: no column "text"`},
		{want: wantText, files: []string{"a.csv", "ID;Text\n7;\"x;\n\ny\"\n7;z\n8;\n"}, result: "7«x;\n\ny» 7~2«z»", warning: "a.csv:6: this row has no text"},
		{want: wantText, files: []string{"a.txt", "Export\nyear\ttext\n1999\tx\n"}, result: "a-1«x»"},
		{want: wantText, opts: textfile.Options{TextColumn: "body", DocumentColumn: "key"}, files: []string{"a.jsonl", `{"key":1,"body":"x","text":"y"}`}, result: "1«x»"},
		{want: wantText, files: []string{"a.txt", "key,body\n1,x\n"}, result: "a«key,body\n1,x\n»", warning: "a.txt:1: this looks like a table"},
		{want: wantText, files: []string{"pubmed.txt", nbib}, result: citations},
		{want: wantText, files: []string{"a.nbib", nbib, "b.xml", xmlExport}, result: citations, warning: "passed over 2 records whose PubMed id came before"},
		{want: wantText, files: []string{"a.xml", xmlExport}, result: citations},
		{want: wantText, files: []string{"a.sp", "@SUMMARY\nINT == \n@PAPERS\nPMID== 1\nTI  == a.\nAB  == b.\nTIHT== c\n"}, result: "1«a.\n\nb.»"},
		{want: wantText, files: []string{"a.conllu", conlluEN}, result: "d«Raw milk.\n» Raw/JJ milk/NN ./.;"},
		{want: wantText, files: []string{"a.txt", conlluFR}, result: "a«du lait\n» du/ADP lait/NOUN;"},
		{want: wantText, files: []string{"a.pos", geniaTags}, result: "7«a/b cells NF-\n» a/b/JJ cells/NNS NF-/;"},
		{want: wantText, files: []string{"a.txt", "Soil", "a.ann", "T1\tH 0 4\tSoil"}, result: "a«Soil»"},

		{want: wantMentions, files: []string{"a.xml", geniaXML}, result: "7«IL-2 genes, B.\n\n» {T1 y \"IL-2\" [{0 4}] []} {T2 x \"IL-2 gene\" [{0 9}] []}"},
		{want: wantMentions, files: []string{"a.vert", vertical}, result: "d«web sites (a\n» web/NN sites/NNS (/( a/DT; {T1 tech \"web sites\" [{0 9}] []}"},
		{want: wantMentions, files: []string{"a.txt", pubTator}, result: "1«Café.\nRaw milk» {T1 Food \"Raw milk\" [{6 14}] [D1 D2 OMIM:3]} {T2 Food \"Café\" [{0 4}] []}"},
		{
			want: wantMentions, result: "a«é 𝛼\r\nraw goat milk» {T2 Habitat \"raw milk\" [{5 8} {14 18}] [X:1 X:2]} {T3 Bacteria \"𝛼\" [{2 3}] [NCBITaxon:210]}",
			files: []string{
				"a.txt", "é 𝛼\r\nraw goat milk", "a.a1", "T1\tTitle 0 3\té 𝛼\nT2\tHabitat 5 8;14 18\traw milk\r\nT3\tBacteria 2 3\t𝛼\n",
				"a.a2", "N1\tO Annotation:T2 Referent:X:1\nN2\tO Annotation:T2 Referent:X:2\nN3\tNCBI_Taxonomy Annotation:T3 Referent:210\nR1\tLives_In Arg1:T3 Arg2:T2\n",
			},
		},
		{want: wantMentions, files: []string{"a.a1", "T1\tTitle 0 2\tHi\nT2\tParagraph 3 7\tSoil\nT3\tH 3 7\tSoil\n"}, result: "a«Hi\nSoil» {T3 H \"Soil\" [{3 7}] []}"},
		{
			want: wantMentions, files: []string{"a.txt", "x\r\nSoil", "a.ann", "T1\tH 2 6\tSoil\n#1\tAnnotatorNotes T1\tok\nN1\tReference T1 X:1\tsoil\n"},
			result: "a«x\r\nSoil» {T1 H \"Soil\" [] [X:1]}", warning: `a.ann:1: the text has "Soi" at these offsets`,
		},
		{want: wantMentions, files: []string{"a.txt", "# habitats\nsoil, wet\n\n\tmention\r\n"}, result: `a«» {T1  "soil, wet" [] []} {T2  "mention" [] []}`},
		{want: wantMentions, files: []string{"a.txt", "Mention\nsoil\n"}, result: `a«» {T1  "soil" [] []}`},
		{
			want: wantMentions, files: []string{"a.csv", "document,mention_id,mention,concept,type\nd,m,soil,X:1,H\ne,m,mud,,\nd,m,soil,X:2|X:1,H\nd,n,,X:3,\n"},
			result: `d«» {m H "soil" [] [X:1 X:2]} e«» {m  "mud" [] []}`, warning: "a.csv:5: the row has no mention",
		},
	} {
		got, warnings, err := read(t, c.want, c.opts, c.files...)
		if err != nil || got != c.result || !strings.HasPrefix(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%q:\n got %q, warnings %q, error %v\nwant %q, warning %q", c.files, got, warnings, err, c.result, c.warning)
		}
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	for _, c := range []struct {
		want                   want
		name, content, message string
	}{
		{wantText, "a.txt", "ok\ncaf\xe9", "a.txt:2: these bytes are not UTF-8; name the file's encoding with ReadOptions.Encoding"},
		{wantText, "a.txt", strings.Repeat("a", partSize+1), "a.txt:1: the line runs on without white space"},
		{wantText, "a.csv", "id,body\n1,x\n", "ReadOptions.TextColumn"},
		{wantText, "a.docx", "PK", "not a Word file"},
		{wantText, "a.txt", "format-version: 1.2\n", "where an ontology is asked for"},
		{wantText, "a.nbib", "TI  - x\n", "a.nbib:1: this record has no PMID"},
		{wantText, "a.xml", xmlExport[:300], "a.xml:3: this is not well-formed XML"},
		{wantText, "a.xml", "<PubmedArticleSet>" + strings.Repeat("<i>", 200), "nest deeper than the limit"},
		{wantText, "a.conllu", "1 Raw raw\n", "a.conllu:1: a CoNLL-U line"},
		{wantText, "a.conllu", conlluFR[:strings.Index(conlluFR, "2\tle")] + "\n", "a.conllu:3: the words of the range 1-2"},
		{wantText, "a.pos", "no tags here\n", "a.pos:1: a .pos file"},
		{wantText, "a.ann", "T1\tH 0 1\ta\n", "no .txt file"},
		{wantMentions, "a.txt", "soil\tX:1\n", `a.txt:1: no column "mention"`},
		{wantMentions, "a.txt", "phrase,concept\nsoil,X:1\n", "ReadOptions.MentionColumn"},
		{wantMentions, "a.txt", "mention  concept\nsoil  X:1\n", "not by spaces"},
		{wantMentions, "a.txt", strings.Repeat("word ", 500), "running text"},
		{wantMentions, "a.txt", nbib, "a PubMed export, from which no mentions can be read"},
		{wantMentions, "a.csv", "mention_id,mention\n1,a\n1,b\n", "a.csv:3: mention 1 of a is \"b\" here"},
		{wantMentions, "a.ann", "T1\tH 4 2\tx\n", "a.ann:1: a mention must read"},
		{wantMentions, "a.ann", "T1\tH 0 1\tx\nT1\tH 1 2\ty\n", "a.ann:2: T1 is already defined"},
		{wantMentions, "a.a2", "\nN1\tO Annotation:T1 Referent:X:1\n", "a.a2:2: no .a1 or .ann file of this document defines T1"},
		{wantMentions, "a.txt", "1|t|x\n2\t0\t1\tx\tT\tD1\n", "a.txt:2: a mention must give its document"},
		{wantTerms, "a.tsv", "1\tsoil\n2\tmud\n", "is numbers, not terms"},
	} {
		if _, _, err := read(t, c.want, textfile.Options{}, c.name, c.content); !fault.IsInput(err) || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%s %.40q: got %v, want %q", c.name, c.content, err, c.message)
		}
	}
}

func TestATitleAboveAListIsPointedOut(t *testing.T) {
	for list, want := range map[string]string{
		"Habitats\n\nsoil\nmud\n":            `a.txt:1: "Habitats" is read as one of the mentions`,
		"\r\nHabitats\r\n\r\nsoil\r\nmud":    `a.txt:2: "Habitats" is read`,
		"# made in May\rOur habitats:\rsoil": `a.txt:2: "Our habitats:" is read`,
		"# Habitats\n\nsoil\nmud\nsand\n":    "",
		"soil\n\nmud\n\nsand\n":              "",
		"soil\nmud\n\nsand\n":                "",
	} {
		_, got, err := read(t, wantMentions, textfile.Options{}, "a.txt", list)
		if err != nil || !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%q: got warning %q, error %v; want %q", list, got, err, want)
		}
	}
}

func TestTerms(t *testing.T) {
	for _, c := range []struct{ name, content string }{
		{"a.txt", "T cell\r\nterm\r\n\r\nT  cell\r\n"},
		{"a.tsv", "T cell\tSpecific\nterm\tCommon\n"},
		{"a.csv", "T cell;Specific\nterm;Common\n"},
		{"a.csv", "Terms\n\nrank,term\n1,T cell\n2,term\n"},
		{"a.txt", "# terms, in order\nT cell\nterm\n"},
		{"a.txt", "term\nT cell\nterm\n"},
		{"a.json", `[{"term":"T cell"},{"term":"term"}]`},
		{"a.ann", "T1\tX 0 6\tT cell\nT2\tX 7 11\tterm\n"},
	} {
		got, err := Terms(t.Context(), textfile.Options{}, filepath.Join(testenv.Folder(t, c.name, c.content), c.name))
		if err != nil || !slices.Equal(got, []string{"T cell", "term"}) {
			t.Errorf("%q: got %q, %v", c.content, got, err)
		}
	}
}

func TestOneStandoffFileBringsTheOthers(t *testing.T) {
	dir := testenv.Folder(t, "a.txt", "Soil", "a.a1", "T1\tH 0 4\tSoil\n", "a.a2", "N1\tO Annotation:T1 Referent:X:1\n")
	for _, paths := range [][]string{{dir + "/a.a1"}, {dir + "/a.txt"}, {dir + "/a.a1", dir + "/a.a2", dir + "/a.txt"}} {
		var got string
		for d, err := range Mentions(t.Context(), textfile.Options{}, paths...) {
			got += fmt.Sprint(describe(d), err)
		}
		if want := `a«Soil» {T1 H "Soil" [{0 4}] [X:1]}<nil>`; got != want {
			t.Errorf("%v: got %s", paths, got)
		}
	}
}

func TestALongFileComesInParts(t *testing.T) {
	text := strings.Repeat("Une phrase accentuée.\n", partSize/10)
	var joined strings.Builder
	parts := 0
	for d, err := range Documents(t.Context(), textfile.Options{}, testenv.Folder(t, "a.txt", text)) {
		if err != nil || d.ID != "a" || d.Offset != utf8.RuneCountInString(joined.String()) || !strings.HasSuffix(d.Text, ".\n") {
			t.Fatalf("part %d: id %q, offset %d, error %v", parts, d.ID, d.Offset, err)
		}
		joined.WriteString(d.Text)
		parts++
	}
	if parts != 3 || joined.String() != text {
		t.Errorf("%d parts with %d of %d bytes", parts, joined.Len(), len(text))
	}
}

func TestReadingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range Documents(ctx, textfile.Options{}, testenv.Folder(t, "a.xml", xmlExport)) {
		errs = append(errs, err)
		cancel()
	}
	if len(errs) != 2 || !errors.Is(errs[1], context.Canceled) {
		t.Errorf("got %v", errs)
	}
}

// No file may cause a panic, an error that is not the input's, or an offset outside its text.
func FuzzFormats(f *testing.F) {
	extensions := []string{".txt", ".nbib", ".xml", ".conllu", ".pos", ".vert", ".pubtator", ".csv"}
	for i, seed := range []string{"soil\nmud", nbib, xmlExport, conlluEN, geniaTags, vertical, pubTator, "document,mention,text\nd,a,b\n", conlluFR, nbib, geniaXML} {
		f.Add(uint8(i), seed)
	}
	f.Fuzz(func(t *testing.T, kind uint8, content string) {
		for _, w := range []want{wantText, wantMentions, wantTerms} {
			text, err := textfile.Decode(t.Context(), "a"+extensions[int(kind)%len(extensions)], strings.NewReader(content), "")
			if err == nil {
				err = checkingReader(t, w).readFile(text, unit{id: "a"})
			}
			if err != nil && !fault.IsInput(err) {
				t.Fatalf("%v is not an input error", err)
			}
		}
	})
}

func FuzzStandoff(f *testing.F) {
	f.Add("T1\tTitle 0 8\traw milk\nT2\tH 0 3;4 8\traw milk\nN1\tO Annotation:T2 Referent:X:1\nN2\tReference T2 X:2\tl\n*\tEquiv T1 T2")
	f.Fuzz(func(t *testing.T, content string) {
		s := standoff{index: map[string]int{}}
		text, err := textfile.Decode(t.Context(), "a.ann", strings.NewReader(content), "")
		if err != nil || s.read(text) != nil || s.link() != nil {
			return
		}
		r, d := checkingReader(t, wantMentions), corpus.Document{Text: s.layoutText(), Mentions: s.mentions}
		if r.checkOffsets(d, s.places); r.emit(d) != nil {
			t.Fatal("the document was not taken")
		}
	})
}

func checkingReader(t *testing.T, w want) *reader {
	return &reader{ctx: t.Context(), want: w, records: map[string]bool{}, yield: func(d corpus.Document, _ error) bool {
		describe(d) // slices the text at each token
		for _, m := range d.Mentions {
			if m.Text == "" || slices.ContainsFunc(m.Spans, func(s corpus.Span) bool { return s.Start > s.End || s.End > utf8.RuneCountInString(d.Text) }) {
				t.Fatalf("%+v in %q", m, d.Text)
			}
		}
		return true
	}}
}
