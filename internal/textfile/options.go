package textfile

// Options name the encoding of files and the columns of tables.
type Options struct {
	// Encoding is the encoding of files that have no byte-order mark, such as windows-1252, or FILE=windows-1252 for one file or folder.
	Encoding string `key:"encoding" default:"utf-8"`
	// Sheet is the name or number of the sheet to read of a workbook, if not its first, or FILE=SHEET for one file.
	Sheet string `key:"sheet"`
	// TextColumn is the header of a table's texts, if not "text".
	TextColumn string `key:"text_column"`
	// DocumentColumn is the header of a table's document ids, if not "document".
	DocumentColumn string `key:"document_column"`
	// MentionColumn is the header of a table's mentions, if not "mention".
	MentionColumn string `key:"mention_column"`
	// MentionIDColumn is the header of a table's mention ids, if not "mention_id".
	MentionIDColumn string `key:"mention_id_column"`
	// ConceptColumn is the header of the mentions' concept ids, if not "concept".
	ConceptColumn string `key:"concept_column"`
	// TypeColumn is the header of the mentions' types, if not "type".
	TypeColumn string `key:"type_column"`
	// TermColumn is the header of a table's terms, if not "term".
	TermColumn string `key:"term_column"`
	// IDColumn is the header of an ontology's concept ids, if not "id".
	IDColumn string `key:"id_column"`
	// LabelColumn is the header of an ontology's labels, if not "label".
	LabelColumn string `key:"label_column"`
	// ParentsColumn is the header of an ontology's parent ids, if not "parents".
	ParentsColumn string `key:"parents_column"`
	// SynonymsColumn is the header of an ontology's synonyms, if not "synonyms".
	SynonymsColumn string `key:"synonyms_column"`
}

// Text is the required column of documents' texts.
func (o Options) Text() Column {
	return Column{Name: "text", Chosen: o.TextColumn, Required: true, Verbatim: true, Others: []string{"texts", "texte", "abstract", "full_text"}}
}

// Document is the optional column of document ids.
func (o Options) Document() Column {
	return Column{Name: "document", Chosen: o.DocumentColumn, Others: []string{"document_id", "doc", "doc_id", "pmid"}}
}

// Mention is the required column of mentions.
func (o Options) Mention() Column {
	return Column{Name: "mention", Chosen: o.MentionColumn, Required: true, Others: []string{"mentions", "mention_text"}}
}

// MentionID is the optional column of mention ids.
func (o Options) MentionID() Column {
	return Column{Name: "mention_id", Chosen: o.MentionIDColumn}
}

// Concept is the optional column of mentions' concept ids.
func (o Options) Concept() Column {
	return Column{Name: "concept", Chosen: o.ConceptColumn, Others: []string{"concepts", "concept_id", "concept_ids"}}
}

// Term is the required column of terms.
func (o Options) Term() Column {
	return Column{Name: "term", Chosen: o.TermColumn, Required: true, Others: []string{"terms", "terme", "termes"}}
}
