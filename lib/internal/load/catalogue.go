package load

import (
	"cmp"
	_ "embed"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A dataset is an entry of the catalogue.
type dataset struct {
	Info
	// layout gives the files of a part, or with "" of the whole.
	layout func(part string) layout
	// roots maps each type of mention, in lower case, to the concept above it.
	roots map[string]string
}

// A layout says which files serve which purpose, by patterns of their paths in a mirror.
type layout struct {
	text, mentions, terms, ontology, notices []string
	// tokenised says that the text has a sentence a line and spaces between tokens.
	tokenised bool
	// stray starts the ids of the documents in its archives that are no part of the corpus.
	stray string
}

var splits = []string{"train", "dev", "test"}

// choose returns the patterns of a part or, for the whole, of all parts in order.
func choose(part string, parts []string, pattern func(part string) string) []string {
	if part != "" {
		parts = []string{part}
	}
	patterns := make([]string, len(parts))
	for i, p := range parts {
		patterns[i] = pattern(p)
	}
	return patterns
}

// annotated is the layout of a corpus whose files hold both text and mentions.
func annotated(files []string, ontology, notice string) layout {
	return layout{text: files, mentions: files, terms: files, ontology: []string{ontology}, notices: []string{notice}}
}

var acterDomains = []string{"corp", "equi", "htfl", "wind"}

var catalogue = []*dataset{
	{
		Info: Info{
			Name: sampleName, Parts: splits, Type: "Habitat",
			Title:   "A small model-labelled teaching sample on where bacteria live",
			Licence: "Part of termhood",
			Credit:  "Written and labelled by a language model, to teach the methods: its findings are invented, and its scores measure nothing",
		},
		layout: func(string) layout { return layout{} },
		roots:  map[string]string{"habitat": "HAB:000"},
	},
	{
		Info: Info{
			Name: "bb3-2016", Parts: splits, Type: "Habitat",
			Title:   "Bacteria Biotope 2016, the corpus of the CONTES paper, with OntoBiotope",
			Licence: "Annotations CC BY-ND 4.0",
			Credit:  "INRA Bibliome (Deléger et al. 2016)",
		},
		layout: func(part string) layout {
			return annotated(choose(part, splits, func(p string) string {
				if p == "test" {
					return "bb3-2016/BB-cat_test/*"
				}
				return "bb3-2016/*_" + p + ".zip"
			}), "bb3-2016/*.obo", "bb3-2016/LICENSE")
		},
		roots: map[string]string{"habitat": "OBT:000000"},
	},
	{
		Info: Info{
			Name: "bb4-2019", Parts: splits, Type: "Habitat",
			Title:   "Bacteria Biotope 2019, with OntoBiotope; it contains nearly all the documents of 2016",
			Licence: "Annotations CC BY-ND 4.0",
			Credit:  "INRA Bibliome (Bossy et al. 2019)",
		},
		layout: func(part string) layout {
			return annotated(choose(part, splits, func(p string) string { return "bb4-2019/*_" + p + ".zip" }), "bb4-2019/*.obo", "")
		},
		roots: map[string]string{"habitat": "OBT:000001", "phenotype": "OBT:000002"},
	},
	{
		Info: Info{
			Name: "ncbi-disease", Parts: splits[:2],
			Title:   "The NCBI disease corpus, with the MEDIC vocabulary of 2017",
			Licence: "Corpus in the public domain; MEDIC under the terms of the Comparative Toxicogenomics Database, in its header",
			Credit:  "NCBI (Doğan et al. 2014); MEDIC by CTD, MDI Biological Laboratory and NC State University (http://ctdbase.org/)",
		},
		layout: func(part string) layout {
			return annotated(choose(part, splits[:2], func(p string) string { return "ncbi-disease/NCBI" + p + "*" }), "ncbi-disease/CTD*", "ncbi-disease/LICENSE")
		},
		roots: map[string]string{"": "MESH:C"},
	},
	{
		Info: Info{
			Name:    "pubmed-bacteria",
			Title:   "PubMed titles and abstracts on bacteria, in lower case; stands in for the CONTES paper's unpublished corpus",
			Licence: "The National Library of Medicine's terms; for download only",
			Credit:  "PubMed, U.S. National Library of Medicine, as gathered in the repository Klim314/Quetzalcoatl",
		},
		layout: func(string) layout { return layout{text: []string{"pubmed-bacteria/*"}} },
	},
	{
		Info: Info{
			Name: "genia", Parts: []string{"raw"},
			Title:   "GENIA 3.02, the corpus of the C-Value* talk, with its terms and gold tags (genia/raw: without tags)",
			Licence: "Annotations CC BY 3.0",
			Credit:  "The GENIA Project (Kim et al. 2003; Tsuruoka et al. 2005)",
		},
		layout: func(part string) layout {
			l := annotated([]string{"genia-term/*.tgz"}, "", "genia-term/LICENSE")
			l.stray = "gpml." // The archive holds two web pages about its format, GPML.
			if part == "" {
				l.text = []string{"genia-pos/GENIAtrain.pos", "genia-pos/GENIAtest.pos"}
				l.notices = append(l.notices, "genia-pos/LICENSE", "genia-pos/README.md")
			}
			return l
		},
	},
	{
		Info: Info{
			Name:    "acl-rd-tec-2",
			Title:   "ACL RD-TEC 2.0: abstracts on computational linguistics, with terms and tags",
			Licence: "CC BY-NC-SA 4.0",
			Credit:  "QasemiZadeh and Schumann 2016",
		},
		layout: func(string) layout { return annotated([]string{"acl-rd-tec-2/*.vert"}, "", "acl-rd-tec-2/*.txt") },
	},
	{
		Info: Info{
			Name: "acter", Parts: append(slices.Clip(acterDomains), "corp-fr"),
			Title:   "ACTER 1.5: text and term lists on corruption, dressage, heart failure and wind energy in English, and on corruption in French",
			Licence: "CC BY-NC-SA 4.0",
			Credit:  "Rigouts Terryn et al. 2020",
		},
		layout: func(part string) layout {
			files := func(name string) []string {
				return choose(part, acterDomains, func(p string) string {
					domain, language, _ := strings.Cut(p, "-")
					return path.Join("acter", cmp.Or(language, "en"), domain, name)
				})
			}
			return layout{text: files("texts/*"), terms: files("*.tsv"), notices: []string{"acter/README.md"}, tokenised: true}
		},
	},
	{
		Info: Info{
			Name:    "ud-ewt",
			Title:   "The test part of the English Web Treebank: a small reference of general English, with tags",
			Licence: "CC BY-SA 4.0",
			Credit:  "Universal Dependencies, UD_English-EWT",
		},
		layout: func(string) layout {
			return layout{text: []string{"ud-ewt/*.conllu"}, notices: []string{"ud-ewt/LICENSE.txt"}}
		},
	},
}

// A file is one that can be downloaded.
type file struct {
	path   string // in a mirror, and under the home folder
	size   int64
	sha256 string
	origin string // repository, commit and path on GitHub
}

// filesTSV has a line for each file, with the fields of a file.
//
//go:embed files.tsv
var filesTSV string

var pinned = sync.OnceValue(func() []file {
	var files []file
	for line := range strings.Lines(filesTSV) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		size, err := strconv.ParseInt(fields[1], 10, 64)
		if err != nil {
			panic("load: files.tsv: " + err.Error())
		}
		files = append(files, file{fields[0], size, fields[2], fields[3]})
	}
	return files
})

// matching returns the files that match the patterns, each once, in the patterns' order.
func matching(patterns ...string) []file {
	var files []file
	for _, pattern := range patterns {
		for _, f := range pinned() {
			if ok, _ := path.Match(pattern, f.path); ok && !slices.Contains(files, f) {
				files = append(files, f)
			}
		}
	}
	return files
}

func (l layout) files() []file {
	return matching(slices.Concat(l.text, l.mentions, l.terms, l.ontology, l.notices)...)
}
